"""A definition's monsters, as rows of the chart. A stat with dice is rolled for each foe."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle

from rules.dice.source import Dice, Sides, faces_of
from rules.errors import Refusal
from rules.fields import Counter, Items, Number, Values
from rules.games.homemade import statlines
from rules.games.homemade.definition import Monster
from rules.games.homemade.language.formulas import formula
from rules.games.homemade.layout import ITEM_NAME, Layout, Slot
from rules.games.homemade.playing.rolling import Rolled
from rules.games.homemade.reading import MONSTER, Reader
from rules.games.homemade.scope import lonely, nothing
from rules.items import DIE, WHOLE, readings, value_of
from rules.names import find, ident, path, plain
from rules.sheet import Sheet
from rules.turns.combatant import Foe

ROW = "_row"  # which row it came from, until its stats have been rolled
RUN_TOGETHER = re.compile(r"^(\d+)([A-Za-z]{2,})$")
HOW = "Write stats as in “HP 2d6, Armour 1, Weapons Spear (d8)”."


@dataclass
class Row:
    name: str
    layout: Layout
    values: Values = field(default_factory=dict)
    rolled: list[tuple[Slot, str]] = field(default_factory=list)  # each with its formula
    worked_out: list[Slot] = field(default_factory=list)

    @classmethod
    def of(cls, monster: Monster, layout: Layout) -> "Row":
        row = cls(monster.name, layout, {"name": monster.name, MONSTER: True})
        for entry in statlines.entries(monster.stats):
            if (found := named_in(entry, layout)) is None:
                if row.takes_tick(entry):
                    continue
                if statlines.is_misspelt(entry, layout) or not row.takes_weapons(entry):
                    raise mistake_in(entry, layout)
                continue
            slot, column, text = found
            try:
                row.take(slot, column, text)
            except Refusal as refusal:
                raise Refusal(f"{refusal} Here it is “{text}”. {HOW}") from None
        if monster.stats:
            row.complete()
        return row

    @property
    def foe(self) -> Foe:
        foe_id = ident(self.name)
        return Foe(foe_id, self.name, self.values | ({ROW: foe_id} if self.rolled else {}))

    def take(self, slot: Slot, column: Slot | None, text: str) -> None:
        sheet = Sheet(self.values, {})
        key = slot.field.id
        if column:
            if not sheet.items(key):
                sheet.add(key, **{ITEM_NAME: slot.name})
            last = sheet.parts(key, {})[-1]
            last.update({column.field.id: value_of(column.field, text)})
        elif isinstance(slot.field, Items):
            sheet.add(key, **statlines.item(text, slot))
        elif isinstance(slot.field, Number) and DIE.search(text):
            give(sheet, slot, self.rolled_for(slot, text, AverageDice()))
            self.rolled.append((slot, text))
        else:
            give(sheet, slot, value_of(slot.field, text))

    def takes_tick(self, entry: str) -> bool:
        """A tick's name is enough, as in “flying”."""
        if (slot := self.layout.called.get(plain(entry))) is None or slot.spec.kind != "tick":
            return False
        self.take(slot, None, "yes")
        return True

    def takes_weapons(self, entry: str) -> bool:
        """What has a die needs no list's name, as in “spear (d8) or bow (d6)”."""
        if (listing := statlines.armoury(self.layout)) is None:
            return False
        for each in (found := statlines.weapons(entry, listing)):
            Sheet(self.values, {}).add(listing.field.id, **each)
        return bool(found)

    def complete(self) -> None:
        """Work out what its stats have left out, where the game says how."""
        left_out = (slot for slot in self.layout.own.values() if slot.field.id not in self.values)
        self.worked_out = [slot for slot in left_out if slot.spec.for_monsters]
        for slot in self.worked_out:
            self.work_out(slot, Sheet(self.values, {}))

    def work_out(self, slot: Slot, sheet: Sheet) -> None:
        assert isinstance(slot.field, Number)
        with suppress(Refusal):  # it divides by a stat that this one lacks
            number = formula(slot.spec.for_monsters)(Reader(self.layout, sheet))
            give(sheet, slot, slot.field.within(number))

    def roll_up(self, sheet: Sheet, dice: Dice) -> None:
        """A number that the GM has changed is left as it is."""

        def is_as_listed(slot: Slot) -> bool:
            given = slot.maximum if isinstance(slot.field, Counter) else slot
            return bool(given.of(sheet) == self.values.get(given.field.id))

        for slot, text in self.rolled:
            if is_as_listed(slot):
                give(sheet, slot, self.rolled_for(slot, text, dice))
        for slot in filter(is_as_listed, self.worked_out):
            self.work_out(slot, sheet)

    def rolled_for(self, slot: Slot, text: str, dice: Dice) -> int:
        assert isinstance(slot.field, Number)
        tree = formula(text).bound(lonely(self.layout, nothing())).tree
        number = slot.field.within(Rolled(tree, dice).total)
        return max(1, number) if isinstance(slot.field, Counter) else number  # nobody arrives dead


def roll_up(rows: Sequence[Row], sheet: Sheet, dice: Dice) -> None:
    for row in rows:
        if sheet[ROW] == ident(row.name):
            row.roll_up(sheet, dice)
    sheet[ROW] = None


def named_in(entry: str, layout: Layout) -> tuple[Slot, Slot | None, str] | None:
    """The field, column and value in “Hit points 6”, “6 HP”, “6hp” or “Weapons.Damage: d8”."""
    for name, value in (*readings(entry), *readings(RUN_TOGETHER.sub(r"\1 \2", entry))):
        first, *rest = path(name)
        if (slot := layout.called.get(first)) and (not rest or rest[0] in slot.columns):
            return slot, slot.columns[rest[0]] if rest else None, value
    return None


def mistake_in(entry: str, layout: Layout) -> Refusal:
    named = " ".join(word for word in entry.split() if not WHOLE.fullmatch(word))
    first, _, column = named.partition(".")
    try:
        slot = find(layout.called, first, "field")
        if column:
            find(slot.columns, column, f"column of {slot.name}")
    except Refusal as refusal:
        return Refusal(f"{refusal} {HOW}")
    return Refusal(f"“{entry}” needs a value after the name.")


def give(sheet: Sheet, slot: Slot, value: object) -> None:
    sheet.update({slot.field.id: value})
    if isinstance(slot.field, Counter):
        sheet.update({slot.maximum.field.id: value, slot.field.id: 0 if slot.fills_up else value})


class AverageDice:
    """Falls just under the middle and just over it in turn, so that 2d6 is 7."""

    def __init__(self) -> None:
        self.leanings = cycle([0, 1])

    def roll(self, count: int, sides: Sides) -> list[int]:
        faces = faces_of(sides)
        return [faces[(len(faces) - 1 + next(self.leanings)) // 2] for _ in range(count)]
