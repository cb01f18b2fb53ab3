"""A paste as lines of cells, from Markdown or from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise, zip_longest
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit

from rules.errors import Refusal

# Only blocks are parsed, so that each cell keeps its own Markdown.
MARKDOWN = MarkdownIt("js-default").disable(["inline", "code", "fence", "reference", "lheading"])
RULED = re.compile(r'[-\s|:=,;_"]*|```\w*|\^[\w-]+')  # An empty row, a rule, a fence, an anchor.
WIKI_LINK = re.compile(r"\[\[([^\[\]|\\\n]+)\|([^\[\]|\n]+)\]\]")  # Its bar ends no cell.
BREAK = re.compile(r"<br\s*/?>|&nbsp;", re.IGNORECASE)


class PastedLine(NamedTuple):
    number: int  # In the pasted text, for error messages.
    cells: tuple[str, ...]
    is_header: bool = False  # The paste itself says so.

    @property
    def text(self) -> str:
        return as_one(self.cells)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def as_one(cells: Iterable[str]) -> str:
    return ", ".join(filter(None, cells))


def unsplit(lines: list[PastedLine]) -> list[PastedLine]:
    """Each as one cell, without the marks that a spreadsheet leaves for its empty ones."""
    return [line._replace(cells=(line.text.rstrip(",;"),)) for line in lines]


def tidied(pasted: str) -> str:
    text = "\n".join(pasted.lstrip("\ufeff").replace("\0", "").replace("\xad", "").splitlines())
    return WIKI_LINK.sub(r"[[\1\\|\2]]", text) if re.search(r"(?m)^\|", text) else text


def grid(lines: Iterable[PastedLine]) -> list[PastedLine]:
    """With single spaces, and without empty rows and columns."""
    spaced = (
        line._replace(cells=tuple(" ".join(BREAK.sub(" ", cell).split()) for cell in line.cells))
        for line in lines
    )
    kept = [line for line in spaced if not RULED.fullmatch("".join(line.cells))]
    used = {column for line in kept for column, cell in enumerate(line.cells) if cell}
    return [
        line._replace(cells=tuple(cell for n, cell in enumerate(line.cells) if n in used))
        for line in kept
    ]


def transposed(lines: list[PastedLine]) -> list[PastedLine]:
    columns = zip_longest(*(line.cells for line in lines), fillvalue="")
    return [PastedLine(lines[0].number, cells) for cells in columns if any(cells)]


def delimited(text: str, delimiter: str) -> list[PastedLine]:
    try:
        return grid(csv_lines(text, delimiter, quoted=True))
    except csv.Error:  # The quotation marks are speech, as in: "Halt!" cries a guard.
        return grid(csv_lines(text, delimiter, quoted=False))


def csv_lines(text: str, delimiter: str, quoted: bool) -> Iterator[PastedLine]:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    number = 1
    for row in reader:
        yield PastedLine(number, tuple(row))
        number = reader.line_num + 1  # A quoted cell may run over several lines.


def spaced(text: str, gap: str) -> list[PastedLine]:
    lines = enumerate(text.split("\n"), start=1)
    return grid(PastedLine(number, tuple(re.split(gap, line.strip()))) for number, line in lines)


def markdown_tables(text: str) -> list[list[PastedLine]]:
    """Each table's lines, of which the first is its header, even if that is empty."""
    source = text.split("\n")
    tables: list[list[PastedLine]] = []
    for token, following in pairwise(MARKDOWN.parse(text)) if "|" in text else ():
        if token.type == "table_open":
            tables.append([])
        elif token.type == "tr_open" and token.map:
            tables[-1].append(PastedLine(token.map[0] + 1, (), is_header=not tables[-1]))
        elif token.type in ("th_open", "td_open"):
            line = tables[-1].pop()
            tables[-1].append(line._replace(cells=(*line.cells, following.content)))
    # Markdown takes a line of text right under a table for one more row.
    return [[line for line in table if "|" in source[line.number - 1]] for table in tables]


def check_widths(table: list[PastedLine], text: str) -> None:
    """Markdown drops the cells that its header has no room for."""
    source = text.split("\n")
    for line in table:
        cells = escapedSplit(source[line.number - 1].lstrip("> ").strip("| \t"))
        if len(cells) > len(line.cells):
            raise Refusal(
                f"Line {line.number} has more cells than the header. Write a | in an entry as \\|."
            )
