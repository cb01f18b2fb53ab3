"""A row's numbers, however they are printed: 3, 2–5, 96-00, 1/2, 10+, 6 or less."""

import re
from collections.abc import Iterable, Sequence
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


def range_in(cell: str, zero_is_top: bool = False) -> Range | None:
    """Dice and books show 10 as 0, and 100 as 00."""
    if len(cell) > 40 or not (found := CELL.fullmatch(fold(cell))):
        return None
    low = face(found["low"]) if zero_is_top else int(found["low"])
    if sign := found["sign"]:
        is_strict = sign in ("<", ">")
        return Range(-OPEN, low - is_strict) if sign[0] in "<≤" else Range(low + is_strict, OPEN)
    if found["list"]:
        faces = [low, *map(face, re.findall(N, found["list"]))]
        return Range(low, faces[-1]) if all(b == a + 1 for a, b in pairwise(faces)) else None
    if found["high"]:
        return Range(low, face(found["high"]) if low > 0 else int(found["high"]))
    return Range(-OPEN if found["less"] else low, OPEN if found["more"] else low)


def face(digits: str) -> int:
    return int(digits) or int(f"1{digits.lstrip('+-')}")


def ranges_in(cells: Iterable[str]) -> list[Range | None]:
    """Down a column, in which a zero after a higher number is the top face."""
    found: list[Range | None] = []
    has_risen = False
    for cell in cells:
        found.append(each := range_in(cell, zero_is_top=has_risen))
        has_risen = has_risen or bool(each and each.high > 0 and not is_falling(found))
    return found


def is_falling(found: Sequence[Range | None]) -> bool:
    """As in a table for Fate dice, which may run from +4 down to −4."""
    first, second = [*found[:2], None][:2]
    return bool(first and second and second.high < first.low)


def follows(before: Range, after: Range) -> bool:
    """On a d66, 21 comes after 16, and on a d666, 211 after 166."""
    steps = [1, *[5] * (before.high % 10 == 6), *[45] * (before.high % 100 == 66)]
    return after.low - before.high in steps


def runs(ranges: Iterable[Range | None], share: float = 0.5) -> bool:
    """Whether they count up as rows do, slips apart, and as prices and sizes of herds don't."""
    steps = [follows(a, b) for a, b in pairwise(filter(None, ranges))]
    return bool(steps) and sum(steps) >= share * len(steps)
