"""From what a GM pastes to one table: finds its cells, its heading and its layout."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.dice.text import fold
from rules.errors import Refusal
from rules.random_tables import coverage, exports, grids, layouts, lists, prose
from rules.random_tables.coverage import MAX_ROWS, Named
from rules.random_tables.dice import EXPLICIT, MODIFIED, dice_in, names_dice, notation, spread_of
from rules.random_tables.grids import PastedLine, as_one
from rules.random_tables.layouts import MAX_COLUMNS, Body, Entry
from rules.random_tables.ranges import Range, range_in
from rules.random_tables.table import RandomTable, Row

MAX_CHARACTERS = 50_000
MAX_CELLS = 100_000  # Empty ones too, so that one very long line cannot multiply the work.
MAX_LINES = 3 * MAX_ROWS  # A row may be wrapped.
MAX_HEADINGS = 5
LIST = "a plain list"
THOUSANDS = re.compile(r"^\d+,\d{3}\b", re.MULTILINE)
NUMBER_AND_COMMA = re.compile(r"^\d+,[^\d\s]", re.MULTILINE)
TITLED_LIST = re.compile(r"[^\d,;:|\t]+: [^,;:\t]+[,;\t][^:]+")  # Names: Ada, Bo, Cy
DATE = re.compile(r"\d\d?-[A-Za-z]{3}|[A-Za-z]{3}-\d\d|\d+[-/]\d+[-/]\d{2,4}")


@dataclass(frozen=True)
class Corrections:
    """What the GM knows better. Whatever is left empty is worked out."""

    dice: str = ""
    headings: int | None = None  # How many lines at the top are a title or a header.
    columns: Literal["", "together", "separately"] = ""
    is_list: bool = False  # Numbers that start the lines belong to the entries.


class Paste(NamedTuple):
    text: str
    lines: list[PastedLine]  # Split only where a cell surely ends, as it need not at a comma.
    has_all_cells: bool  # So that no other mark need be tried between them.
    notes: tuple[str, ...] = ()


class Claim(NamedTuple):
    layout: str
    headings: list[PastedLine]
    body: Body


@dataclass(frozen=True)
class Reading:
    table: RandomTable
    layout: str
    headings: tuple[str, ...]
    notes: tuple[str, ...]  # Text under a Markdown table, which is no part of it.
    has_columns: bool


@lru_cache(maxsize=256)
def read_table(text: str) -> RandomTable:
    return read_paste(text, Corrections()).table


def read_paste(pasted: str, corrections: Corrections) -> Reading:
    """The first layout that makes a whole table or, if none does, the first one's complaint."""
    if len(pasted) > MAX_CHARACTERS:
        raise Refusal(f"A table can be {MAX_CHARACTERS:,} characters long at most.")
    text, lines, _, notes = paste = paste_of(exports.as_text(grids.tidied(pasted)))
    if not lines:
        raise Refusal("Paste or type the table's entries, one on each line.")
    if len(lines) > MAX_LINES:
        raise Refusal(f"A table can have {MAX_ROWS:,} rows at most, and this has {len(lines):,}.")
    refusals = []
    for claim in () if corrections.is_list else claims(paste, corrections.headings):
        try:
            return finished(claim, corrections, notes)
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0]
    return finished(as_list(text, lines, corrections), corrections, notes)


def paste_of(text: str) -> Paste:
    lead, _, rest_of_line = text.strip().partition(": ")
    if rest_of_line and "\n" not in text.strip():
        title = lead if names_dice(lead) else f"{lead}:"
        if names_dice(lead) or TITLED_LIST.fullmatch(text.strip()):
            lines = [PastedLine(1, (title,)), PastedLine(1, tuple(rest_of_line.split("\t")))]
            return Paste(text, lines, has_all_cells=True)
    if not (tables := grids.markdown_tables(text)):
        is_piped = re.search(r"^\s*\|", text, re.MULTILINE)
        return Paste(text, grids.delimited(text, "|" if is_piped else "\t"), has_all_cells=False)
    if len(tables) > 1:
        raise Refusal(f"There are {len(tables)} tables here, where only one can go.")
    grids.check_widths(table := tables[0], text)
    rest = grids.spaced(text, "\n")
    above = [line for line in rest if line.number < table[0].number]
    below = (line.text for line in rest if line.number > max(table[-1].number, table[0].number + 1))
    return Paste(text, [*above, *grids.grid(table)], has_all_cells=True, notes=tuple(below))


