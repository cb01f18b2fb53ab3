"""A page of a bestiary, cut into its monsters. It goes by the look of the lines, in any game."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from rules.errors import Refusal
from rules.fields import CONTROLS
from rules.items import DIE
from rules.names import listed

MAX_CHARACTERS, MAX_LINES = 200_000, 6000
LONGEST = 400  # of a line of stats
Test = Callable[[str], bool]  # of one entry, such as “4 HP”

FRONT_MATTER = re.compile(r"---\n(?:\w+:.*\n)+---$", re.M)
MARKS = re.compile(r"(?:> ?)*(?:(?P<heading>#+) ?|(?P<bullet>[-*+•]|\d{1,2}[.)]) )?")
LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
EMPHASIS = re.compile(r"[*`]|(?<!\w)_{1,3}|_{1,3}(?!\w)")
BOLD, ITALIC = re.compile(r"\*\*[^*]+\*\*"), re.compile(r"[*_][^*_]+[*_]")
NUMBER = r"[-+−]?\d*d?\d+(?:[-+]\d+)?"
FIGURE = re.compile(
    rf"(?:{NUMBER} ?[a-z]+(?: [a-z]+)?|[a-z]+(?: [a-z]+)?:? {NUMBER})(?: ?[(\[].*[)\]])?", re.I
)
NAME_FIRST = re.compile(r"(?P<name>[^\d.:,|]{2,60}?)(?:[:.,]| [-–—|]) (?P<stats>.+)")
# How a line of stats may end when a column cuts it, and how the next one then starts.
CUTS = [
    (re.compile(end), re.compile(start))
    for end, start in [
        (r"(?:,|, \d+| or)$", ""),
        (r"\([^()]*$", r"[^(]*\)"),
        (r"(?:,| or) [A-Za-z'’ -]+$", r"[a-z'’ -]*\("),
        (r"\w$", r"\((?:[\dd+]+\)|[^()]*\),)"),
        (r", [A-Za-z]+$", r"\d+(?:,|$)"),
        (r"\)$", "or "),
    ]
]
# Stats with only spaces between them, as a PDF gives: “HP 4 STR 8” or “4 HP 8 STR”.
RUNS = [re.compile(each, re.I) for each in (r"[a-z]+:? \d{1,4}\b", r"\d{1,4} ?[a-z]{2,}\b")]


@dataclass(frozen=True)
class Line:
    text: str  # without its Markdown
    heading: int = 0  # its level
    bullet: str = ""
    opens: bool = False  # a paragraph
    is_aside: bool = False  # in italics, or between lines of “:::”
    is_stats: bool = False

    @property
    def as_note(self) -> str:
        return f"{self.bullet} {self.text}".strip()

    @property
    def could_be_name(self) -> bool:
        is_short = len(self.text.split()) <= 6 and not re.search(r"[.!?,;]$|:.", self.text)
        is_other = self.is_stats or self.bullet or self.is_aside
        return bool(self.heading) or (is_short and not is_other)


@dataclass(frozen=True)
class Block:
    name: str
    lines: Sequence[Line]

    @property
    def has_stats(self) -> bool:
        return any(each.is_stats for each in self.lines)


def blocks(text: str, is_stat: Test, is_health: Test) -> list[Block]:
    """Whatever comes before the first monster, but for headings, is a block with no stats."""
    lines = [
        each for line in unwrapped(lines_of(text)) for each in marked(line, is_stat, is_health)
    ]
    starts = sorted(set(starts_in(lines, is_health)))
    levels = {lines[n].heading for n in starts} - {0}
    # A heading like the monsters' own is one of them, even if it has no stats.
    cuts = {0, *starts, *(n for n, line in enumerate(lines) if line.heading in levels), len(lines)}
    found: list[Block] = []
    for start, end in pairwise(sorted(cuts)):
        first, *rest = own = lines[start:end]
        if first.is_stats:
            found.append(Block(f"Unnamed foe {len(found) + 1}", own))
        elif start in starts or first.heading in levels or not all(e.heading for e in own):
            found.append(Block(first.text.rstrip(":")[:60], rest))
    return found


def lines_of(text: str) -> Iterator[Line]:
    if len(text) > MAX_CHARACTERS or len(text.splitlines()) > MAX_LINES:
        raise Refusal(f"Paste up to {MAX_CHARACTERS:,} characters and {MAX_LINES:,} lines at once.")
    text = unicodedata.normalize("NFC", "\n".join(text.replace("\ufeff", "").splitlines()))
    opens, is_boxed = True, False
    for raw in FRONT_MATTER.sub("\n", CONTROLS.sub("", text)).split("\n"):
        spaced = " ".join(raw.strip().replace("\t", " | ").split())
        marks = MARKS.match(spaced)
        assert marks
        words = EMPHASIS.sub("", LINK.sub(r"\1", spaced[marks.end() :])).strip(" |")
        if words.startswith(":::"):
            is_boxed = words != ":::"
        elif re.search(r"\w", words):
            is_aside = is_boxed or bool(ITALIC.fullmatch(spaced))
            opens = opens or bool(BOLD.fullmatch(spaced))
            yield Line(words, len(marks["heading"] or ""), marks["bullet"] or "", opens, is_aside)
        opens = not re.search(r"\w", words)


def unwrapped(lines: Iterator[Line]) -> list[Line]:
    whole: list[Line] = []
    for line in lines:
        goes_on = whole and not (line.opens or line.heading or line.bullet)
        if goes_on and is_cut(whole[-1].text, line.text):
            whole[-1] = replace(whole[-1], text=f"{whole[-1].text} {line.text}")
        else:
            whole.append(line)
    return whole


def is_cut(stats: str, following: str) -> bool:
    """Whether a line of stats goes on in the next, as in a book's narrow column."""
    fits = (end.search(stats[-80:]) and start.match(following) for end, start in CUTS)
    return any(fits) and figures_in(stats) > 0


