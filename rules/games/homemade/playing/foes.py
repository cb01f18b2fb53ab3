"""A definition's monsters, as rows of the chart. A stat with dice is rolled for each foe."""

from collections.abc import Sequence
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
from rules.games.homemade.reading import MONSTER
from rules.games.homemade.scope import lonely, nothing
from rules.items import DIE, WHOLE, readings, value_of
from rules.names import find, ident, path
from rules.sheet import Sheet
from rules.turns.combatant import Foe

ROW = "_row"  # which row it came from, until its stats have been rolled
HOW = "Write stats as in “HP 2d6, Armour 1, Weapons Spear (d8)”."


@dataclass
class Row:
    name: str
    layout: Layout
    values: Values = field(default_factory=dict)
    rolled: list[tuple[Slot, str]] = field(default_factory=list)  # each with its formula

    @classmethod
    def of(cls, monster: Monster, layout: Layout) -> "Row":
        row = cls(monster.name, layout, {"name": monster.name, MONSTER: True})
        for entry in statlines.entries(monster.stats):
            slot, column, text = stat_in(entry, layout)
            try:
                row.take(slot, column, text)
            except Refusal as refusal:
                raise Refusal(f"{refusal} Here it is “{text}”. {HOW}") from None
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
            self.rolled.append((slot, text))
            give(sheet, slot, self.rolled_for(slot, text, AverageDice()))
        else:
            give(sheet, slot, value_of(slot.field, text))

    def roll_up(self, sheet: Sheet, dice: Dice) -> None:
        """A number that the GM has changed is left as it is."""
        for slot, text in self.rolled:
            given = slot.maximum if isinstance(slot.field, Counter) else slot
            if given.of(sheet) == self.values[given.field.id]:
                give(sheet, slot, self.rolled_for(slot, text, dice))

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


def stat_in(entry: str, layout: Layout) -> tuple[Slot, Slot | None, str]:
    """The field, column and value in “Hit points 6”, “6 HP” or “Weapons.Damage: d8”."""
    for name, value in readings(entry):
        first, *rest = path(name)
        if (slot := layout.own.get(first)) and (not rest or rest[0] in slot.columns):
            return slot, slot.columns[rest[0]] if rest else None, value
    named = " ".join(word for word in entry.split() if not WHOLE.fullmatch(word))
    first, _, column = named.partition(".")
    try:
        slot = find(layout.own, first, "field")
        if column:
            find(slot.columns, column, f"column of {slot.name}")
    except Refusal as refusal:
        raise Refusal(f"{refusal} {HOW}") from None
    raise Refusal(f"“{entry}” needs a value after the name.")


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
