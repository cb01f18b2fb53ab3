"""Fields that a new character fills in together: by sharing out points, or assigning a set."""

from dataclasses import dataclass
from itertools import chain, islice, repeat

from rules.errors import Refusal
from rules.fields import Choice, Counter, Field, Number, Option, Values, defaults_of
from rules.games.homemade import formulas
from rules.games.homemade.definition import Creation
from rules.games.homemade.layout import Layout, Slot
from rules.games.homemade.playing import changes, rolling
from rules.games.homemade.scope import Scope
from rules.making import Step
from rules.moves import Move, Play
from rules.names import find, ident, listed
from rules.reports import Report
from rules.sheet import Sheet


@dataclass(frozen=True)
class Group:
    """Some fields that are filled in together."""

    spec: Creation
    layout: Layout

    @property
    def slots(self) -> list[Slot]:
        known = {k: s for k, s in self.layout.own.items() if s.spec.kind in changes.CHANGEABLE}
        found = [find(known, name, "number, counter or die") for name in listed(self.spec.fields)]
        return list({slot.field.id: slot for slot in found}.values())

    @property
    def id(self) -> str:
        return f"make_{ident(self.spec.name)}"

    def write(self, play: Play, numbers: Values) -> None:
        for slot in self.slots:
            start_at(play.actor, slot, int(numbers[slot.field.id]))


class Points(Group):
    @property
    def most(self) -> int:
        spec = self.spec
        if spec.most is not None:
            return spec.most
        if spec.points is None:
            raise Refusal("Give the points to share out, or else the most in one.")
        return spec.points - spec.least * (len(self.slots) - 1)

    def steps(self) -> list[Step]:
        spec = self.spec
        task = "Choose" if spec.points is None else f"Share out {spec.points} points,"
        each = " in each" if len(self.slots) > 1 else ""
        hint = f"{task} from {spec.least} to {self.most}{each}."
        move = Move(self.id, "Next", self.rule, hint=hint, inputs=self.inputs)
        return [Step(spec.name, move, self.by_chance)]

    def inputs(self, play: Play) -> list[Field]:
        points = self.spec.points
        each, odd = divmod(points, len(self.slots)) if points is not None else (self.spec.least, 0)
        return [
            Number(
                s.field.id,
                s.name,
                low=self.spec.least,
                high=self.most,
                default=each + (n < odd),
            )
            for n, s in enumerate(self.slots)
        ]

    def rule(self, play: Play) -> None:
        if self.spec.points not in (None, spent := sum(play.choices.values())):
            raise Refusal(f"That adds up to {spent}, and you have {self.spec.points} points.")
        self.write(play, play.choices)

    def by_chance(self, play: Play) -> Values:
        numbers = defaults_of(self.inputs(play))
        if self.spec.points is None:
            return {key: play.pick(range(self.spec.least, self.most + 1)) for key in numbers}
        for _ in range(2 * len(numbers)):
            giver = play.pick(list(numbers))
            taker = play.pick(list(numbers))
            if numbers[giver] > self.spec.least and numbers[taker] < self.most:
                numbers[giver] -= 1
                numbers[taker] += 1
        return numbers


class Assign(Group):
    @property
    def is_rolled(self) -> bool:
        return any(map(formulas.has_dice, listed(self.spec.values)))

    def steps(self) -> list[Step]:
        move = Move(self.id, "Next", self.rule, hint="Use each value once.", inputs=self.inputs)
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
        return [str(formulas.worked_out(each, scope)) for each in listed(self.spec.values)]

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


def start_at(sheet: Sheet, slot: Slot, number: int) -> None:
    if isinstance(slot.field, Counter):
        sheet.fill(slot.field.id, slot.field.within(number))
    else:
        changes.put(sheet, slot, number)
        sheet.update({slot.field.id: slot.of(sheet)})  # its own, whatever the default


def group(spec: Creation, layout: Layout) -> Points | Assign:
    return Points(spec, layout) if spec.kind == "points" else Assign(spec, layout)
