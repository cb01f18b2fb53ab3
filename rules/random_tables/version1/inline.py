"""Inline rolls such as [[d66]], spelled so that they keep the meaning they had."""

import re
from contextlib import suppress

from rules.chat import INLINE
from rules.dice import FormulaError, parse, parse_notation
from rules.dice.text import fold

MODIFIERS = (
    r"(?:kh|kl|dh|dl|df|ro|rr|xo|cs|cf|!p|s[ad]?+(?![ads])"
    r"|(?:min|max)(?=\s*[\d(@])|[kdrxf!<>=≤≥%\d])++"
)
# A word runs on through a hyphen, as in "x-ray", but not through other punctuation.
WORD_END = r"(?![\w'’])(?!-(?!floor|ceil|round|abs|min\(|max\()[a-z]{2})"
STILL_FORMULA = re.compile(
    rf"""
      [-+*/^)\[\]{{}},@<>=≤≥]
    | \( (?=[-+\s(]* (?:[\d@]|d[\d%]))     # (1+2), but not (a remark)
    | \d*[.d]\d                            # 1.5 and 1d4, whose sign was forgotten
    | (?:{MODIFIERS})? (?:vs|under) (?![^\W\d]) (?!-[a-z]{{2}})
    | {MODIFIERS} {WORD_END}
    """,
    re.VERBOSE,
)
# In "2d6 3 goblins" the number opens the comment; in "4d6 kh 3 stats" it does not.
COUNTED_NOUN = re.compile(r"\d+\s+(?!vs|under)[^\W\d]{2}")
# Labels and braced names are matched only to step over any spaces and # inside them.
BREAK = re.compile(r"\[[^\[\]]*\]|@\{[^{}]*\}|(?P<hash>#)|(?P<space>\s+)")
UNFINISHED = re.compile(r"(?:[-+*/({,<>=≤≥]|(?<![a-z@_])(?:vs\.?|under|floor|ceil|round|abs))$")
COMMAND = re.compile(r"\s*/\s*r(?:oll)?(?![^\W\d])")


def upgraded(text: str) -> str:
    return INLINE.sub(lambda inline: f"[[{upgraded_roll(inline[1])}]]", text)


def upgraded_roll(text: str) -> str:
    command = COMMAND.match(fold(text))
    roll = text[command.end() :] if command else text
    start, end = formula_span(fold(roll))
    formula, comment = fold(roll[start:end]), roll[end:].strip().lstrip("#").lstrip()
    try:
        meant = parse_notation(formula)
    except FormulaError:
        return text
    with suppress(FormulaError):
        if not (meant.least_dice or command) or parse(roll).reading == meant.reading:
            return text
    formula = re.sub(r"d\s*(6{2,6})(?!\d)", r"d(\1)", formula)
    if "explode" in meant.reading:
        formula = re.sub(r"x(\d+)\s*(?![\d<>=])", r"x=\1", formula)
    formula = f"/r {formula}" if command else formula
    return f"{formula} # {comment}" if comment else formula


def formula_span(folded: str) -> tuple[int, int]:
    """Where the formula is, without the spaces around it. Whatever follows is the comment."""
    start = len(folded) - len(folded.lstrip())
    for gap in BREAK.finditer(folded, start):
        if gap["hash"] or (gap["space"] and ends_formula(folded, gap.start(), gap.end())):
            return start, gap.start()
    return start, len(folded)


def ends_formula(folded: str, before: int, after: int) -> bool:
    if folded[after : after + 1] in ("", "#"):
        return True
    if UNFINISHED.search(folded, max(before - 5, 0), before):
        return False
    if COUNTED_NOUN.match(folded, after) and folded[before - 1].isdigit():
        return True
    return not STILL_FORMULA.match(folded, after)
