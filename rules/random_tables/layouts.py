"""The ways in which a table is laid out.

A layout is given a header and the lines under it. It answers with nothing unless they have its
shape, and then it accounts for every cell.
"""

import re
from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate, pairwise, product
from math import gcd, lcm
from typing import NamedTuple

from rules.dice.text import fold
from rules.errors import Refusal
from rules.random_tables import prose
from rules.random_tables.dice import names_dice
from rules.random_tables.grids import PastedLine, as_one, transposed
from rules.random_tables.ranges import Range, follows, range_in, ranges_in, runs

WEIGHT_NAME = re.compile(r"\W*(?:weights?|wt|chances?|odds|frequency|freq|probability|percent)\W*")
NUMBER_NAME = re.compile(r"\W*(?:rolls?|dice|die|no|nr|number|range)?\W*")
WEIGHT = re.compile(r"[*x]?(\d{1,6}(?:[.,]\d{1,3}|/[1-9]\d{0,3})?)\s*[%*x]?")
MAX_COLUMNS = 60  # Any beyond are words, as when an entry has many commas.
NOTHING = ("", "-", "–", "—")


class Entry(NamedTuple):
    line: int
    numbers: Range | None
    cells: tuple[str, ...]
    names: tuple[str, ...] = ()  # From the header, one for each cell.
    part: int = 0  # Which of several tables that are printed as one it belongs to.


class Pair(NamedTuple):
    """An entry that two dice pick, one for each digit."""

    line: int
    tens: Range
    ones: Range
    cells: tuple[str, ...]


class Body(NamedTuple):
    entries: list[Entry]
    dice: str = ""  # If the layout itself settles them.
    headings: tuple[PastedLine, ...] = ()  # Any that it found among its lines.


Layout = Callable[[PastedLine, list[PastedLine]], Body | None]


def column_of(lines: list[PastedLine], column: int) -> list[str]:
    return [line.cell(column) for line in lines]


def width_of(lines: list[PastedLine]) -> int:
    return max(len(line.cells) for line in lines)


def is_numbers(cells: list[str]) -> bool:
    """Allows for slips that need pointing out."""
    return bool(range_in(cells[0])) and 2 * sum(map(bool, map(range_in, cells))) >= sum(
        map(bool, cells)
    )


def heads_rows(header: PastedLine) -> bool:
    """As “d6 | Gold” does, under which the gold is never a row's number."""
    return names_dice(header.cell(0)) and bool(header.cell(1)) and not names_dice(header.cell(1))


def entry_at(
    line: PastedLine, numbers: Range | None, header: PastedLine, columns: list[int]
) -> Entry:
    cells, names = (tuple(map(each.cell, columns)) for each in (line, header))
    return Entry(line.number, numbers, cells, names)


def weighted(header: PastedLine, lines: list[PastedLine]) -> Body | None:
    """A column headed “Weight”, or of percentages, says how often each entry comes up."""
    columns = range(width_of(lines))
    if names_dice(header.cell(0)) and runs(ranges_in(column_of(lines, 0))):
        return None
    for column in columns[:MAX_COLUMNS] if len(columns) > 1 else ():
        cells = column_of(lines, column)
        found = [WEIGHT.fullmatch(fold(cell)) for cell in cells]
        weights = [Fraction(each[1].replace(",", ".")) for each in found if each]
        is_shares = all(cell.endswith("%") for cell in cells) or header.cell(column) == "%"
        is_named = WEIGHT_NAME.fullmatch(fold(header.cell(column)))
        has_numbers = any(cell[:1].isdigit() for cell in cells) and None in found
        has_rows = any(runs(ranges_in(column_of(lines, n)), 1) for n in range(column))
        if len(weights) == len(lines) and not has_rows:
            if is_named or (is_shares and 99 <= sum(weights) <= 101):
                return by_weight(header, lines, weights, [n for n in columns if n != column])
        elif is_named and has_numbers and not (has_rows or runs(ranges_in(cells))):
            raise Refusal(f"Line {lines[found.index(None)].number} needs a weight, such as 3.")
    return None


