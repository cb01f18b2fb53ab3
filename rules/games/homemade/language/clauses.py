"""The words of a condition, cut into clauses: “10+”, “margin 3 or more”, “two 6s”."""

import re
from typing import NamedTuple

from rules.errors import Refusal

NAME = re.compile(r"@(\{[^{}]*\}|\w+(?:\.\w+)*)")
COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
MAX_JOINS = 12
ALL = "all"
FACES = ["ones", "twos", "threes", "fours", "fives", "sixes"]
ALIKE = {"doubles": "2", "triples": "3"}
MEASURE = re.compile(r"@?(total|successes|margin|natural|highest|lowest)\b(?: is)? ?(.*)")
SHOWING = re.compile(
    rf"({'|'.join([*COUNTS, ALL])}) (?:(?:die shows|dice show) (.+)|(\d+)'?s?|([a-z]+s))"
)
COMPARED = re.compile(
    r"((?>count\([^()]*\)|[^<>=])+?) ?"
    r"([<>=].*|(?<= )(?:over|under|above|below|at least|at most) .+)"
)
RANGES = [
    r"(?:>=|at least) ?(?P<low>.+)",
    r"(?:<=|at most) ?(?P<high>.+)",
    r"(?P<strict>>|over|above) ?(?P<low>.+)",
    r"(?P<strict><|under|below) ?(?P<high>.+)",
    r"(?P<low>.+?) ?(?:\+|or more|or higher|or over)",
    r"(?P<high>.+?) ?(?:-|or less|or lower|or under|or fewer)",
    r"(?P<low>.+) to (?P<high>.+)",
    r"(?P<low>-?\d+) ?- ?(?P<high>-?\d+)",
    r"(?:==?|exactly)? ?(?=(?P<low>.+))(?P<high>.+)",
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


class Ends(NamedTuple):
    """Formulas for the lowest and highest that pass. An empty one is no limit."""

    low: str = ""
    high: str = ""
    strict: str = ""  # the word that says that the end itself does not pass


class Clause(NamedTuple):
    measure: str  # of the roll. Or "value" for a formula, or "name" for one that stands alone
    ends: Ends
    of: str = ""  # the face that is counted, or that formula
    is_denied: bool = False


def clauses_in(text: str) -> list[list[Clause]]:
    """Any one of these lists will do, if all of its clauses are met."""
    text = tidy(text)
    if text in ("", "otherwise", "else"):
        return [[]]
    if len(re.findall(r" (?:and|or) ", text)) > MAX_JOINS:
        raise Refusal(f"A condition can have {MAX_JOINS} of “and” and “or” at most.")
    either = re.split(
        r" or (?!(?:more|less|higher|lower|over|under|fewer)(?:$|\)| and | or | succ))", text
    )
    return [list(map(clause, each.split(" and "))) for each in either]


def tidy(text: str) -> str:
    text = " ".join(text.translate(SIGNS).lower().split())
    for words, meaning in SYNONYMS.items():
        text = re.sub(rf"(?<![\w@.])(?:{words})(?![^\W\d])", meaning, text)
    return text


def clause(text: str) -> Clause:
    if text.startswith("not "):
        text = text.removeprefix("not ")
        if text.startswith("@") and not COMPARED.fullmatch(text):
            return Clause("value", Ends("0", "0"), text)
        return clause(text)._replace(is_denied=True)
    if text in ALIKE:
        return Clause("alike", Ends(ALIKE[text]))
    if found := SHOWING.fullmatch(text):
        count, formula, digits, word = found.groups()
        face = formula or digits or str(FACES.index(word) + 1 if word in FACES else word)
        if count == ALL:
            return Clause("not showing", Ends(high="0"), face)
        return Clause("showing", Ends(str(COUNTS[count])), face)
    if (found := COMPARED.fullmatch(text)) and is_formula(found[1]):
        return Clause("value", ends_in(found[2]), found[1])
    if found := MEASURE.fullmatch(text):
        return Clause(found[1].replace("successes", "total"), ends_in(found[2]))
    if NAME.fullmatch(text):
        return Clause("name", Ends("1"), text)
    text = re.sub(r"^no (?=success)", "0 ", text)
    return Clause("total", ends_in(re.sub(r" success(?:es)?\b", "", text)))


def is_formula(text: str) -> bool:
    measure = MEASURE.fullmatch(text)
    return "@" in text and not (measure and not measure[2])


def ends_in(text: str) -> Ends:
    for pattern in RANGES:
        if found := re.fullmatch(pattern, text):
            return Ends(**found.groupdict())
    raise Refusal("A number is missing, as in “margin 3 or more”.")
