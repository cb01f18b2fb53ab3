"""Reads a pasted random table as a spreadsheet: rows of cells, with ranges in one column."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from rules.errors import Refusal

RANGE = r"(?P<low>\d{1,7})(?:\s*(?:[-‐‑‒–—−~]|to|\.\.)\s*(?P<high>\d{1,7}))?"
RANGE_CELL = re.compile(rf"{RANGE}(?:\.0|[.):])?")
THOUSANDS = re.compile(r"\d+,\d{3}\b")
DATE = re.compile(r"(?:\d\d?-[A-Za-z]{3}|[A-Za-z]{3}-\d\d|\d+[-/]\d+[-/]\d+)(?=, )")
RULED = re.compile(r'[-\s|:=,;_"]*|```\w*')  # An empty row, or Markdown's rules and fences.


@dataclass(frozen=True)
class OldLine:
    number: int  # In the pasted text, for error messages.
    text: str
    low: str = ""  # As typed, because "00" is not "0". Empty if the line has no range.
    high: str = ""


def read_columns(text: str, delimiter: str) -> list[OldLine]:
    rows = list(read_cells(text, delimiter))
    if delimiter == ",":
        digit_led = [",".join(cells) for _, cells in rows if cells[0][0].isdigit()]
        if digit_led and all(map(THOUSANDS.match, digit_led)):
            return []  # "1,000 coins" is an entry, not row 1.
    lines = [from_cells(number, cells) for number, cells in rows]
    if any(line.low for line in lines):
        check_for_dates(lines)
        return lines
    # A last column might be prices or herd sizes, so it has to look like a die's ranges.
    lines = [from_cells(number, [cells[-1], *cells[:-1]]) for number, cells in rows]
    ranged = [line for line in lines if line.low]
    follow_on = all(int(b.low) == int(a.high) + 1 for a, b in pairwise(ranged))
    has_spans = any(line.low != line.high for line in ranged)
    return lines if ranged and int(ranged[0].low) == 1 and (follow_on or has_spans) else []


def check_for_dates(lines: list[OldLine]) -> None:
    for line in lines:
        if not line.low and (date := DATE.match(line.text)):
            raise Refusal(
                f"Line {line.number} starts with “{date[0]}”: the spreadsheet has made its range "
                "into a date. Format that column as text, and type the range again."
            )


def from_cells(number: int, cells: list[str]) -> OldLine:
    if match := RANGE_CELL.fullmatch(cells[0].strip("*")):
        return ranged_line(number, ", ".join(cells[1:]), match)
    return OldLine(number, ", ".join(cells))


def ranged_line(number: int, text: str, match: re.Match[str]) -> OldLine:
    return OldLine(number, text, match["low"], match["high"] or match["low"])


def read_cells(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Leaves out empty rows and empty cells."""
    try:
        rows = list(csv_rows(text, delimiter, quoted=True))
    except csv.Error:  # The quotation marks are speech, as in: "Halt!" cries a guard.
        rows = list(csv_rows(text, delimiter, quoted=False))
    for number, row in rows:
        cells = [" ".join(cell.split()) for cell in row]
        if not RULED.fullmatch("".join(cells)):
            yield number, [cell for cell in cells if cell]


def csv_rows(text: str, delimiter: str, quoted: bool) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    number = 1
    for row in reader:
        yield number, row
        number = reader.line_num + 1  # A quoted cell may run over several lines.
