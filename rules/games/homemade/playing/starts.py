"""The fields that a character gets with no say: each is rolled, worked out or given."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.fields import with_maxima
from rules.games.homemade.definition import SheetField
from rules.games.homemade.layout import Layout, Slot
from rules.games.homemade.playing import changes, rolling, tables, writing
from rules.games.homemade.playing.groups import scope_of, start_at
from rules.games.homemade.scope import Scope, lonely
from rules.items import WHOLE
from rules.moves import Play
from rules.names import listed, path
from rules.reports import Line, Report
from rules.sheet import Sheet


@dataclass(frozen=True)
class Starts:
    slots: Sequence[Slot]
    layout: Layout
    title: str = "is ready"
    again: Collection[str] = ()  # the fields that an earlier step has started

    @classmethod
    def besides(cls, layout: Layout, taken: Collection[str] = ()) -> "Starts":
        # Counters come last, since their maximums are often worked out from the rest.
        slots = [*layout.of_kind("number", "text", "list"), *layout.of_kind("counter")]
        return cls([s for s in slots if s.field.id not in taken and has_a_start(s.spec)], layout)

    def roll(self, play: Play) -> Report:
        lines: list[Line] = []
        for slot in self.slots:
            if not was_granted(slot, play.actor):
                lines += self.begin(slot, play.actor, scope_of(play, self.layout), play.dice)
                rolling.check_dice_in(lines)
        return {"title": f"{play.actor.name} {self.title}", "lines": lines}

    def start_new(self, sheet: Sheet, had: Collection[str], dice: Dice) -> None:
        # A field that was removed and has come back finds its old value.
        known = {*had, *(key.partition(".")[0] for key in sheet.own_values())}
        scope = lonely(self.layout, sheet)
        for slot in self.slots:
            with suppress(Refusal):  # one sheet that divides by 0 must not hold up the rest
                if slot.field.id not in known:
                    self.begin(slot, sheet, scope, dice)
                elif slot.spec.maximum and lacks_maximum(slot, sheet, had):
                    most, _ = rolling.roll_line(scope, slot.spec.maximum, dice)
                    changes.put(sheet, slot.maximum, max(most, slot.of(sheet)))

    def begin(self, slot: Slot, sheet: Sheet, scope: Scope, dice: Dice) -> list[Line]:
        if slot.spec.kind in ("text", "list"):
            return self.begin_words(slot, sheet, dice)
        lines: list[Line] = []
        for text, more in self.formulas(slot, sheet):
            rolled, line = rolling.roll_line(scope, text, dice, f"{slot.name}: ")
            number = rolled + more
            if lines:  # its maximum has just been rolled
                changes.put(sheet, slot, number)
            else:
                start_at(sheet, slot, number)
            lines.append(line)
        return [line for line in lines if line["faces"]]

    def formulas(self, slot: Slot, sheet: Sheet) -> list[tuple[str, int]]:
        """For its maximum and its start, each with what an option has already added."""
        found = [(slot.spec.maximum, slot.maximum)] if slot.spec.maximum else []
        found += [(slot.spec.start, slot)] if slot.spec.start else []
        adds = slot.field.id not in self.again and is_added_to(slot, self.layout)
        return [(text, gained(each, sheet) if adds else 0) for text, each in found]

    def begin_words(self, slot: Slot, sheet: Sheet, dice: Dice) -> list[Line]:
        spec = slot.spec
        lines: list[Line] = []
        found = listed(spec.start) if spec.kind == "list" else []
        for name in tables.names_in(spec.table, self.layout):
            drawn = tables.drawn(self.layout, name, dice)
            text = " ".join(drawn["text"].split())[:400] or "?"
            found += text.split(writing.BETWEEN_ITEMS) if spec.kind == "list" else [text]
            lines.append(Line(faces=drawn["faces"], text=f"{spec.name}: {drawn['text']}"))
        if spec.kind == "list":
            writing.added(sheet, slot, found)
        elif found:
            sheet[slot.field.id] = found[-1]
        return lines


def is_added_to(slot: Slot, layout: Layout) -> bool:
    """Whether some option, such as a class, gives it a bonus, and none sets it outright."""
    options = (option for each in layout.own.values() for option in each.options.values())
    made = (change for option in options for change in option.changes)
    hows = {change.how for change in made if layout.own.get(path(change.value)[0]) is slot}
    return bool(hows) and "becomes" not in hows


def gained(slot: Slot, sheet: Sheet) -> int:
    return int(slot.of(sheet) - slot.field.default)


def lacks_maximum(slot: Slot, sheet: Sheet, had: Collection[str]) -> bool:
    """One that it had as a counter before will do, unless the value has since passed it."""
    key = slot.maximum.field.id
    return key not in had and (key not in sheet.own_values() or slot.of(sheet) > sheet[key])


def has_a_start(spec: SheetField) -> bool:
    """A text's own start needs no step, since it is the field's default."""
    return bool(spec.table or spec.maximum or (spec.start and spec.kind != "text"))


def was_granted(slot: Slot, sheet: Sheet) -> bool:
    """A plain number is the field's default too, so an earlier step may have built on it."""
    spec = slot.spec
    is_plain = all(WHOLE.fullmatch(each or "0") for each in (spec.start, spec.maximum))
    if spec.kind not in ("number", "counter") or not is_plain:
        return False
    return any(sheet[each.id] not in (None, each.default) for each in with_maxima([slot.field]))
