"""Finds each of the tables in a long paste, and names it by its heading."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rules.errors import Refusal
from rules.random_tables import grids, lists, prose
from rules.random_tables.dice import COMMON_SIDES, DICE, names_dice
from rules.random_tables.grids import PastedLine
from rules.random_tables.ranges import Range, range_in, runs

MAX_PASTE = 300_000
MAX_FOUND = 500
MAX_NAME = 80
HEADING = re.compile(r"(#+)\s+(.*)")
RESTARTS = (0, 1, 2, 3, 11, 111)  # The numbers that tables start on.
SHORT_ITEMS = re.compile(r"(?:[^,.]{1,25},){2,}[^,.]{1,25}")

Span = tuple[int, int]  # Of lines.


class Found(NamedTuple):
    name: str
    text: str


class Section(NamedTuple):
    titles: list[str]  # From the outermost heading to its own.
    text: str


def find_tables(text: str) -> list[Found]:
    """A paste of one table is kept whole, so that its lines keep their numbers."""
    if len(text) > MAX_PASTE:
        raise Refusal(f"Paste {MAX_PASTE:,} characters at most at a time.")
    found = [table for section in sections(text) for table in tables_of(section)]
    if len(found) > MAX_FOUND:
        raise Refusal(f"A paste can hold {MAX_FOUND} tables, and this has {len(found):,}.")
    if len(found) == 1 and is_most_of(found[0], text):
        return [Found(name_of(found[0].titles[-1:]), text)]
    return named(found) or [Found("", text)]


def is_most_of(table: Section, text: str) -> bool:
    """Whether all else is a title, and not a chapter's other paragraphs."""
    return len(re.findall(r"\S.*", text)) - len(re.findall(r"\S.*", table.text)) <= 3


def sections(text: str) -> Iterator[Section]:
    above: dict[int, str] = {}
    lines: list[str] = []
    for line in [*text.split("\n"), "# "]:
        if (heading := HEADING.fullmatch(line)) and "|" not in line and "\t" not in line:
            yield Section(list(above.values()), "\n".join(lines))
            level = len(heading[1])
            above = {n: title for n, title in above.items() if n < level} | {level: heading[2]}
            lines = []
        else:
            lines.append(line)


def tables_of(section: Section) -> Iterator[Section]:
    lines = section.text.split("\n")
    tables = grids.markdown_tables(section.text)
    headers = {part[0].number - 1: part for table in tables for part in parts_of(table)}
    spans = [(start, max(part[-1].number, start + 2)) for start, part in headers.items()]
    spans = spans or list(numbered_spans(lines))
    spans = sorted(spans + list_spans(lines, bool(section.titles), spans))
    spans = spans or bullet_spans(lines, section.titles)
    for (_, before), (start, end) in pairwise([(0, 0), *spans]):
        above = [line.strip() for line in lines[before:start] if line.strip()]
        own = above[-1:] if start in headers else title_over(lines[start:end])
        if section.titles and len(spans) == 1 and any(map(names_dice, own)):
            own = []
        elif start in headers and len(spans) > 1 and not any(map(is_title, own)):
            own = subject_of(headers[start])
        # Dice may be named in the heading, or in the sentence that leads up to the table.
        dice = [line for line in [*section.titles[-1:], *above[-1:]] if names_dice(line)]
        text = "\n".join([*(f"# {line.lstrip('# ')}\n" for line in dice[-1:]), *lines[start:end]])
        if tables or not (section.titles and is_procedure(text, section)):
            yield Section([*section.titles, *filter(is_title, own)], text)


def title_over(lines: list[str]) -> list[str]:
    """A plain list's first line is an entry, unless it is set apart."""
    is_numbered = any(prose.item_of(0, line.replace("\t", " ")).numbers for line in lines[1:3])
    return [lines[0].strip()] if is_numbered or is_list(lines, is_among_paragraphs=False) else []


def parts_of(table: list[PastedLine]) -> list[list[PastedLine]]:
    """Books stack several tables in one, each under a header with its own dice."""
    starts = [
        n
        for n, (line, below) in enumerate(pairwise(table))
        if n > 2 and re.fullmatch(rf"\W*{DICE}\W*", line.cell(0).lower())
        if (numbers := range_in(below.cell(0))) and numbers.low <= 2
    ]
    return [table[start:end] for start, end in pairwise([0, *starts, len(table)])]


def subject_of(table: list[PastedLine]) -> list[str]:
    """What its header calls the entries."""
    header, *_ = grids.grid(table) or table
    names = {cell for cell in header.cells[1:] if not names_dice(cell)}
    is_telling = names_dice(header.cell(0)) and len(names) == 1
    return [name for name in names if is_telling and not lists.COLUMN_NAME.fullmatch(name.lower())]


def is_procedure(text: str, section: Section) -> bool:
    """Numbered steps among paragraphs, with no dice named and a count that no die has."""
    steps = [line for line in text.split("\n") if re.match(r"\d+\. ", line)]
    has_dice = any(map(names_dice, text.split("\n")[:3]))
    is_alone = text.strip() == section.text.strip()
    return bool(steps) and not (has_dice or is_alone or len(steps) in (*COMMON_SIDES, 100))


