"""Which dice a random table is rolled with, and how likely each total is."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from rules.dice import parse_notation
from rules.dice.text import fold
from rules.errors import Refusal

MAX_FORMULA = 40
MAX_SUMS = 1_000_000
PLAIN = re.compile(r"(\d+)d(\d+)([-+]\d+)?")
COMMON_SIDES = (4, 6, 8, 10, 12, 20)
DIGITS = {"d66": "1d6*10+1d6", "d666": "1d6*100+1d6*10+1d6"}

TERM = r"\d{0,2}[dwк](?:\d{1,6}|%|f|\(\d+\))(?:[kd][hl]?\d*)?"
DICE = rf"(?<![\w\[])(?![wк]f){TERM}(?:\s*[-+*]\s*(?:{TERM}|\d{{1,3}})){{0,9}}(?![\w%])"
AMOUNT = r"\d+(?:,\d{3}(?!\d))*+"
LOOSE = re.compile(
    rf"(?<![\w\[])(?=\d|d[\d%])({TERM}(?:\s*[-+]\s*(?:{TERM}|{AMOUNT})){{0,9}}+)"
    rf"(?:\s*\\?([x*])\s*({AMOUNT})(?![\d%]|d\d)|(?![\w%]))"
)
GOES_ON = re.compile(r"[./]\d+(?![\dd])|[-+*][\d@(]| ?[-+*] ?@")  # so it is part of a formula
# No minus or times, as in “spear 1d6 · 5 HP” and “2d4 – 12 HP each”, unlike in “1d6 – 1 rats”.
PARTING = re.compile(r"—|(?<= )(?:·(?= )|–(?= (?![1-3]\b)))")
DRESS = r"[\s#*_`]*"
# What follows “1d6” in an entry, and seldom in a heading: “1d6 goblins”, “2d6 gp”.
HEADING = re.compile(
    rf"{DRESS}(?:(?:roll|dice|die|result)\W+(?:an? )?)?{DICE}{DRESS}(?P<rest>(?:[:,|)-]|\s).*)?"
    rf"|(?:[^,(]*\((?:roll )?{DICE}\)|.*\broll (?:an? )?{DICE}[^\d]*){DRESS}"
)
MODIFIED = re.compile(rf"\({DICE},?\s*[-+]")  # “Reaction (2d6 + CHA)”
EXPLICIT = re.compile(rf"{DRESS}dice:\s*(.+?){DRESS}")


class Spread(NamedTuple):
    totals: Sequence[int]
    below: Sequence[int]  # For each total, the weight of those under it; and last, of them all.

    def chance(self, low: int, high: int) -> Fraction:
        start, end = bisect_left(self.totals, low), bisect_right(self.totals, high)
        return Fraction(self.below[end] - self.below[start], self.below[-1])


def notation(typed: str) -> str:
    """The one spelling in which a table keeps its dice."""
    text = re.sub(r"(?<![a-z])[wк](?=[\d%])", "d", "".join(fold(typed).split()))
    text = re.sub(r"d(?:%|00)(?!\d)", "d100", text).replace("d000", "d1000")
    text = DIGITS.get(text.removeprefix("1"), text)
    return re.sub(r"(?<![\w)])d(?=[\df(])", "1d", text).replace("d(66)", "d66")


def spelled(formula: str) -> str:
    """As people know them. `notation` undoes it."""
    named = {dice: name for name, dice in DIGITS.items()}
    return named.get(formula) or re.sub(r"^1d(666?)$", r"1d(\1)", formula)


def loose_dice(text: str) -> list[str]:
    """Those in a result that are not rolled with it, as in “1d6 goblins” or “2d6 × 1,000 gp”."""
    return list(dict.fromkeys(formula for _, formula in loose_in(text)))


def loose_in(text: str) -> Iterator[tuple[tuple[int, int], str]]:
    """Each one's place and formula. A book's x multiplies the whole sum, and a * does not."""
    text = fold(PARTING.sub(";", text.replace("×", "x")))
    for found in LOOSE.finditer(text):
        dice, sign, times = found.groups()
        whole = f"({dice})" if sign == "x" and re.search("[-+]", dice) else dice
        if not GOES_ON.match(text, found.end()):
            yield found.span(), (f"{whole}*{times}" if times else dice).replace(",", "")


def dice_in(text: str) -> str | None:
    found = re.search(DICE, fold(text))
    return notation(found[0]) if found else None


def names_dice(text: str) -> bool:
    """“d6 Weather” and “Weather (1d6)” are headings, but “1d6 goblins” is an entry."""
    if not (found := HEADING.fullmatch(fold(text))):
        return False
    rest = text[found.start("rest") :].strip(" :,|)-*_") if found["rest"] else ""
    return not (rest[:1].islower() and text.lstrip()[0].isdigit())


@lru_cache(maxsize=256)
def spread_of(formula: str) -> Spread:
    if len(formula) > MAX_FORMULA:
        raise Refusal(f"A table's dice can take {MAX_FORMULA} characters to write.")
    read = parse_notation(formula)
    if plain := PLAIN.fullmatch(formula):
        count, sides, bonus = (int(each or 0) for each in plain.groups())
        if count == 1 or 0 < count * count * sides <= MAX_SUMS:
            return plain_spread(count, sides, bonus)
    # Imported late, because icepool is slow to import and most tables have plain dice.
    from rules.dice.effort import Effort, TooHard
    from rules.dice.spread import SpreadReader

    reader = SpreadReader(Effort())
    try:
        weights = dict(reader.read(read.tree).items())
    except TooHard:
        raise Refusal(f"{formula} has too many totals for a table.") from None
    if read.goal or reader.met_explosions or any(each.denominator != 1 for each in weights):
        raise Refusal(f"A table needs dice with a fixed set of whole totals, unlike {formula}.")
    return Spread(list(map(int, weights)), [0, *accumulate(weights.values())])


def plain_spread(count: int, sides: int, bonus: int) -> Spread:
    below: Sequence[int] = range(sides + 1)
    for _ in range(count - 1):
        size = len(below) - 1
        ways = (below[min(n, size)] - below[max(n - sides, 0)] for n in range(1, size + sides))
        below = [0, *accumulate(ways)]
    return Spread(range(count + bonus, count * sides + bonus + 1), below)


def dice_for(numbers: Sequence[int]) -> str:
    """The likeliest dice for rows that start and end on these numbers."""
    low, high = min(numbers), max(numbers)
    for formula in DIGITS.values() if low in (11, 111) else ():
        totals = spread_of(formula).totals
        if low == totals[0] and set(numbers) <= set(totals) and high > 3 * low + 3:
            return formula
    if 1 < low <= 10 and high % low == 0 and high // low in COMMON_SIDES:
        return f"{low}d{high // low}"
    if low < 0:
        raise Refusal("Say which dice give numbers below zero, such as 4dF.")
    return f"1d{high + 1}-1" if low == 0 else f"1d{high}"
