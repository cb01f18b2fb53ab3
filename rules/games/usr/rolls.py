"""Every roll in USR is one stat's die, and whatever adds to it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.chances import chance
from rules.dice.source import Dice
from rules.fields import Choice, Field, Option, Values
from rules.fields.numbers import with_sign
from rules.games.usr import bonuses
from rules.games.usr.bonuses import Bonus
from rules.games.usr.sheet import STATS
from rules.reports import Line, line
from rules.sheet import Sheet

STANDING = ["specialism", "penalty"]


class Roll(NamedTuple):
    """One that is ready to be made."""

    stat: str
    sides: int
    bonuses: Sequence[Bonus] = ()

    @property
    def bonus(self) -> int:
        return sum([each.amount for each in self.bonuses])

    @property
    def formula(self) -> str:
        return f"d{self.sides}{with_sign(self.bonus) if self.bonus else ''}"

    @property
    def working(self) -> str:
        return ", ".join([f"{self.stat.title()} d{self.sides}", *map(str, self.bonuses)])

    def plus(self, more: Sequence[Bonus]) -> "Roll":
        return self._replace(bonuses=[*self.bonuses, *(each for each in more if each.amount)])

    def make(self, dice: Dice) -> "Rolled":
        (face,) = dice.roll(1, self.sides)
        return Rolled(self, face, face + self.bonus)

    def chance_to_meet(self, number: int) -> Fraction:
        return chance(lambda dice: self.make(dice).meets(number))


class Rolled(NamedTuple):
    roll: Roll
    face: int
    total: int

    def meets(self, number: int) -> bool:
        return self.total >= number

    def line(self, sheet: Sheet, lead: str = "", against: int | None = None) -> Line:
        goal = "" if against is None else f" against {against}"
        text = f"{lead}{self.total}{goal}"
        return line(self.roll.sides, [self.face], text, of=sheet, working=self.roll.working)


def stat_input(sheet: Sheet, default: str = "action", widget: str = "chips") -> Choice:
    options = [Option(stat.id, stat.label, stat.show(sheet[stat.id])) for stat in STATS]
    return Choice("stat", "Stat", options=options, default=default, widget=widget)


def inputs(sheet: Sheet) -> list[Field]:
    """What may apply to any roll at all."""
    return [
        bonuses.choice("specialism", bonuses.specialisms(sheet)),
        bonuses.choice("penalty", bonuses.penalties(sheet)),
    ]


def ready(sheet: Sheet, choices: Values, stat: str = "action") -> Roll:
    stat = choices.get("stat", stat)
    specialism = bonuses.chosen(bonuses.specialisms(sheet), choices.get("specialism", ""))
    penalty = bonuses.chosen(bonuses.penalties(sheet), choices.get("penalty", ""))
    return Roll(stat, sheet[stat], [*specialism, *penalty])