def claims(paste: Paste, headings: int | None) -> Iterator[Claim]:
    """For each way to split the text into cells, the first layout that has their shape."""
    for grid, choices in splits(paste):
        if not grid or layouts.width_of(grid) < 2:
            continue
        check_cells(grid)
        found = (
            Claim(name, [*grid[:count], *body.headings], body)
            for count in heading_counts(grid, headings)
            for name in choices
            if (body := layouts.NUMBERED[name](*header_and_rest(grid, count)))
        )
        if claim := next(found, None):
            yield claim


def splits(paste: Paste) -> Iterator[tuple[list[PastedLine], list[str]]]:
    text, lines, every = paste.text, paste.lines, list(layouts.NUMBERED)
    yield lines, every
    if not paste.has_all_cells:
        has_thousands = THOUSANDS.search(text) and not NUMBER_AND_COMMA.search(text)
        for delimiter in "|;" if has_thousands else "|;,":
            yield grids.delimited(text, delimiter), every
        yield (
            grids.spaced(text, r"\s{2,}"),
            ["weights", "a grid for two dice", "numbers across the top"],
        )
        yield grids.spaced(text, r"\s+"), ["a grid for two dice", "numbers across the top"]
    trimmed = grids.unsplit(lines)
    yield prose.numbered_lines(trimmed), ["weights", "numbered rows"]
    yield prose.numbers_apart(trimmed), ["weights", "numbered rows"]


def check_cells(grid: list[PastedLine]) -> None:
    if len(grid) * layouts.width_of(grid) > MAX_CELLS:
        raise Refusal(f"A table can have {MAX_CELLS:,} cells at most.")
    dated = [line for line in grid if DATE.fullmatch(line.cell(0)) and not range_in(line.cell(0))]
    if dated:
        raise Refusal(
            f"Line {dated[0].number} starts with “{dated[0].cell(0)}”: the spreadsheet has made "
            "its range into a date. Format that column as text, and type the range again."
        )


def heading_counts(grid: list[PastedLine], chosen: int | None) -> list[int]:
    """Lines above the rows are a heading only if they are few beside them, or look like one."""
    if chosen is not None:
        return [chosen] * (chosen < len(grid))
    start = next((n for n, line in enumerate(grid) if line.is_header), 0)
    return [
        count
        for count in range(start, min(start + MAX_HEADINGS + 1, len(grid)))
        if count <= start
        or grid[count - 1].is_header
        or names_dice(grid[count - 1].text)
        or 1 < len(grid) - count >= count - start - 1
    ]


def header_and_rest(grid: list[PastedLine], count: int) -> tuple[PastedLine, list[PastedLine]]:
    """A header may come again, as at the top of a book's next page."""
    header = grid[count - 1] if count else PastedLine(0, ())
    may_repeat = len(header.cells) > 1 or names_dice(header.text)
    rest = [line for line in grid[count:] if not (may_repeat and line.cells == header.cells)]
    return header, rest or grid[count:]


def as_list(text: str, lines: list[PastedLine], corrections: Corrections) -> Claim:
    if corrections.columns == "separately" and layouts.width_of(lines) == 1:
        lines = max((grids.delimited(text, each) for each in "|;,"), key=layouts.width_of)
    elif layouts.width_of(lines) == 1:
        lines = grids.unsplit(lines)
    count = corrections.headings
    count = lists.count_headings(lines, text) if count is None else count
    if count >= len(lines):
        raise Refusal("There are no entries under the heading.")
    header, rest = header_and_rest(lines, count)
    named = named_dice(lines[:count], corrections, is_list=True)
    body = lists.listed(header, rest, named.formula if named else None)
    entries = coverage.with_numbers(body.entries, named)
    return Claim(LIST, lines[:count], Body(entries, "" if named else f"1d{len(entries)}"))