def is_title(line: str) -> bool:
    is_row = (
        prose.item_of(0, line).numbers
        or prose.BULLET.match(line)
        or re.search(r"[\t|;]|,\d|^[>^]", line.strip())
    )
    return (
        len(line) <= 60 and not is_row and not line.endswith((".", ",")) and bool(name_of([line]))
    )


def numbered_spans(lines: list[str]) -> Iterator[Span]:
    """Each run of numbered rows, with its heading."""
    rows = [
        (n, numbers)
        for n, line in enumerate(lines)
        if (numbers := prose.item_of(n, re.sub(r"[\t|]|[,;](?!\d)", " ", line).strip()).numbers)
    ]
    starts = [
        n
        for place, (n, numbers) in enumerate(rows)
        if numbers.low in RESTARTS
        and runs((each for _, each in rows[place : place + 2]), 1)
        and (not place or starts_anew(rows[place - 1][1], numbers, lines[n - 1]))
    ]
    numbered = {n for n, _ in rows}
    tops = [top_of(lines, start) for start in starts]
    for (top, limit), start in zip(pairwise([*tops, len(lines)]), starts, strict=True):
        last = next((n for n in reversed(range(start, limit)) if n in numbered), start)
        yield top, next((n for n in range(last, limit) if not lines[n].strip()), limit)


def starts_anew(before: Range, numbers: Range, above: str) -> bool:
    if before.high < numbers.low <= before.high + 5:
        return numbers.low == 11 and "d66" in above.lower()
    return not above.strip() or is_above_rows(above)


def is_above_rows(line: str) -> bool:
    line = re.sub(r"[\t,;|]+", " ", line).strip()
    return names_dice(line) or (is_title(line) and not line[0].islower())


def top_of(lines: list[str], start: int) -> int:
    """Back from a table's first row, over its header and its title."""
    above = [n for n in range(max(0, start - 4), start) if lines[n].strip()][-2:]
    for n in reversed(above):
        if not is_above_rows(lines[n]):
            break
        start = n
    return start


def list_spans(lines: list[str], is_headed: bool, taken: list[Span]) -> list[Span]:
    """The plain lists among the paragraphs that are not in a table already."""
    used = {n for start, end in taken for n in range(start, end)}
    gaps = [-1, *(n for n, line in enumerate(lines) if not line.strip() or n in used), len(lines)]
    blocks = [(start + 1, end) for start, end in pairwise(gaps) if end > start + 1]
    if is_headed and len(blocks) == 1 and not taken:
        start, end = blocks[0]
        return blocks if end - start > 1 or SHORT_ITEMS.fullmatch(lines[start]) else []
    is_mixed = is_headed or bool(taken)
    headed = [(a, b) for a, b in blocks if b - a > 2 and is_list(lines[a:b], is_mixed)]
    return headed if is_mixed or len(headed) == len(blocks) else []


def bullet_spans(lines: list[str], titles: list[str]) -> list[Span]:
    """Under a heading that names dice, the bullets are a table, whatever else is there."""
    bullets = [n for n, line in enumerate(lines) if prose.BULLET.match(line)]
    is_table = len(bullets) > 1 and any(map(names_dice, titles[-1:]))
    return [(bullets[0], bullets[-1] + 1)] if is_table else []


def is_list(lines: list[str], is_among_paragraphs: bool) -> bool:
    """Among paragraphs, only dice tell a table from any other list."""
    if names_dice(lines[0]) or is_among_paragraphs:
        return names_dice(lines[0])
    is_bulleted = [bool(prose.BULLET.match(line)) for line in lines]
    return bool(lists.TITLE.fullmatch(lines[0].strip())) or is_bulleted[:2] == [False, True]


def name_of(titles: list[str]) -> str:
    def plain(title: str) -> str:
        if as_it_is := re.fullmatch(r"[#\s]*`(.+)`\s*", title):
            return as_it_is[1]
        title = re.sub(r"\[([^\[\]]*)\]\([^()]*\)|[*`]|\b_+|_+\b|\{#[^{}]*\}", r"\1", title)
        title = re.sub(rf"(?i)\((?:roll )?{DICE}\)|^\W*(?:roll )?{DICE}", "", title)
        return " ".join(title.split()).strip(" #:,;-")

    return ": ".join(filter(None, map(plain, titles)))[:MAX_NAME]


def named(tables: list[Section]) -> list[Found]:
    """Where a name is shared, the heading above is added, and failing that a number."""
    shared = Counter(name_of(table.titles[-1:]) for table in tables)
    seen: Counter[str] = Counter()
    found = []
    for titles, text in tables:
        name = name_of(titles[-1 if shared[name_of(titles[-1:])] == 1 else -2 :]) or "Table"
        seen[name] += 1
        found.append(
            Found(f"{name[: MAX_NAME - 4]} {seen[name]}" if seen[name] > 1 else name, text)
        )
    return found
