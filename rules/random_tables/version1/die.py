"""Which dice a random table is rolled with."""

import re
from collections.abc import Sequence
from typing import NamedTuple

DIE = re.compile(r"(?<![\w\[])([1-9]?)d([1-9]\d{0,3}|%)(?:\s*([-+])\s*(\d{1,2}))?(?![\w%])", re.I)
COMMON_SIDES = (4, 6, 8, 10, 12, 20)


class TableDie(NamedTuple):
    formula: str
    totals: Sequence[int]


D66 = TableDie("1d6*10+1d6", [10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)])


def die_named_in(heading: str) -> TableDie | None:
    if not (named := DIE.findall(heading)):
        return None
    count, sides, sign, bonus = named[-1]  # A column's header comes after the table's title.
    return plain_die(int(count or 1), 100 if sides == "%" else int(sides), int(sign + bonus or 0))


def die_for(numbers: list[int], named: TableDie | None) -> TableDie:
    """The dice for a table whose rows start and end on `numbers`."""
    low = min(numbers)
    high = max(numbers)
    is_d66 = set(numbers) <= set(D66.totals) and low == 11 and high > 36
    if is_d66 and (named is None or named.formula != "1d100"):
        return D66
    if named and low in named.totals and high in named.totals:
        return named
    if 1 < low <= 10 and high % low == 0 and high // low in COMMON_SIDES:
        return plain_die(low, high // low)
    return plain_die(1, high + 1, -1) if low == 0 else plain_die(1, high)


def plain_die(count: int, sides: int, bonus: int = 0) -> TableDie:
    formula = f"{count}d{sides}{bonus:+}" if bonus else f"{count}d{sides}"
    return TableDie(formula, range(count + bonus, count * sides + bonus + 1))
