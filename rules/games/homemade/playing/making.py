"""Making a character: points to spend, sets to assign, choices, and then all that is rolled."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.fields import Choice, Values
from rules.games.homemade import statlines
from rules.games.homemade.definition import Definition, SheetField, Table
from rules.games.homemade.layout import Layout, Slot
from rules.games.homemade.playing import changes, rolling, tables
from rules.games.homemade.playing.groups import group, scope_of, start_at
from rules.games.homemade.scope import Scope, lonely
from rules.making import Making, Step
from rules.moves import Move, Play
from rules.names import listed
from rules.reports import Line, Report
from rules.sheet import Sheet


def choosing(layout: Layout) -> list[Step]:
    texts = [each for each in layout.of_kind("text") if not each.spec.table]
    choices = [each.field for each in layout.of_kind("choice") if isinstance(each.field, Choice)]
    inputs = [
        *(replace(each, default=each.default or each.options[0].id) for each in choices),
        *(each.field for each in texts),
    ]

    def by_chance(play: Play) -> Values:
        return {each.id: play.pick(each.options).id for each in choices}

    move = Move("choose", "Next", lambda p: p.actor.update(p.choices), inputs=lambda play: inputs)
    return [Step("Who you are", move, by_chance)] if inputs else []


@dataclass(frozen=True)
class Starts:
    """The fields that a character gets with no say: each is rolled, worked out or given."""

    slots: Sequence[Slot]
    layout: Layout
    tables: Sequence[Table]

    def finish(self, play: Play) -> Report:
        lines: list[Line] = []
        for slot in self.slots:
            lines += self.begin(slot, play.actor, scope_of(play, self.layout), play.dice)
            rolling.check_dice_in(lines)
        return {"title": f"{play.actor.name} is ready", "lines": lines}

    def start_new(self, sheet: Sheet, had: Collection[str], dice: Dice) -> None:
        # A field that was removed and has come back finds its old value.
        known = {*had, *(key.partition(".")[0] for key in sheet.own_values())}
        scope = lonely(self.layout, sheet)
        for slot in self.slots:
            with suppress(Refusal):  # one sheet that divides by 0 must not hold up the rest
                if slot.field.id not in known:
                    self.begin(slot, sheet, scope, dice)
                elif slot.spec.maximum and slot.maximum.field.id not in known:
                    most, _ = rolling.roll_line(scope, slot.spec.maximum, dice)
                    changes.put(sheet, slot.maximum, max(most, slot.of(sheet)))

    def begin(self, slot: Slot, sheet: Sheet, scope: Scope, dice: Dice) -> list[Line]:
        if slot.spec.kind in ("text", "list"):
            return self.begin_words(slot, sheet, dice)
        lines: list[Line] = []
        for text in filter(None, (slot.spec.maximum, slot.spec.start)):
            number, line = rolling.roll_line(scope, text, dice, f"{slot.name}: ")
            if lines:  # its maximum has just been rolled
                changes.put(sheet, slot, number)
            else:
                start_at(sheet, slot, number)
            lines.append(line)
        return [line for line in lines if line["faces"]]

    def begin_words(self, slot: Slot, sheet: Sheet, dice: Dice) -> list[Line]:
        spec = slot.spec
        lines: list[Line] = []
        found = listed(spec.start) if spec.kind == "list" else []
        if spec.table:
            drawn = tables.drawn(self.tables, spec.table, dice)
            found.append(" ".join(drawn["text"].split())[:400] or "?")
            lines.append(Line(faces=drawn["faces"], text=f"{spec.name}: {drawn['text']}"))
        for text in found:
            if spec.kind == "list":
                sheet.add(slot.field.id, **statlines.item(text, slot))
            else:
                sheet[slot.field.id] = text
        return lines


def has_a_start(spec: SheetField) -> bool:
    """A text's own start needs no step, since it is the field's default."""
    return bool(spec.table or spec.maximum or (spec.start and spec.kind != "text"))


def starts_of(definition: Definition, layout: Layout, taken: Collection[str] = ()) -> Starts:
    # Counters come last, since their maximums are often worked out from the rest.
    slots = [*layout.of_kind("number", "text", "list"), *layout.of_kind("counter")]
    due = [each for each in slots if each.field.id not in taken and has_a_start(each.spec)]
    return Starts(due, layout, definition.table)


def making(definition: Definition, layout: Layout) -> Making:
    groups = [group(spec, layout) for spec in definition.creation]
    starts = starts_of(definition, layout, {slot.field.id for g in groups for slot in g.slots})
    last = Step("The rest of the sheet", Move("finish", "Finish", starts.finish))
    steps = [*(step for each in groups for step in each.steps()), *choosing(layout)]
    return Making([*steps, last] if starts.slots or not steps else steps, starts.start_new)


def extended(base: Making, definition: Definition, layout: Layout) -> Making:
    """A built-in game's steps, and then the starts of the fields that a GM has added."""
    starts = starts_of(definition, layout)
    return replace(base, start_new=starts.start_new, afterwards=starts.finish)
