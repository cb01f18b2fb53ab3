"""Monsters pasted from a book, read as a game's foes. What fits no field is kept as a note."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from rules.combat.rules import Reading
from rules.errors import Refusal
from rules.fields import Counter, Items, Values
from rules.games.homemade import statblocks, statlines
from rules.games.homemade.definition import Monster
from rules.games.homemade.layout import Layout, Slot
from rules.games.homemade.playing.foes import Row, named_in
from rules.games.homemade.statblocks import Block
from rules.items import DIE, told
from rules.names import listed, plain
from rules.sheet import Sheet

REMARK = re.compile(
    r"(?P<stat>.+?) ?[(\[](?P<remark>[^()\[\]]*)[)\]]"
)  # as in “AC 7 [12]” or “HD 1 (4hp)”


@dataclass(frozen=True)
class Bestiary:
    layout: Layout
    shown: Sequence[Slot]  # the fields that a kept foe shows
    down: Callable[[Sheet], bool] | None

    def read(self, text: str) -> list[Reading]:
        blocks = statblocks.blocks(text, self.is_stat, self.is_health)
        return [self.reading(each) for each in blocks]

    def is_stat(self, entry: str) -> bool:
        return named_in(entry, self.layout) is not None

    def is_health(self, entry: str) -> bool:
        found = named_in(entry, self.layout)
        return bool(found and found[0] is self.layout.own.get(self.layout.health))

    def reading(self, block: Block) -> Reading:
        if not block.has_stats:
            return Reading(block.name, problem="No line of stats was found under this.")
        row = Row.of(Monster(name="Foe"), self.layout)
        left = [kept for line in block.lines if (kept := self.left_of(line, row))]
        left += [f"{slot.name} is the average of {dice}." for slot, dice in row.rolled]
        if not any(self.in_words(Sheet(row.values, {}))):
            return Reading(block.name, problem="None of its stats is a field of this game.")
        row.complete()
        values = row.values | {"name": block.name}
        stats = list(self.in_words(Sheet(values, {})))
        return Reading(block.name, values, stats, "\n".join(left), self.problem(values))

    def left_of(self, line: statblocks.Line, row: Row) -> str:
        """Reads what it can into the row."""
        if not (line.is_stats or statlines.ATTACKS.match(line.text)):
            return "" if self.takes_words(line.text, row) else line.as_note
        entries, prose = statblocks.parts_of(line.text)
        left = ", ".join(each for each in entries if not self.takes(each, row))
        return ". ".join(filter(None, [left, prose]))

    def takes(self, entry: str, row: Row) -> bool:
        """Whether all of it was read."""
        if self.takes_stat(entry, row) or row.takes_tick(entry):
            return True
        remarked = REMARK.fullmatch(entry)
        if row.takes_weapons(entry):
            for remark in listed(remarked["remark"]) if remarked else ():
                self.takes_choice(remark, row)
            return True
        if remarked:
            self.takes_stat(remarked["stat"], row)
            self.takes_stat(remarked["remark"], row)
        return False

    def takes_words(self, text: str, row: Row) -> bool:
        """Among the notes, only a tick's name or a “Label: value” is a stat."""
        ends_sentence = text[0].islower() and text.endswith(".") and ":" not in text
        if len(text) > statblocks.LONGEST or ends_sentence:
            return False
        return self.takes_stat(text, row) if ":" in text else row.takes_tick(text)

    def takes_choice(self, remark: str, row: Row) -> None:
        """A weapon's remark may be about its bearer, as “damages DEX instead of STR” is."""
        entry = remark.partition(" instead of ")[0]
        if (found := named_in(entry, self.layout)) and found[0].spec.kind == "choice":
            self.takes_stat(entry, row)

    def takes_stat(self, entry: str, row: Row) -> bool:
        if (found := named_in(entry, self.layout)) is None:
            return False
        slot, _, value = found
        if slot.spec.kind == "list":
            if statlines.ATTACKS.match(entry) or not (":" in entry or DIE.search(value)):
                return False
        elif slot.field.id in row.values or not self.can_show(slot):
            return False
        with suppress(Refusal):
            row.take(*found)
            return True
        return False

    def can_show(self, slot: Slot) -> bool:
        """Words in a field that no foe shows would be lost from sight."""
        kind = slot.spec.kind
        return slot in self.shown if kind in ("text", "choice") else kind != "notes"

    def problem(self, values: Values) -> str:
        layout, sheet = self.layout, Sheet(values, {})
        vital = {layout.health, *layout.sources_of(layout.definition.fight.down)}
        counters = [s for n, s in layout.own.items() if n in vital and isinstance(s.field, Counter)]
        lacks = [s.name for s in counters if sheet[s.field.id] is None and not s.maximum.of(sheet)]
        is_down = bool(self.down and self.down(sheet))
        if lacks and (is_down or layout.health in map(plain, lacks)):
            return f"It needs a number for: {', '.join(lacks)}."
        return "With these stats, it would be down from the start." if is_down else ""

    def in_words(self, sheet: Sheet) -> Iterator[str]:
        for slot in self.layout.own.values():
            own = slot.maximum if isinstance(slot.field, Counter) else slot
            if isinstance(slot.field, Items):
                yield from (told(each, slot.field) for each in sheet.items(slot.field.id))
            elif (value := sheet[own.field.id]) is not None:
                yield slot.name if value is True else f"{slot.name} {own.field.show(value)}"
