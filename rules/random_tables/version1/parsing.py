"""From what a GM pastes to a table in which every roll has exactly one row."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from contextlib import suppress

from rules.dice.limits import MAX_SIDES
from rules.errors import Refusal
from rules.random_tables.table import RandomTable, Row
from rules.random_tables.version1.cells import OldLine
from rules.random_tables.version1.die import die_for, die_named_in
from rules.random_tables.version1.rows import find_rows
from rules.random_tables.version1.untangling import check_closed, untangled

MAX_ROWS = 1_000
MAX_CHARACTERS = 50_000


def read_table(text: str) -> RandomTable:
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"A table can be {MAX_CHARACTERS:,} characters long at most.")
    for meant in untangled(text):
        with suppress(Refusal):
            return table_in(meant)
    check_closed(text)
    return table_in(text)


def table_in(text: str) -> RandomTable:
    heading, lines = find_rows(text)
    if not lines:
        raise Refusal("Paste or type the table's entries, one on each line.")
    if len(lines) > MAX_ROWS:
        raise Refusal(f"A table can have {MAX_ROWS:,} rows at most, and this has {len(lines):,}.")
    rows = sorted((row_of(line, line is lines[0]), line.number) for line in lines)
    die = die_for([end for row, _ in rows for end in (row.low, row.high)], die_named_in(heading))
    check_coverage(rows, die.totals)
    return RandomTable(die.formula, tuple(row for row, _ in rows))


def row_of(line: OldLine, is_first: bool) -> Row:
    if not line.low:
        raise Refusal(
            f"Line {line.number} (“{line.text[:30]}”) needs a number or a range such as 2-3, "
            "like the other lines."
        )
    low = int(line.low) if is_first else face_of(line.low)
    high = low if line.high == line.low else face_of(line.high)
    if high < low:
        raise Refusal(f"Line {line.number} has its range backwards: {line.low}-{line.high}.")
    if high >= MAX_SIDES:
        raise Refusal(f"Line {line.number} goes too high: keep numbers under {MAX_SIDES:,}.")
    if not line.text:
        raise Refusal(f"Line {line.number} has a number but no entry.")
    return Row(low, high, line.text)


def face_of(digits: str) -> int:
    """Dice and books show 10 as 0, and 100 as 00."""
    return int(digits) or int("1" + digits)


def check_coverage(rows: list[tuple[Row, int]], totals: Sequence[int]) -> None:
    covered, previous = 0, 0  # How many of the totals have a row so far, and the last such line.
    for row, line in rows:
        start = bisect_left(totals, row.low)
        end = bisect_right(totals, row.high)
        if start < covered:
            shared = named(totals[start : min(end, covered)])
            raise Refusal(
                f"Lines {min(previous, line)} and {max(previous, line)} both cover {shared}."
            )
        if start > covered:
            where = f"between lines {previous} and {line}" if previous else f"before line {line}"
            raise Refusal(f"No row covers {named(totals[covered:start])}, {where}.")
        covered, previous = end, line
    if covered < len(totals):
        raise Refusal(f"No row covers {named(totals[covered:])}, after line {previous}.")


def named(totals: Sequence[int]) -> str:
    return str(totals[0]) if len(totals) == 1 else f"{totals[0]}–{totals[-1]}"
