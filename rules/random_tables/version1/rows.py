"""Finds the rows in a pasted random table, whichever program it was copied from."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, takewhile

from rules.random_tables.version1.cells import RANGE, OldLine, ranged_line, read_cells, read_columns
from rules.random_tables.version1.die import die_for, die_named_in

NUMBERED = re.compile(rf"\(?{RANGE}(?:[.):](?!\d)|\s+[-–—:=]\s)\s*(?P<text>.*)")
LEADING_NUMBER = re.compile(rf"{RANGE}\s+(?P<text>.+)")
BULLET = re.compile(r"[-*+–—]\s+|[•◦▪‣·●○]\s*")
COLUMN_NAME = re.compile(r"results?|entry|description|name|roll|text", re.IGNORECASE)
# "d6 Weather" and "Weather (1d6)" are headings, but "1d6 goblins" is an entry.
DIE_HEADING = re.compile(r"(?:[Rr]oll )?\d?[dD][\d%]+(?:[:,]? [^a-z].*)?|.*\(\d?[dD][\d%]+\)")


def find_rows(pasted: str) -> tuple[str, list[OldLine]]:
    """The text above the rows, and the rows. Those of a plain list are given numbers from 1."""
    text = "\n".join(pasted.lstrip("\ufeff").replace("\0", "").splitlines())
    lines = next(layouts(text), None)
    if lines is None:
        return plain_list(text)
    heading = " ".join(line.text for line in takewhile(lambda line: not line.low, lines))
    rows = list(dropwhile(lambda line: not line.low, lines))
    # Markdown lets every item of a numbered list be "1."
    return heading, numbered_from_one(rows) if all(row.high == "1" for row in rows) else rows


def layouts(text: str) -> Iterator[list[OldLine]]:
    """Readings of the text in which the lines bring their own numbers, the surest first."""
    for delimiter in "\t|;,":
        lines = read_columns(text, delimiter)
        if mostly_numbered(lines) and any(line.low and line.text for line in lines):
            yield lines
    plain = plain_lines(text)
    if mostly_numbered(lines := split_off(NUMBERED, plain)):
        heading = list(takewhile(lambda line: not line.low, lines))
        yield heading + split_off(LEADING_NUMBER, lines[len(heading) :])
    if mostly_numbered(lines := split_off(LEADING_NUMBER, plain)) and are_rolls(lines):
        yield lines


def are_rolls(lines: list[OldLine]) -> bool:
    """Tells "3 Goblins" on a roll of 3 from "3 goblins" in a plain list."""
    if DIE_HEADING.fullmatch(lines[0].text) and not lines[0].low:
        return True
    rows = [line for line in lines if line.low]
    lows = [int(row.low) or 100 for row in rows[1:]]
    first = int(rows[0].low)
    starts_like_a_die = die_for([first, int(rows[-1].high) or 100], None).totals[0] == first
    like_quantities = all(row.low == row.high and row.text[0].islower() for row in rows)
    return starts_like_a_die and [first, *lows] == sorted([first, *lows]) and not like_quantities


def plain_list(text: str) -> tuple[str, list[OldLine]]:
    lines = plain_lines(text)
    for _ in ("title", "header"):
        if len(lines) > 1 and (is_heading(lines, text) or names_the_die(lines)):
            del lines[0]
    return "", numbered_from_one([without_bullet(line) for line in lines])


def names_the_die(lines: list[OldLine]) -> bool:
    die = die_named_in(lines[0].text) if DIE_HEADING.fullmatch(lines[0].text) else None
    return die is not None and die.totals == range(1, len(lines))


def numbered_from_one(lines: list[OldLine]) -> list[OldLine]:
    return [replace(line, low=str(n), high=str(n)) for n, line in enumerate(lines, start=1)]


def mostly_numbered(lines: list[OldLine]) -> bool:
    """Allows for a few titles above the rows, and for slips among them that need pointing out."""
    body = list(dropwhile(lambda line: not line.low, lines))
    titles = len(lines) - len(body)
    numbered = sum(bool(line.low) for line in body)
    if numbered < 2:
        return numbered == len(lines) == 1
    return titles <= min(numbered + 1, 5) and 2 * numbered >= len(body)


def plain_lines(text: str) -> list[OldLine]:
    """One entry a line. Commas and semicolons are taken to be part of the entry."""
    is_markdown = any(line.lstrip().startswith("|") for line in text.split("\n"))
    rows = read_cells(text, "|" if is_markdown else "\t")
    return [OldLine(number, ", ".join(row).rstrip(",;")) for number, row in rows]


def split_off(pattern: re.Pattern[str], lines: list[OldLine]) -> list[OldLine]:
    return [
        ranged_line(line.number, match["text"], match)
        if not line.low and (match := pattern.fullmatch(line.text))
        else line
        for line in lines
    ]


def without_bullet(line: OldLine) -> OldLine:
    bullet = BULLET.match(line.text)
    return replace(line, text=line.text[bullet.end() :].lstrip(", ")) if bullet else line


def is_heading(lines: list[OldLine], text: str) -> bool:
    """Whether the first line of a list with no numbers is set apart from the entries."""
    first, *rest = lines
    between = "".join(text.split("\n")[first.number : rest[0].number - 1])
    rest_is_tight = rest[-1].number - rest[0].number == len(rest) - 1
    return bool(
        first.text.startswith(("# ", "##"))
        or first.text.endswith(":")
        or all(map(COLUMN_NAME.fullmatch, first.text.split(", ")))
        or (not BULLET.match(first.text) and all(BULLET.match(line.text) for line in rest))
        or (("--" in between or "==" in between) and rest_is_tight)
    )
