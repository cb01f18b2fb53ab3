"""The fields that a character gets with no say: each is rolled, worked out or given."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.homemade.definition import SheetField
from rules.games.homemade.language.formulas import formula
from rules.games.homemade.layout import Layout, Slot
from rules.games.homemade.playing import changes, early, rolling, tables, writing
from rules.games.homemade.playing.groups import scope_of, start_at, with_maximum
from rules.games.homemade.scope import Scope, lonely
from rules.items import WHOLE
from rules.moves import Play
from rules.names import listed
from rules.reports import Line, Report
from rules.sheet import Sheet


@dataclass(frozen=True)
class Starts:
    slots: Sequence[Slot]
    layout: Layout
    title: str = "is ready"

    @classmethod
    def besides(cls, layout: Layout, taken: Collection[str] = ()) -> "Starts":
        # Counters come last, since their maximums are often worked out from the rest.
        slots = [*layout.of_kind("number", "text", "list"), *layout.of_kind("counter")]
        return cls([s for s in slots if s.field.id not in taken and has_a_start(s.spec)], layout)

    def roll(self, play: Play) -> Report:
        lines: list[Line] = []
        for slot in self.slots:
            own = {each.field.id: each.of(play.actor) for each in with_maximum(slot)}
            if is_plain(slot.spec) and not early.reads_sheet(play.actor, own):
                play.actor.update(own)
            else:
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

        def rolled(text: str) -> int:
            number, line = rolling.roll_line(scope, text, dice, f"{slot.name}: ")
            lines.append(line)
            return number

        if slot.spec.maximum:
            start_at(sheet, slot, rolled(slot.spec.maximum))
            redo(sheet, slot.maximum, scope)
        if slot.spec.start:
            (changes.put if slot.spec.maximum else start_at)(sheet, slot, rolled(slot.spec.start))
        if lines:
            redo(sheet, slot, scope)
        return [line for line in lines if line["faces"]]

    def begin_words(self, slot: Slot, sheet: Sheet, dice: Dice) -> list[Line]:
        spec = slot.spec
        if spec.kind == "text" and slot.of(sheet) not in ("", slot.field.default):
            return []  # an earlier step has written it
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


def redo(sheet: Sheet, slot: Slot, scope: Scope) -> None:
    """What was done to it before it was started."""
    for done in early.take(sheet, slot.field.id):
        if isinstance(done, int):
            changes.step(sheet, slot, done)
        else:
            with suppress(Refusal):  # the game may have lost a field that it names
                changes.put(sheet, slot, formula(done)(scope))


def lacks_maximum(slot: Slot, sheet: Sheet, had: Collection[str]) -> bool:
    """One that it had as a counter before will do, unless the value has since passed it."""
    key = slot.maximum.field.id
    return key not in had and (key not in sheet.own_values() or slot.of(sheet) > sheet[key])


def has_a_start(spec: SheetField) -> bool:
    """A text's own start needs no step, since it is the field's default."""
    return bool(spec.table or spec.maximum or (spec.start and spec.kind != "text"))


def is_plain(spec: SheetField) -> bool:
    """Such a start is the field's default too, so the sheet has had it all along."""
    is_whole = all(WHOLE.fullmatch(each or "0") for each in (spec.start, spec.maximum))
    return is_whole and spec.kind in ("number", "counter")
