"""Numbered lines of plain text, as a PDF gives them, made into cells."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from rules.dice.text import fold
from rules.random_tables.dice import names_dice
from rules.random_tables.grids import PastedLine
from rules.random_tables.ranges import NUMBERS, Range, follows, range_in, runs

NUMBER = (
    rf"[#\[(*_]*(?P<numbers>{NUMBERS})%?[*_]*(?P<mark>[.):\]](?!\d)[*_]*|\s+[-:=](?=\s)|(?=\s|$))"
)
LEADING = re.compile(rf"{NUMBER}\s*")
INNER = re.compile(rf"[,;]?\s(?<![-+] ){NUMBER}\s+")
BULLET = re.compile(r"^(?:[-*+>–—](?:\s+|$)|[•◦▪‣·●○]\s*)")
DASHED = re.compile(r"(\d{1,9}) [-–—] (?=\d+ (.))")
ONE_ROW = re.compile(r"(\d{1,9}) [-–—] (\d?)")
ON_A = re.compile(rf"^on an? ({NUMBERS})[,:]?\s+", re.IGNORECASE)
SHARE_FIRST = re.compile(r"([\d.]+ ?%)[\s:]+(.+)")
NUMBERS_LAST = re.compile(r"(.{1,200}?):? \(?(\d+(?:[-–]\d+)?|[\d.]+ ?%)\)?")
FULL_LINE = 24  # A shorter line did not run out of room.


class Item(NamedTuple):
    line: int
    numbers: Range | None
    mark: str  # What follows the number, such as a dot.
    text: str

    @property
    def as_line(self) -> PastedLine:
        return PastedLine(
            self.line, (str(self.numbers), self.text) if self.numbers else (self.text,)
        )


def item_of(number: int, text: str, after: int = 0) -> Item:
    found = LEADING.match(fold(text))
    numbers = range_in(found["numbers"], after) if found else None
    if not (found and numbers):
        return Item(number, None, "", text)
    return Item(number, numbers, found["mark"].strip("*_ "), text[found.end() :])


def items_of(lines: list[PastedLine]) -> list[Item]:
    items: list[Item] = []
    after = 0
    for line, is_one_row in zip(lines, over_next_row(lines), strict=True):
        dashed = DASHED.match(line.text)
        # Under “3 - Rope”, “4 - 20 silver” is not a range.
        is_amount = dashed and (
            is_one_row or (items and items[-1].mark == "-" and dashed[2].islower())
        )
        if dashed and is_amount and (numbers := range_in(dashed[1], after)):
            item = Item(line.number, numbers, "-", line.text[dashed.end() :])
        else:
            item = item_of(line.number, line.text, after)
        items.append(item)
        after = item.numbers.high if item.numbers else after
    return items


def over_next_row(lines: list[PastedLine]) -> list[bool]:
    """“4 - 6 Orcs” is not a range if it is over “5 - Tent”, nor then is “3 - 4 Rats” over it."""
    found, below = [], None
    for line in reversed(lines):
        row = ONE_ROW.match(line.text)
        found.append(bool(row and below == int(row[1]) + 1))
        below = int(row[1]) if row and (found[-1] or not row[2]) else None
    return found[::-1]


def numbered_lines(lines: list[PastedLine]) -> list[PastedLine]:
    """Nothing if the numbers are not those of rows, as in “3 goblins”."""
    lines = undressed(lines)
    start = first_row(items_of(lines))
    # A header may come again, at the top of the next page.
    again = {line.cells for line in lines[:start] if names_dice(line.text)}
    lines = [*lines[:start], *(line for line in lines[start:] if line.cells not in again)]
    items = items_of(lines)
    top, rows = lines[:start], unwrapped(entries_beside(items[start:]), lines[start:])
    if len(top) <= len(rows) + 1 and (split := down_columns(rows) or along_lines(rows)):
        return [*top, *(item.as_line for item in split)]
    if pairs := twice_numbered(rows):
        return [*top, *pairs]
    numbered = [item for item in rows if item.numbers]
    is_marked = 2 * sum(bool(item.mark) for item in numbered) > len(numbered)
    has_dice = any(names_dice(line.text) for line in top)
    if is_marked or has_dice or are_rolls(numbered):
        return [*top, *(item.as_line for item in rows)]
    return []


def are_rolls(items: list[Item]) -> bool:
    """Tells “3 Goblins” on a roll of 3, even after a gap, from “3 goblins” in a plain list."""
    ranges = [item.numbers for item in items if item.numbers]
    rise = len(ranges) > 1 and ranges[0].low == 1 and ranges == sorted(ranges)
    like_amounts = all(item.text[:1].islower() for item in items)
    return runs(ranges) or (rise and not like_amounts)


def undressed(lines: list[PastedLine]) -> list[PastedLine]:
    """Without bullets before the numbers, unless they show those to be words: “- 3 goblins”."""
    bare = [line._replace(cells=(ON_A.sub(r"\1: ", BULLET.sub("", line.text)),)) for line in lines]
    bare = [line for line in bare if line.text]
    has_dice = any(names_dice(line.text) for line in lines[:2])
    items = [item for item in items_of(bare) if item.numbers]
    are_plain = all(not each.mark and str(each.numbers).isdigit() for each in items)
    return (
        bare if runs((each.numbers for each in items), 1) and (has_dice or not are_plain) else lines
    )


def first_row(items: list[Item]) -> int:
    """A title may start with a number too: “20 Odd Finds”."""
    places = [n for n, item in enumerate(items) if item.numbers]
    ranges = [item.numbers for item in items if item.numbers]
    is_title = len(ranges) > 2 and ranges[1].low == 1 and ranges[0].low == ranges[-1].high > 1
    return places[is_title] if places else len(items)


def entries_beside(items: list[Item]) -> list[Item]:
    """A PDF may give the whole column of numbers, and then the column of entries."""
    half = len(items) // 2
    numbers, entries = items[:half], items[half:]
    if len(items) % 2 or half < 2 or any(item.text for item in numbers) or entries[0].numbers:
        return items
    return [item._replace(text=entry.text) for item, entry in zip(numbers, entries, strict=True)]


def unwrapped(items: list[Item], lines: list[PastedLine]) -> list[Item]:
    """With each line that only carries on an entry joined to it."""
    if len(items) != len(lines):
        return items
    ahead = Counter(item.numbers.low for item in items if item.numbers)
    rows: list[Item] = []
    for n, (item, line) in enumerate(zip(items, lines, strict=True)):
        ahead.subtract([item.numbers.low] if item.numbers else [])
        if rows and carries_on(rows[-1], item, lines[n - 1], ahead, is_last=not ahead.total()):
            glue = "" if re.search(r"\w-$", rows[-1].text[-2:]) or not rows[-1].text else " "
            rows[-1] = rows[-1]._replace(text=rows[-1].text + glue + line.text)
        else:
            rows.append(item)
    return rows


def carries_on(
    row: Item, item: Item, above: PastedLine, ahead: Counter[int], is_last: bool
) -> bool:
    """`ahead` counts the numbers that start later lines."""
    if not row.numbers:
        return False
    if not row.text:
        return bool(item.text)
    is_full = len(above.text) >= FULL_LINE
    if not item.numbers:
        return item.line == above.number + 1 and (is_full or item.text[:1].islower())
    is_cut = is_full and above.text[-1] not in ".!?" and not item.text[:2].istitle()
    if not (is_cut or item.mark != row.mark):
        return False
    if follows(row.numbers, item.numbers):
        is_odd = is_last and is_cut and row.text[0].isupper() and item.text[:1].islower()
        return bool(ahead[item.numbers.low]) or is_odd
    # Unless it is the next row after a gap, which the GM should hear of.
    has_next = any(ahead[row.numbers.high + step] for step in (1, 5, 45))
    return has_next or (is_last and is_cut)


def cut(item: Item, before: Range) -> tuple[Item, Item] | None:
    """In two, where the row that comes after `before` starts inside it."""
    for found in INNER.finditer(fold(item.text)):
        numbers = range_in(found["numbers"], after=before.high)
        if numbers and follows(before, numbers) and found["mark"].strip("*_ ") == item.mark:
            rest = item._replace(numbers=numbers, text=item.text[found.end() :])
            return item._replace(text=item.text[: found.start()]), rest
    return None


def down_columns(rows: list[Item]) -> list[Item]:
    """“1 Rain 3 Fog” over “2 Sun 4 Ice”. The last column may be short."""
    done: list[Item] = []
    column = rows
    while len(rows) > 1 and (last := column[-1].numbers):
        beside: list[Item] = []
        for n, item in enumerate(column):
            if not (halves := cut(item, last)):
                break
            column = [*column[:n], halves[0], *column[n + 1 :]]
            beside.append(halves[1])
            last = halves[1].numbers or last
        done += column
        if not beside:
            break
        column = beside
    # One number alone may be a coincidence: “1 Lose 3 coins” over “2 Rest”.
    return done if len(done) - len(rows) >= max(2, len(rows) - 2) else []


def along_lines(rows: list[Item]) -> list[Item]:
    """“1 Rain 2 Sun” over “3 Fog 4 Ice”, or a whole table on one line."""
    if not rows or any(
        a.numbers and b.numbers and follows(a.numbers, b.numbers) for a, b in pairwise(rows)
    ):
        return []
    done: list[Item] = []
    for item, following in zip(rows, [*rows[1:], None], strict=True):
        rest = item
        while rest.numbers and (halves := cut(rest, rest.numbers)):
            if following and halves[1].numbers == following.numbers:
                break
            first, rest = halves
            done.append(first)
        done.append(rest)
    is_whole = all(item.numbers for item in done) and runs((item.numbers for item in done), 1)
    return done if is_whole and len(done) - len(rows) >= 2 else []


def twice_numbered(rows: list[Item]) -> list[PastedLine]:
    """Two tables side by side: “1 Al 1 Cook” over “2 Bo 2 Smith”."""
    lines = []
    for item in rows:
        before = Range(0, item.numbers.low - 1) if item.numbers else None
        if not (before and (halves := cut(item, before))):
            return []
        lines.append(PastedLine(item.line, halves[0].as_line.cells + halves[1].as_line.cells))
    return lines if len(lines) > 2 else []


def numbers_apart(lines: list[PastedLine]) -> list[PastedLine]:
    """“50% Rain”, “Rain 50%” or “Rain (1-3)”, but not “Room 1” over “Room 2”."""
    found = [
        SHARE_FIRST.fullmatch(line.text) or NUMBERS_LAST.fullmatch(line.text) for line in lines
    ]
    if not any(re.search(r"\d ?%|\d[-–]\d", each[0]) for each in found if each):
        return []
    pairs = zip(lines, found, strict=True)
    return [line._replace(cells=each.groups()) if each else line for line, each in pairs]