def named_dice(headings: list[PastedLine], corrections: Corrections, is_list: bool) -> Named | None:
    if corrections.dice.strip():
        return Named(notation(corrections.dice), is_heading=True, is_certain=True)
    # A header's first dice are those of its numbers. Others may be an entry's: “Damage (d6)”.
    cells = [cell for line in reversed(headings) for cell in line.cells if dice_in(cell)]
    for cell in sorted(cells, key=lambda cell: not names_dice(cell)):
        is_meant = not lists.TITLE.fullmatch(cell) if is_list else MODIFIED.search(fold(cell))
        is_heading = names_dice(cell) or bool(is_meant)
        if is_heading or not is_list:
            return Named(dice_in(cell) or "", is_heading, bool(EXPLICIT.fullmatch(fold(cell))))
    return None


def finished(claim: Claim, corrections: Corrections, notes: tuple[str, ...]) -> Reading:
    entries = claim.body.entries
    if not any(entry.cells for entry in entries):
        raise Refusal("Paste or type the table's entries, one on each line.")
    if len(entries) > 1 and all(entry.numbers == (1, 1) and not entry.part for entry in entries):
        # Markdown lets every item of a numbered list be “1.”
        entries = [each._replace(numbers=Range(n, n)) for n, each in enumerate(entries, start=1)]
    width = max(len(entry.cells) for entry in entries)
    if width > MAX_COLUMNS and corrections.columns == "separately":
        raise Refusal(f"A table can have {MAX_COLUMNS} columns at most, and this has {width:,}.")
    has_parts = any(entry.part for entry in entries)
    columns = columns_of(entries, corrections.columns == "separately", has_parts)
    if (count := max(map(len, columns))) > MAX_ROWS:
        raise Refusal(f"A table can have {MAX_ROWS:,} rows at most, and this has {count:,}.")
    named = named_dice(claim.headings, corrections, claim.layout == LIST)
    if claim.body.dice and not corrections.dice.strip():
        named = Named(claim.body.dice, is_certain=True)
    formula = coverage.dice_of([row for column in columns for row, _ in column], named)
    for column in columns:
        coverage.check_coverage(column, spread_of(formula).totals)
    rows = [row for column in columns for row, _ in column]
    if has_parts and corrections.columns == "together":
        rows = joined([[row for row, _ in column] for column in columns])
    headings = tuple(line.text for line in claim.headings)
    return Reading(
        RandomTable(formula, tuple(rows)), claim.layout, headings, notes, has_parts or width > 1
    )


def columns_of(
    entries: list[Entry], is_split: bool, has_parts: bool
) -> list[list[tuple[Row, int]]]:
    """What is rolled for, one list for each roll: the rows in order, each with its line."""
    names: dict[tuple[int, int], str] = {}
    columns: dict[str, list[tuple[Row, int]]] = {}
    for entry in entries:
        texts = entry.cells if is_split else (as_one(entry.cells),)
        for n, text in enumerate(texts):
            if (entry.part, n) not in names:
                name = as_one(entry.names[n : n + 1 if is_split else None]).strip("*_ ")
                name = name if name and name not in columns else f"Column {len(columns) + 1}"
                names[entry.part, n] = name if has_parts or len(texts) > 1 or n else ""
            name = names[entry.part, n]
            columns.setdefault(name, []).append((coverage.row_of(entry, text, name), entry.line))
    return [sorted(column) for column in columns.values()]


def joined(columns: list[list[Row]]) -> list[Row]:
    if len({tuple(row.numbers for row in column) for column in columns}) > 1:
        raise Refusal("These columns have different ranges, so they can't be one result.")
    return [
        Row(rows[0].low, rows[0].high, ", ".join(row.text for row in rows))
        for rows in zip(*columns, strict=True)
    ]