def marked(line: Line, is_stat: Test, is_health: Test) -> list[Line]:
    """A line of stats is marked as one, and parted from a name at its start."""
    named = NAME_FIRST.fullmatch(line.text)
    if named and is_whole(named["stats"], is_health):
        name = Line(named["name"], line.heading, opens=True)
        return [name, Line(named["stats"], is_stats=True)]
    count = 0 if line.heading else figures_in(line.text)
    return [
        replace(line, is_stats=count > 1 or (count == 1 and is_stat(parts_of(line.text)[0][0])))
    ]


def is_whole(stats: str, is_health: Test) -> bool:
    """Whether it is a monster's stats, and not just what follows “Attacks:” or “Poison:”."""
    entries = parts_of(stats)[0]
    numbers = [each for each in entries if FIGURE.fullmatch(each) and not DIE.search(each)]
    return figures_in(stats) > 1 and (len(numbers) > 2 or any(map(is_health, entries)))


def figures_in(text: str) -> int:
    """How many of its entries are a name and a number, if the first is."""
    shaped = [bool(FIGURE.fullmatch(each)) for each in parts_of(text)[0]]
    return sum(shaped) if shaped and shaped[0] else 0


def parts_of(text: str) -> tuple[list[str], str]:
    """A line's entries, and any sentences after them."""
    stats, *prose = re.split(r"\.(?: (?![^(]{0,80}\))|$)", text, maxsplit=1)
    if len(stats) > LONGEST:
        return [], text
    entries = listed(re.sub(r"[;|•·](?![^(]*\))", ",", stats))
    return [each for entry in entries for each in unrun(entry)], "".join(prose)


def unrun(entry: str) -> list[str]:
    for pair in RUNS:
        found, rest = [], entry
        while first := pair.match(rest):
            found.append(first[0])
            rest = rest[first.end() :].strip()
        if len(found) > 1:
            return [*found, rest] if rest else found
    return [entry]


def starts_in(lines: Sequence[Line], is_health: Test) -> Iterator[int]:
    """Where each monster starts: at its name or, if it has none, at its stats."""
    after, has_health = 0, False
    for n, line in enumerate(lines):
        if line.is_stats:
            gives_health = any(map(is_health, parts_of(line.text)[0]))
            name = name_among(lines[after:n])
            if name is not None or not after or (gives_health and has_health):
                yield n if name is None else after + name
                has_health = False
            after, has_health = n + 1, has_health or gives_health


def name_among(lines: Sequence[Line]) -> int | None:
    """Of the lines just above some stats: the one that opens their paragraph, or the nearest."""
    if not (names := [n for n, line in enumerate(lines) if line.could_be_name]):
        return None
    nearest = names[-1]
    while not (lines[nearest].opens or lines[nearest].heading) and nearest - 1 in names:
        nearest -= 1
    return nearest if lines[nearest].opens or lines[nearest].heading else names[-1]