def by_weight(
    header: PastedLine, lines: list[PastedLine], weights: list[Fraction], others: list[int]
) -> Body:
    if 0 in weights:
        raise Refusal(f"Line {lines[weights.index(Fraction(0))].number} has a weight of 0.")
    scale = lcm(*(each.denominator for each in weights))
    faces = [int(each * scale) for each in weights]
    unit = gcd(*faces) if sum(faces) > 100 else 1
    ends = [0, *accumulate(each // unit for each in faces)]
    entries = [
        entry_at(line, Range(before + 1, end), header, others)
        for line, (before, end) in zip(lines, pairwise(ends), strict=True)
    ]
    return Body(entries, f"1d{ends[-1]}")


def two_way(header: PastedLine, lines: list[PastedLine]) -> Body | None:
    """A d66 grid: one die picks the line, and another the column."""
    first, *rows = lines
    width = width_of(lines) - 1
    across = ranges_in(first.cells[-width:])
    down = ranges_in(column_of(rows, 0))
    if width < 2 or not (is_die(across) and is_die(down) and len(across) == width):
        return None
    if len(first.cells) > width and range_in(first.cells[0]):
        return None
    cells = [
        Pair(line.number, tens, ones, (line.cell(n),))
        for line, tens in zip(rows, filter(None, down), strict=True)
        for n, ones in enumerate(filter(None, across), start=1)
    ]
    return by_digits(cells)


def is_die(ranges: list[Range | None]) -> bool:
    faces = [each for each in ranges if each]
    return (
        len(faces) == len(ranges) and runs(faces, 1) and faces[0].low == 1 and faces[-1].high <= 20
    )


def by_digits(pairs: list[Pair]) -> Body:
    first, second = max(each.tens.high for each in pairs), max(each.ones.high for each in pairs)
    place = 10 if second < 10 else 100
    entries = [
        Entry(line, Range(face * place + ones.low, face * place + ones.high), texts)
        for line, tens, ones, texts in pairs
        for face in range(tens.low, tens.high + 1)
    ]
    return Body(entries, f"1d{first}*{place}+1d{second}")


def two_dice(header: PastedLine, lines: list[PastedLine]) -> Body | None:
    """A d66 with a column for each die. The first may be left empty until it changes."""
    pairs: list[Pair] = []
    for line in lines:
        tens = pairs[-1].tens if pairs and not line.cell(0) else range_in(line.cell(0))
        if not (tens and (ones := range_in(line.cell(1))) and ones.high <= 20 and line.cells[2:]):
            return None
        pairs.append(Pair(line.number, tens, ones, line.cells[2:]))
    firsts = dict.fromkeys(each.tens for each in pairs)
    return by_digits(pairs) if len(firsts) < len(pairs) and is_die([*firsts]) else None


def across(header: PastedLine, lines: list[PastedLine]) -> Body | None:
    """A line of numbers over one or more of entries, perhaps several times over."""
    if not is_across(lines[0]) or len(lines) < 2:
        return None
    is_down_too = runs(ranges_in(column_of(lines, 0)), 1)
    if is_down_too and (heads_rows(header) or not is_across(lines[0], wholly=True)):
        return None
    starts = [
        n for n, line in enumerate(lines) if is_across(line) and not (n % 2 and len(lines) == 2)
    ]
    labels: list[PastedLine] = []
    turned: list[PastedLine] = []
    for start, end in pairwise([*starts, len(lines)]):
        numbers, *entries = block = lines[start:end]
        count = sum(map(bool, numbers.cells))
        if not entries or any(len(each.cells) > len(numbers.cells) for each in entries):
            raise Refusal(f"Line {numbers.number} has {count} numbers, and each needs one entry.")
        columns = transposed(block)
        if not range_in(columns[0].cells[0]):
            labels.append(columns.pop(0))
        turned += columns
    body = numbered(labels[0] if labels else PastedLine(0, ()), turned)
    return body._replace(headings=tuple(labels[:1])) if body else None


def is_across(line: PastedLine, wholly: bool = False) -> bool:
    ranges = ranges_in(filter(None, line.cells))
    ranges = ranges if wholly or ranges[0] else ranges[1:]
    return len(ranges) > 1 and all(ranges) and runs(ranges)


def numbered(header: PastedLine, lines: list[PastedLine]) -> Body | None:
    """Columns of numbers, each with the entries to its right, or one with them on either side."""
    lines = lines if heads_rows(header) and len(lines) != 36 else with_one_range(lines)
    width = width_of(lines)
    indexes = number_columns(header, lines)
    if width < 2 or not indexes:
        return None
    others = [n for n in range(width) if n not in indexes]
    entries: list[Entry] = []
    taken: set[int] = set()
    part = 0
    for index in indexes:
        after = [n for n in others if n > index]
        stop = next((n for n in indexes if after and n > after[0]), width)
        columns = [n for n in others if index < n < stop or (n < index == indexes[0])]
        ranges = ranges_in(column_of(lines, index))
        lows = {each.low for each in ranges if each}
        # Numbers that carry on are more of the same table. Those that start again are another.
        if (taken and min(lows) == min(taken)) or index - 1 in indexes:
            part, taken = part + 1, set()
        taken |= lows
        for line, numbers in zip(lines, ranges, strict=True):
            entry = entry_at(line, numbers, header, columns)._replace(part=part)
            if {index - 1, index + 1} & set(indexes):  # Several dice for the same entries.
                entries += [entry._replace(names=(header.cell(index),))] * bool(numbers)
            elif numbers or (text := as_one((line.cell(index), *entry.cells))) not in NOTHING:
                entries.append(entry if numbers else entry._replace(cells=(text,)))
    return Body(entries)


def number_columns(header: PastedLine, lines: list[PastedLine]) -> list[int]:
    """Tells the rows' numbers from prices, levels and the like."""
    found: list[int] = []
    width = width_of(lines)
    for column in range(min(width, MAX_COLUMNS)):
        cells = column_of(lines, column)
        ranges = ranges_in(cells)
        name = header.cell(column)
        is_named = names_dice(name) or (bool(found and name) and name == header.cell(found[0]))
        if not found:
            is_first = column == 0 or is_named or (runs(ranges) and starts_low(ranges))
            found += [column] * (is_numbers(cells) and is_first)
        elif column - 1 in found:
            has_spans = any(each and each.low < each.high for each in ranges)
            found += [column] * (column + 1 < width and has_spans and runs(ranges, 1))
        elif column + 1 < width and is_numbers(cells):
            before = ranges_in(column_of(lines, found[-1]))
            last = next(filter(None, reversed(before)))
            carries_on = any(a and ranges[0] and follows(a, ranges[0]) for a in (before[0], last))
            is_like = (
                runs(ranges)
                or (carries_on and not runs(before))
                or (carries_on and not any(cells[1:]))
            )
            is_unnamed = NUMBER_NAME.fullmatch(fold(name))
            found += [column] * bool(is_named or (is_like and (is_unnamed or carries_on)))
    return found


def starts_low(ranges: list[Range | None]) -> bool:
    return bool(ranges[0] and ranges[0].low in (0, 1, 2, 3, 11))


def with_one_range(lines: list[PastedLine]) -> list[PastedLine]:
    """Where two numbers make a row's range: columns “From” and “To”, or a d66 as 1-1 to 6-6."""
    digits = [re.fullmatch(r"\W*([1-6])\W{1,3}([1-6])\W*", line.cell(0)) for line in lines]
    pairs = [each.groups() for each in digits if each]
    if len(lines) == 36 and sorted(pairs) == list(product("123456", repeat=2)):
        return [
            line._replace(cells=("".join(pair), *line.cells[1:]))
            for line, pair in zip(lines, pairs, strict=True)
        ]
    ranges = ranges_in(f"{line.cell(0)}-{line.cell(1) or line.cell(0)}" for line in lines)
    if width_of(lines) < 3 or not (all(ranges) and runs(ranges, 1)):
        return lines
    return [
        line._replace(cells=(str(numbers), *line.cells[2:]))
        for line, numbers in zip(lines, ranges, strict=True)
    ]


def numbered_cells(header: PastedLine, lines: list[PastedLine]) -> Body | None:
    """Each cell has its own number, as in “1. Rain | 4. Fog”."""
    cells = [(line.number, cell) for line in lines for cell in line.cells if cell]
    items = [prose.item_of(number, cell) for number, cell in cells]
    if (
        len(cells) == len(lines)
        or width_of(lines) > MAX_COLUMNS
        or not all(item.numbers and item.text for item in items)
    ):
        return None
    amounts = [not item.mark and item.text[:1].islower() for item in items]
    if any(amounts) and not amounts[0]:  # as in “1. A knight, 5 squires”
        return None
    if not runs(sorted({item.numbers for item in items if item.numbers})):
        return None
    wide = [line._replace(cells=sum(map(halves, line.cells), ())) for line in lines]
    names = tuple(name for n in range(width_of(lines)) for name in ("Roll", header.cell(n)))
    return numbered(PastedLine(header.number, names), wide)


def halves(cell: str) -> tuple[str, ...]:
    return prose.item_of(0, cell).as_line.cells if cell else ("", "")


NUMBERED: dict[str, Layout] = {
    "weights": weighted,
    "a grid for two dice": two_way,
    "numbers across the top": across,
    "a column for each die": two_dice,
    "numbered rows": numbered,
    "numbered cells": numbered_cells,
}
