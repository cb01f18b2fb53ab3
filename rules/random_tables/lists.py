"""The layout with no numbers: an entry on each line, or all of them on one."""

import re

from rules.dice.text import fold
from rules.errors import Refusal
from rules.random_tables.dice import dice_in, names_dice, spread_of
from rules.random_tables.grids import PastedLine, transposed
from rules.random_tables.layouts import Body, Entry
from rules.random_tables.prose import BULLET

TITLE = re.compile(r"#+\s.*|.*:|\*\*[^*]+\*\*")
COLUMN_NAME = re.compile(r"\W*(?:results?|entry|description|name|roll|text)\W*")
BETWEEN_ENTRIES = r"{}(?![^\[(]{{0,200}}[\])])(?!\d{{3}}\b)"  # but not in brackets, or in 1,000


def count_headings(lines: list[PastedLine], text: str) -> int:
    """How many of the first lines are set apart from the entries."""
    if (header := next((n for n, line in enumerate(lines) if line.is_header), None)) is not None:
        return header + 1
    count = 0
    while count < min(3, len(lines) - 1) and is_heading(lines[count:], text):
        count += 1
    # Whatever is above the dice is a title.
    return max(count, 2 * (len(lines) > 2 and is_dice_heading(lines[1:]) and fits(lines[1:])))


def is_heading(lines: list[PastedLine], text: str) -> bool:
    first, *rest = lines
    between = text.split("\n")[first.number : rest[0].number - 1]
    rest_is_tight = len(rest) > 1 and rest[-1].number - rest[0].number == len(rest) - 1
    is_title = all(TITLE.fullmatch(cell) for cell in first.cells if cell)
    return bool(
        (is_title and not (first.text[0] == "*" and TITLE.fullmatch(rest[-1].text)))
        or any(COLUMN_NAME.fullmatch(fold(cell)) for cell in first.cells)
        or all(COLUMN_NAME.fullmatch(fold(cell)) for cell in first.text.split(", "))
        or (first.text.endswith(" Table") and not rest[0].text.endswith(" Table"))
        or (not BULLET.match(first.text) and all(BULLET.match(line.text) for line in rest))
        or (re.search("--|==", "".join(between)) and rest_is_tight)
        or is_dice_heading(lines)
    )


def is_dice_heading(lines: list[PastedLine]) -> bool:
    """Not “1d6 Goblins” above “2d4 Wolves”, nor “Dagger (d4)” above “Sword (d8)”."""
    first, *rest = lines
    if not dice_in(first.text) or BULLET.match(first.text):
        return False
    is_alone = not any(dice_in(line.text) for line in rest)
    is_bare = bool(re.match(r"\W*(?:[dwк][\d%]|roll)", fold(first.text)))
    if names_dice(first.text):
        return is_bare or is_alone or fits(lines)
    return is_alone and len(rest) > 3 and first.text[0].isdigit() and fits(lines)


def fits(lines: list[PastedLine]) -> bool:
    return len(spread_of(dice_in(lines[0].text) or "0").totals) == len(lines) - 1


def listed(header: PastedLine, lines: list[PastedLine], dice: str | None) -> Body:
    """The entries, which are given their numbers once the dice are known."""
    if title := next((line for line in lines if re.match(r"#+\s", line.text)), None):
        raise Refusal(f"Line {title.number} is a heading, in the middle of the entries.")
    lines = [without_bullet(line) for line in lines]
    cells = [
        PastedLine(lines[0].number, (cell,))
        for column in transposed(lines)
        for cell in column.cells
        if cell
    ]
    if len(lines) == 1:
        lines = cells if len(cells) > 1 else in_one_line(lines[0])
    elif dice and len(cells) == len(spread_of(dice).totals):
        lines = cells  # A long list, printed in columns.
    names = header.cells if lines is not cells else ()
    return Body([Entry(line.number, None, line.cells, names) for line in lines])


def without_bullet(line: PastedLine) -> PastedLine:
    first, *rest = line.cells
    if not (bullet := BULLET.match(first)):
        return line
    return line._replace(cells=(*filter(None, [first[bullet.end() :]]), *rest))


def in_one_line(line: PastedLine) -> list[PastedLine]:
    """“Rain, Sun, Hail” is three entries, since nobody rolls on a table of one."""
    for mark in ";,":
        entries = [each.strip() for each in re.split(BETWEEN_ENTRIES.format(mark), line.text)]
        if len(entries) > 1:
            return [PastedLine(line.number, (entry,)) for entry in entries if entry]
    return [line]
