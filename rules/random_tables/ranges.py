"""A row's numbers, however they are printed: 3, 2–5, 96-00, 1/2, 10+, 6 or less."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from rules.dice.text import fold

OPEN = 10**8  # How far “10+” reaches, and in the other direction “6 or less”.

N = r"\d{1,7}"
TO = r"\s*(?:-|~|to|\.\.)\s*"
AND = r"\s*(?:[,/&]|or)\s*"
LESS = r"\s+(?:or|and)\s+(?:less|lower|under|below|fewer)|-(?![\d\w])"
MORE = r"\s+(?:or|and)\s+(?:more|higher|over|above|greater|up)|\+(?![\d\w])"
# At the start of a line, where a dash would be a bullet.
NUMBERS = rf"(?:[<>≤≥]=?\s*{N}|{N}(?:{TO}{N}|(?:{AND}{N})+|{LESS}|{MORE})?)"
CELL = re.compile(
    rf"[*_`#\[(]*(?:(?P<sign>[<>≤≥]=?)\s*)?(?P<low>[-+]?{N})%?"
    rf"(?:{TO}(?P<high>[-+]?{N})|(?P<list>(?:{AND}{N})+)|(?P<less>{LESS})|(?P<more>{MORE})|\.0)?"
    r"[*_`\])%.:]*"
)


class Range(NamedTuple):
    low: int
    high: int

    def __str__(self) -> str:
        if self.low == -OPEN:
            return f"{self.high} or less"
        if self.high == OPEN:
            return f"{self.low}+"
        between = " to " if self.low < 0 else "–"
        return str(self.low) if self.low == self.high else f"{self.low}{between}{self.high}"


def range_in(cell: str, after: int = 0) -> Range | None:
    """`after` is the number before it, which tells what a zero stands for."""
    if len(cell) > 40 or not (found := CELL.fullmatch(fold(cell))):
        return None
    low = face(found["low"], after)
    if sign := found["sign"]:
        is_strict = sign in ("<", ">")
        return Range(-OPEN, low - is_strict) if sign[0] in "<≤" else Range(low + is_strict, OPEN)
    if found["list"]:
        faces = [low, *(face(each, low) for each in re.findall(N, found["list"]))]
        return Range(low, faces[-1]) if all(b == a + 1 for a, b in pairwise(faces)) else None
    if found["high"]:
        return Range(low, face(found["high"], low))
    return Range(-OPEN if found["less"] else low, OPEN if found["more"] else low)


def face(digits: str, after: int) -> int:
    """Dice and books show 10 as 0 and 100 as 00, of which a spreadsheet makes 0."""
    if int(digits) or after <= 0:
        return int(digits)
    return int(10 ** max(digits.count("0"), len(str(after))))


def ranges_in(cells: Iterable[str]) -> list[Range | None]:
    """Down a column. One for Fate dice runs below zero, and its zero is just that."""
    cells = list(cells)
    plain = list(map(range_in, cells))
    if any(each and -OPEN < each.low < 0 for each in plain):
        return plain
    highs = [0, *(each.high if each else 0 for each in plain)]
    return list(map(range_in, cells, highs))


def follows(before: Range, after: Range) -> bool:
    """On a d66, 21 comes after 16, and on a d666, 211 after 166."""
    steps = [1, *[5] * (before.high % 10 == 6), *[45] * (before.high % 100 == 66)]
    return after.low - before.high in steps


def runs(ranges: Iterable[Range | None], share: float = 0.5) -> bool:
    """Whether they count up as rows do, slips apart, and as prices and sizes of herds don't."""
    steps = [follows(a, b) for a, b in pairwise(filter(None, ranges))]
    return bool(steps) and sum(steps) >= share * len(steps)
