"""Fields that a new character fills in together: by points, from a set, or by a swap."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice, repeat
from typing import NamedTuple

from rules.errors import Refusal
from rules.fields import Choice, Counter, Field, Number, Option, Several, Values, defaults_of
from rules.games.homemade import definition
from rules.games.homemade.definition import Creation
from rules.games.homemade.language.formulas import formula, holds
from rules.games.homemade.layout import ITEM_NAME, Layout, Slot, item_name
from rules.games.homemade.playing import changes, early, rolling, writing
from rules.games.homemade.playing.resolving import Resolver
from rules.games.homemade.scope import Scope, nothing
from rules.making import Step
from rules.moves import Move, Play
from rules.names import find, ident, listed, path
from rules.reports import Report
from rules.sheet import Sheet


@dataclass(frozen=True)
class Group:
    """Some fields that are filled in together."""

    spec: Creation
    layout: Layout

    @property
    def slots(self) -> list[Slot]:
        known = {k: s for k, s in self.layout.own.items() if s.spec.kind in changes.NUMBERS}
        found = [find(known, name, "number, counter or die") for name in listed(self.spec.fields)]
        return list({slot.field.id: slot for slot in found}.values())

    @property
    def id(self) -> str:
        return step_id(self.spec)

    def write(self, play: Play, numbers: Values) -> Report | None:
        for slot in self.slots:
            start_at(play.actor, slot, int(numbers[slot.field.id]))
            for each in with_maximum(slot):
                done = early.take(play.actor, each.field.id)
                if added := sum(n for n in done if isinstance(n, int)):  # a choice is not overruled
                    changes.step(play.actor, each, added)
        return None


class Points(Group):
    @property
    def most(self) -> int:
        spec = self.spec
        if spec.most is not None:
            return spec.most
        if spec.points is None:
            raise Refusal("Give the points to share out, or else the most in one.")
        return spec.points - spec.least * (len(self.slots) - 1)

    @property
    def task(self) -> str:
        spec = self.spec
        task = "Choose" if spec.points is None else f"Share out {spec.points} points,"
        each = " in each" if len(self.slots) > 1 else ""
        return f"{task} from {spec.least} to {self.most}{each}."

    def steps(self) -> list[Step]:
        move = Move(
            self.id, "Next", self.rule, hint=self.spec.hint or self.task, inputs=self.inputs
        )
        return [Step(self.spec.name, move, self.by_chance)]

    def inputs(self, play: Play) -> list[Number]:
        points, least = self.spec.points, self.spec.least
        each, odd = divmod(points, len(self.slots)) if points is not None else (least, 0)
        return [
            Number(s.field.id, s.name, low=least, high=self.most, default=each + (n < odd))
            for n, s in enumerate(self.slots)
        ]

    def rule(self, play: Play) -> Report | None:
        due = sum(defaults_of(self.inputs(play)).values())
        if self.spec.points is not None and (spent := sum(play.choices.values())) != due:
            raise Refusal(f"That adds up to {spent}, and you have {due} points.")
        return self.write(play, play.choices)

    def by_chance(self, play: Play) -> Values:
        inputs = self.inputs(play)
        if self.spec.points is None:
            return {each.id: play.pick(range(each.low, each.high + 1)) for each in inputs}
        numbers = defaults_of(inputs)
        for _ in range(2 * len(numbers)):
            giver = play.pick(inputs)
            taker = play.pick(inputs)
            if numbers[giver.id] > giver.low and numbers[taker.id] < taker.high:
                numbers[giver.id] -= 1
                numbers[taker.id] += 1
        return numbers


class Place(NamedTuple):
    """Where points can go. With no sheet, it is an option that its first point would add."""

    key: str
    name: str
    slot: Slot
    sheet: Sheet | None


class MorePoints(Points):
    """On top of what some fields hold, or among the items of a list. A die moves by sizes."""

    @property
    def listing(self) -> tuple[Slot, Slot] | None:
        name, *column = path(self.spec.fields)
        slot = self.layout.own.get(name)
        if slot is None or slot.spec.kind != "list":
            return None
        return slot, find(slot.columns, "".join(column), f"column of {slot.name}")

    @property
    def slots(self) -> list[Slot]:
        return [] if self.listing else super().slots

    @property
    def task(self) -> str:
        most = "" if self.spec.most is None else f" None can go past {self.spec.most}."
        return f"Add {self.spec.points} points in all.{most}"

    def places(self, play: Play) -> list[Place]:
        sheet = play.actor
        if not self.listing:
            return [Place(each.field.id, each.name, each, sheet) for each in self.slots]
        slot, column = self.listing
        had = {item_name(item[ITEM_NAME]): item for item in sheet.parts(slot.field.id, {})}
        scope = scope_of(play, self.layout)
        new = {k: o for k, o in slot.options.items() if k not in had and holds(o.only_if, scope)}
        return [
            *(Place(ident(key), item.name, column, item) for key, item in had.items()),
            *(Place(ident(key), option.name, column, None) for key, option in new.items()),
        ]

    def inputs(self, play: Play) -> list[Number]:
        places, points = self.places(play), self.spec.points or 0
        rooms = [self.room(each) for each in places]
        shares = [0] * len(places)
        for n in (n for more in range(points) for n, room in enumerate(rooms) if room > more):
            shares[n] += sum(shares) < points
        return [
            Number(each.key, each.name, hint=self.now(each), low=0, high=room, default=share)
            for each, room, share in zip(places, rooms, shares, strict=True)
        ]

    def room(self, place: Place) -> int:
        most, points = self.spec.most, self.spec.points or 0
        sheet = place.sheet or nothing()
        if most is None:
            return points
        top = Sheet({place.slot.field.id: most}, {})
        return max(
            0, min(points, changes.level(top, place.slot) - changes.level(sheet, place.slot))
        )

    def now(self, place: Place) -> str:
        value = place.slot.of(place.sheet) if place.sheet else 0
        return f"On top of {place.slot.field.show(value)}" if int(value) else ""

    def write(self, play: Play, numbers: Values) -> Report | None:
        taken = []
        for key, name, slot, sheet in (each for each in self.places(play) if numbers[each.key]):
            if sheet is None:
                assert self.listing
                writing.added(play.actor, self.listing[0], [name])
                sheet = play.actor.parts(self.listing[0].field.id, {})[-1]
                taken.append(self.listing[0].options[item_name(name)])
            for each in with_maximum(slot) if starts_full(slot) else [slot]:
                changes.made(sheet, [each], "gains", numbers[key])
        return granted(play, self.layout, taken)


class Swap(Group):
    def steps(self) -> list[Step]:
        hint = self.spec.hint or "You may swap two of these, or go on with them as they are."
        return [
            Step(self.spec.name, Move(self.id, "Next", self.rule, hint=hint, inputs=self.inputs))
        ]

    def inputs(self, play: Play) -> list[Field]:
        options = [Option(s.field.id, s.name, s.field.show(s.of(play.actor))) for s in self.slots]
        return [Several("swap", "Swap", options=options, is_open=True)]

    def rule(self, play: Play) -> None:
        pair = [each for each in self.slots if each.field.id in play.choices["swap"]]
        if len(pair) not in (0, 2):
            raise Refusal("Pick two to swap, or none.")
        for slot, number in zip(pair, [int(s.of(play.actor)) for s in pair][::-1], strict=True):
            start_at(play.actor, slot, number)


class Assign(Group):
    @property
    def is_rolled(self) -> bool:
        return any(formula(each).has_dice for each in listed(self.spec.values))

    def steps(self) -> list[Step]:
        hint = self.spec.hint or "Use each value once."
        move = Move(self.id, "Next", self.rule, hint=hint, inputs=self.inputs)
        rolling = Step(f"{self.spec.name}: roll", Move(f"{self.id}_roll", "Roll", self.roll))
        return [*([rolling] if self.is_rolled else []), Step(self.spec.name, move, self.by_chance)]

    def roll(self, play: Play) -> Report:
        scope = scope_of(play, self.layout)
        rolls = [rolling.roll_line(scope, each, play.dice) for each in listed(self.spec.values)]
        play.actor["_rolled"] = [total for total, _ in rolls]
        return {"title": f"{play.actor.name} · {self.spec.name}", "lines": [r[1] for r in rolls]}

    def values(self, play: Play) -> list[str]:
        if self.is_rolled:
            # The game may have changed since the roll, and now have more fields.
            rolled = chain(play.actor["_rolled"] or [], repeat(0))
            return [str(each) for each in islice(rolled, len(self.slots))]
        scope = scope_of(play, self.layout)
        return [str(formula(each)(scope)) for each in listed(self.spec.values)]

    def inputs(self, play: Play) -> list[Field]:
        values = self.values(play)
        return [
            Choice(
                slot.field.id,
                slot.name,
                options=[
                    Option(each, slot.name, slot.field.show(each)) for each in dict.fromkeys(values)
                ],
                default=value,
            )
            for slot, value in zip(self.slots, values, strict=True)
        ]

    def rule(self, play: Play) -> None:
        if sorted(play.choices.values()) != sorted(values := self.values(play)):
            raise Refusal(f"Use each of these once: {', '.join(values)}.")
        self.write(play, play.choices)
        play.actor["_rolled"] = None

    def by_chance(self, play: Play) -> Values:
        left = self.values(play)
        return {slot.field.id: left.pop(play.pick(range(len(left)))) for slot in self.slots}


def scope_of(play: Play, layout: Layout) -> Scope:
    return Scope(layout, play.actor, play.world.shared)


def granted(play: Play, layout: Layout, options: Iterable[definition.Option]) -> Report | None:
    """Make the changes of some options that a new character has just taken."""
    resolver = Resolver(play.world, play.actor, play.pick if play.by_chance else None)
    lines = resolver.grant(options, scope_of(play, layout))
    return {"title": f"{play.actor.name} chooses", "lines": lines} if lines else None


def start_at(sheet: Sheet, slot: Slot, number: int) -> None:
    if isinstance(slot.field, Counter):
        sheet.fill(slot.field.id, slot.field.within(number))
    else:
        changes.put(sheet, slot, number)
        sheet.update({slot.field.id: slot.of(sheet)})  # its own, whatever the default


def starts_full(slot: Slot) -> bool:
    """As hit points do, unlike the dots in a skill."""
    return slot.spec.start in ("", slot.spec.maximum) or path(slot.spec.start)[-1] == "max"


def with_maximum(slot: Slot) -> list[Slot]:
    return [slot.maximum, slot] if isinstance(slot.field, Counter) else [slot]


def step_id(spec: Creation) -> str:
    return f"make_{ident(spec.name)}"


def group(spec: Creation, layout: Layout) -> Points | Assign | Swap:
    if spec.kind != "points":
        return Assign(spec, layout) if spec.kind == "assign" else Swap(spec, layout)
    more = MorePoints(spec, layout)
    return more if spec.on_top or more.listing else Points(spec, layout)
