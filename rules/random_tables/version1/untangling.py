"""Tables that are not pasted one row to a line, as from a PDF or a sentence.

Each function gives the lines as they may have been meant, or none if they don't look that way.
"""

import re
from collections.abc import Iterator
from itertools import dropwhile, takewhile

from rules.errors import Refusal
from rules.random_tables.version1.die import die_named_in

MAX_HEADING_LINES = 2  # any more, and they are entries of a plain list
NUMBERS = r"\d{1,3}(?: ?[-–—] ?\d{1,3})?"
ONLY_NUMBERS = re.compile(rf"{NUMBERS}[.):]?")
FIRST_ROW = re.compile(r"[#\[*]*\d+\b")
FIRST_MARK = re.compile(rf"{NUMBERS}([.):]?\s)")
DRESSED = re.compile(rf"[#\[*]*({NUMBERS})[%\].:*]*\s+(.+)")
PAIR = re.compile(r"(\d{1,3}) ?[,/] ?(\d{1,3})[.:]?\s+(.+)")
OR_LESS = re.compile(r"^(\d{1,3})(?:-| or (?:less|lower))(?=[\t,;:]| \D)")
OR_MORE = re.compile(r"^(\d{1,3})(?:\+| or (?:more|higher))(?=[\t,;: ])")
BETWEEN_ENTRIES = r"{}(?![^\[(]*[\])])(?!\d{{3}}\b)"  # but not in brackets, or in 1,000


def untangled(text: str) -> Iterator[str]:
    """Other readings of the text. One counts only if it makes a whole table."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    heading = list(takewhile(lambda line: not FIRST_ROW.match(line), lines))
    rows = lines[len(heading) :]
    has_rows = bool(rows) and len(heading) <= MAX_HEADING_LINES
    for reading in (numbers_above, numbers_across, side_by_side, in_pairs, undressed):
        if has_rows and len(found := reading(rows)) > 1:
            yield "\n".join([*heading, *found])
    for whole in (open_ended, in_one_line):
        if lines and (found := whole(lines)):
            yield "\n".join(found)


def numbers_above(rows: list[str]) -> list[str]:
    """Each number has a line to itself, and its entry has the next."""
    numbers = rows[::2]
    entries = rows[1::2]
    if len(numbers) < 2 or any(map(ONLY_NUMBERS.fullmatch, entries)):
        return []
    return paired(numbers, entries)


def numbers_across(rows: list[str]) -> list[str]:
    """A spreadsheet's row of numbers, over a row of entries."""
    if len(rows) != 2 or "\t" not in rows[0]:
        return []
    return paired(rows[0].split("\t"), rows[1].split("\t"))


def paired(numbers: list[str], entries: list[str]) -> list[str]:
    if len(numbers) != len(entries) or not all(map(ONLY_NUMBERS.fullmatch, numbers)):
        return []
    return [f"{number}\t{entry}" for number, entry in zip(numbers, entries, strict=True)]


def side_by_side(rows: list[str]) -> list[str]:
    """Several rows on each line, as in “1 Rain 4 Snow”. The last line may be short."""
    if not (first := FIRST_MARK.match(rows[0])):
        return []
    # Every number is marked as the first is. After a bare one, only a capital shows a new row.
    mark = " [A-ZÀ-Þ][a-zß-ÿ ]" if first[1] == " " else re.escape(first[1])
    split = [re.split(rf"[,;]?\s(?={NUMBERS}{mark})", row) for row in rows]
    shared = sum(len(each) - 1 for each in split)
    if shared < 2 or any(len(each) < 2 for each in split[:-1]):
        return []
    return in_columns([row for each in split for row in each])


def in_pairs(rows: list[str]) -> list[str]:
    """Two faces for each row, as in “1/2 Rain”."""
    found = [pair for pair in map(PAIR.fullmatch, rows) if pair]
    if len(found) < max(2, len(rows)) or any(int(pair[2]) != int(pair[1]) + 1 for pair in found):
        return []
    return [f"{pair[1]}-{pair[2]}\t{pair[3]}" for pair in found]


def undressed(rows: list[str]) -> list[str]:
    """Numbers written as #1, [1], **1** or 01–50%."""
    is_dressed = all(re.match(rf"[#\[*]|{NUMBERS}%", row) for row in rows)
    return in_columns(rows) if is_dressed else []


def in_columns(rows: list[str]) -> list[str]:
    found = [DRESSED.fullmatch(row) for row in rows]
    return [f"{row[1]}\t{row[2]}" for row in found if row] if all(found) else []


def open_ended(lines: list[str]) -> list[str]:
    """“6 or less” and “10+” run to the ends of the die that the heading names."""
    if not (die := die_named_in(lines[0])):
        return []
    lowest = die.totals[0]
    highest = die.totals[-1]
    closed = [OR_MORE.sub(rf"\1-{highest}", OR_LESS.sub(rf"{lowest}-\1", line)) for line in lines]
    return closed if closed != lines else []


def check_closed(text: str) -> None:
    """With no die named, “6 or less” … “10+” could be on a d12 or on 2d6."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    rows = list(dropwhile(lambda line: not FIRST_ROW.match(line), lines))
    if len(rows) < 2 or not all(map(FIRST_ROW.match, rows)) or die_named_in(lines[0]):
        return
    if end := OR_LESS.match(rows[0]) or OR_MORE.match(rows[-1]):
        raise Refusal(f"Say which dice “{end[0]}” is on, in a first line such as 2d6.")


def in_one_line(lines: list[str]) -> list[str]:
    """“Rain, Sun, Hail” is three entries, since nobody rolls on a table of one."""
    rows = list(dropwhile(lambda line: line.endswith(":") or line.startswith("# "), lines))
    if len(rows) != 1:
        return []
    for mark in "\t;,":
        entries = [each.strip() for each in re.split(BETWEEN_ENTRIES.format(mark), rows[0])]
        if len(entries) > 1:
            is_a_row = ONLY_NUMBERS.fullmatch(entries[0]) and not entries[1].isdecimal()
            return [] if is_a_row else [f"- {entry}" for entry in entries if entry]
    return []
