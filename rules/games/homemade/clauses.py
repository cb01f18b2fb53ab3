"""A condition in the words of a edition, read: “10+”, “margin 3 or more”, “two 6s”."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.errors import Refusal
from rules.games.homemade.formulas import NAME

COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
MAX_JOINS = 8
ALL = "all"
FACES = ["ones", "twos", "threes", "fours", "fives", "sixes"]
ALIKE = {"doubles": "2", "triples": "3"}
MEASURE = re.compile(r"@?(total|successes|margin|natural|highest|lowest)\b(?: is)? ?(.*)")
SHOWING = re.compile(
    rf"({'|'.join([*COUNTS, ALL])}) (?:(?:die shows|dice show) (.+)|(\d+)'?s?|([a-z]+s))"
)
COMPARED = re.compile(r"(@[^<>=]+?) ?([<>=].*)")
# Each gives the lowest and highest that pass. An empty one is no limit.
RANGES = [
    (r"(?:>=|at least) ?(.+)", "{0}", ""),
    (r"(?:<=|at most) ?(.+)", "", "{0}"),
    (r"(?:>|over|above) ?(.+)", "({0})+1", ""),
    (r"(?:<|under|below) ?(.+)", "", "({0})-1"),
    (r"(.+?) ?(?:\+|or more|or higher|or over)", "{0}", ""),
    (r"(.+?) ?(?:-|or less|or lower|or under|or fewer)", "", "{0}"),
    (r"(.+) to (.+)", "{0}", "{1}"),
    (r"(-?\d+) ?- ?(-?\d+)", "{0}", "{1}"),
    (r"(?:==?|exactly)? ?(.+)", "{0}", "{0}"),
]
SYNONYMS = {
    r"equal to or (?:under|below|(?:less|lower) than)|(?:under|less than) or equal to": "<=",
    r"equal to or (?:over|above|(?:more|greater) than)|(?:over|greater than) or equal to": ">=",
    r"(?:more|greater|higher) than": ">",
    r"(?:less|lower|fewer) than": "<",
    r"equal to|equals": "=",
    r"nat ?(?=\d)": "natural ",
}
SIGNS = str.maketrans({"–": "-", "—": "-", "−": "-", "≥": ">=", "≤": "<=", "’": "'"})


class Clause(NamedTuple):
    measure: str
    low: str
    high: str
    of: str = "0"  # the face that is counted, or the value that is compared


@lru_cache(maxsize=1024)
def read(text: str) -> tuple[tuple[Clause, ...], ...]:
    text = " ".join(text.translate(SIGNS).lower().split())
    for words, meaning in SYNONYMS.items():
        text = re.sub(rf"(?<![\w@.])(?:{words})(?![^\W\d])", meaning, text)
    if text in ("", "otherwise", "else"):
        return ((),)
    if len(re.findall(r" (?:and|or) ", text)) > MAX_JOINS:
        raise Refusal(f"A condition can have {MAX_JOINS} of “and” and “or” at most.")
    either = re.split(
        r" or (?!(?:more|less|higher|lower|over|under|fewer)(?:$| and | or | succ))", text
    )
    return tuple(tuple(map(clause, each.split(" and "))) for each in either)


def clauses_in(text: str) -> list[Clause]:
    return [each for clauses in read(text) for each in clauses]


def clause(text: str) -> Clause:
    text = re.sub(r"^no (?=success)", "0 ", re.sub(r"^not (@.+)", r"\1 = 0", text))
    if text in ALIKE:
        return Clause("alike", ALIKE[text], "")
    if found := SHOWING.fullmatch(text):
        count, formula, digits, word = found.groups()
        face = formula or digits or str(FACES.index(word) + 1 if word in FACES else word)
        if count == ALL:
            return Clause("not showing", "", "0", face)
        return Clause("showing", str(COUNTS[count]), "", face)
    if found := MEASURE.fullmatch(text):
        return Clause(found[1].replace("successes", "total"), *bounds(found[2]))
    if found := COMPARED.fullmatch(text):
        return Clause("value", *bounds(found[2]), found[1])
    return Clause("total", *bounds(re.sub(r" success(?:es)?\b", "", text)))


def bounds(text: str) -> tuple[str, str]:
    for pattern, low, high in RANGES:
        if found := re.fullmatch(pattern, text):
            return low.format(*found.groups()), high.format(*found.groups())
    raise Refusal("A number is missing, as in “margin 3 or more”.")


@lru_cache(maxsize=1024)
def of_a_sheet(text: str) -> str:
    """Where nothing is rolled, a name by itself asks whether it is ticked, or above 0."""
    return re.sub(rf"(^| and | or )({NAME.pattern})(?=$| and | or (?:@|not ))", r"\1\2 > 0", text)
