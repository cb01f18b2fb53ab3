"""Dice formulas: `parse_line` reads what a player typed, and `roll_line` rolls it.

Odds are in `rules.dice.odds`, which is left out here because icepool is slow to import.
"""

from rules.dice.errors import FormulaError
from rules.dice.parser import parse, parse_line, parse_notation
from rules.dice.roller import Roll, Rolls, roll, roll_line
from rules.dice.transformer import Numbers
from rules.dice.tree import Dialect, Formula, RollLine
from rules.dice.working import Part

__all__ = [
    "Dialect",
    "Formula",
    "FormulaError",
    "Numbers",
    "Part",
    "Roll",
    "RollLine",
    "Rolls",
    "parse",
    "parse_line",
    "parse_notation",
    "roll",
    "roll_line",
]
