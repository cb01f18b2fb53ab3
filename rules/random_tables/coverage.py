"""From a layout's entries to rows, with exactly one for each total of the dice."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from rules.chat import pieces
from rules.dice import FormulaError
from rules.dice.limits import MAX_SIDES
from rules.errors import Refusal
from rules.random_tables.dice import DIGITS, dice_for, spelled, spread_of
from rules.random_tables.layouts import MAX_COLUMNS, Entry
from rules.random_tables.ranges import OPEN, Range
from rules.random_tables.table import RandomTable, Row

MAX_ROWS = 1_000
MAX_TEXT = 1_000_000  # In all the rows, which a grid or several dice may repeat.


class Named(NamedTuple):
    """Dice that the paste or the GM has named, and how much say they have."""

    formula: str
    is_heading: bool = False  # The rows must fit them.
    is_certain: bool = False  # Rows beyond them can still be looked up.


def with_numbers(entries: list[Entry], named: Named | None) -> list[Entry]:
    """A list's entries take the totals in turn or, if they divide evenly, a few each."""
    totals = spread_of(named.formula).totals if named and named.is_heading else None
    each, spare = divmod(len(totals), len(entries)) if totals else (1, 0)
    if named and totals and (spare or (each > 1 and not named.is_certain)):
        raise Refusal(
            f"{spelled(named.formula)} needs {len(totals):,} entries, and there are "
            f"{len(entries):,}. Number them, or correct the dice or the heading."
        )
    faces = totals or range(1, len(entries) + 1)
    return [
        entry._replace(numbers=Range(faces[n * each], faces[(n + 1) * each - 1]))
        for n, entry in enumerate(entries)
    ]


def row_of(entry: Entry, text: str, column: str) -> Row:
    if entry.numbers is None:
        raise Refusal(
            f"Line {entry.line} (“{text[:30]}”) needs a number or a range such as 2-3, "
            "like the other lines."
        )
    low, high = entry.numbers
    if high < low:
        raise Refusal(f"Line {entry.line} has its range backwards: {low}-{high}.")
    if any(MAX_SIDES <= abs(end) != OPEN for end in entry.numbers):
        raise Refusal(f"Line {entry.line} goes too high: keep numbers under {MAX_SIDES:,}.")
    if not text:
        under = f" under “{column}”" if column else ""
        raise Refusal(f"Line {entry.line} has a number but no entry{under}.")
    try:
        pieces(text)
    except FormulaError as error:
        raise Refusal(f"Line {entry.line} has a roll that won't work. {error}") from None
    return Row(low, high, text, column)


def dice_of(rows: list[Row], named: Named | None) -> str:
    ends = [end for row in rows for end in (row.low, row.high)]
    open_row = next((row for row in rows if row.low == -OPEN or row.high == OPEN), None)
    if named and (named.is_certain or open_row):
        return named.formula
    if open_row:
        raise Refusal(f"Say which dice “{open_row.numbers}” is on, in a first line such as 2d6.")
    totals = spread_of(named.formula).totals if named else range(0)
    if named and totals[0] <= min(ends) and max(ends) <= totals[-1]:
        is_exact = (min(ends), max(ends)) == (totals[0], totals[-1])
        if named.is_heading or is_exact:
            return named.formula
    guess = dice_for(ends)
    # Books call a d66 “2d6” or “d6”, and number a d100 from 00 to 99.
    is_same = guess in DIGITS.values() or (named and guess == f"{named.formula}-1")
    if named and named.is_heading and not is_same:
        raise Refusal(
            f"The heading says {spelled(named.formula)}, but the rows run from {min(ends)} to "
            f"{max(ends)}. Say which dice to roll."
        )
    return guess


def check_table(table: RandomTable) -> None:
    """For one that comes ready read, from a file."""
    if len(table.columns) > MAX_COLUMNS or sum(len(row.text) for row in table.rows) > MAX_TEXT:
        raise Refusal("This random table is bigger than any that can be pasted.")
    for column in table.columns.values() or [[]]:
        if len(column) > MAX_ROWS:
            raise Refusal(f"A table can have {MAX_ROWS:,} rows at most.")
        lines = [(row, n) for n, row in enumerate(column, start=1)]
        check_coverage(lines, spread_of(table.formula).totals)


def check_coverage(rows: list[tuple[Row, int]], totals: Sequence[int]) -> None:
    """The rows are in order, each with its line."""
    covered, previous, reached = 0, 0, -OPEN - 1  # How many totals have a row, and the last one.
    for row, line in rows:
        start = bisect_left(totals, row.low)
        if row.low <= reached:
            first, second = sorted((previous, line))
            shared = Range(row.low, min(row.high, reached))
            raise Refusal(f"Lines {first} and {second} both cover {shared}.")
        if start > covered:
            where = f"between lines {previous} and {line}" if previous else f"before line {line}"
            raise Refusal(f"No row covers {Range(totals[covered], totals[start - 1])}, {where}.")
        covered, previous, reached = bisect_right(totals, row.high), line, row.high
    if covered < len(totals):
        raise Refusal(f"No row covers {Range(totals[covered], totals[-1])}, after line {previous}.")
