"""A comment with no # must not swallow what was meant as part of the roll."""

import re

from rules.dice.errors import FormulaError
from rules.dice.syntax import phrase
from rules.dice.text import fold

# In the advice, {roll} comes before the comment, {dice} are its first dice, and
# {0} is what was found in it.
SUSPECTS = {
    r"^times\s+\d*d\d": "To repeat it, put {roll}# first. To multiply it, put {roll}* first.",
    r"(?<![\w'’])(?<!\w-)(?:\d*d(?:\d+\b|\d+[a-z!]\w*|%)|\d+(?:[wкд]\d+|df\b))(?:[-+]\d+\b)*": (
        "To add those dice, type {roll} + {0}. For two rolls, type {roll}, {0}."
    ),
    r"(?:\+|(?<!\w)-|(?<=[a-z]{2})-(?=\d+$)|\b(?:plus|minus)\b)\s*(?:\d+|@\w+)": (
        "To count it, type {roll} {0} and then the words."
    ),
    r"^(?:add|subtract) \d+$": "To count it, use + or -.",
    r"(?:\*|\s/|(?<![a-z\d])x|\btimes|\bdivided by)\s*\d+\b|^(?:twice|halved|doubled)$": (
        "To multiply or divide, type ({roll})*2 or ({roll})/2. To roll twice, type 2#{roll}."
    ),
    r"(?:\bvs\.?|\bunder|[<>≤≥]=?)\s*\d+$": "For a target, put “vs” or “under” before the words.",
    r"(?<!\w)(?:t|tn)(\d+)\b": "To count dice of {1} or more, type {dice}>={1}.",
    r"\b(?:hits?|success(?:es)?) on (?:an? )?(\d+)\+": "To count them, type {dice}>={1}.",
    r"\b(\d+)[- ]?again\b": "To explode on {1} or more, type {dice}!>={1}.",
    r"(?<!\w)i?e(\d+)\b|^(?:i?e$|explod(?:e|es|ing)(?=$| on| dice| \d| sixes| tens))": (
        "To explode, type {dice}! or, for just once, {dice}xo."
    ),
    r"(?<!\w)(?:ir|ro|rr)\d+\b|\bre-?roll(?:ing)?\s+(?:any |all )?(?:\d+|ones|twos)": (
        "To reroll 1s, type {dice}ro1 for once, or {dice}rr1 until none are left."
    ),
    r"^(?:mi|ma|ra|km|b|p)\d+\b|(?<!\w)[kd][hl]\d*\b": (
        "Modifiers go right after the dice, as in 4d6kh3, 2d6min2 or 2d6max5."
    ),
    r"^dis\b|\b(?:adv|disadv|dis$|(?:with|at|w/|have|has) (?:dis)?advantage(?! of))\b"
    r"|(?<!\ban )(?<!the )(?<!take )(?<!gain )(?<!create )\b(?:dis)?advantage\)?$": (
        "Put it before the words, as in {roll} {0}."
    ),
    r"\b(?:keep|drop)\w* (?:the )?(?:\w+ )?(?:high|low)est\b|^and (?:the )?(?:high|low)est\b"
    r"|^\(?(?!take the \w+ (?:ground|road|path|route|shot|seat)\b)"
    r"(?:keep|drop|take) (?:the )?(?:(?:high|low)(?:est|er)|best|worst)\b"
    r"|^(?:highest|lowest|best|worst|top) \d\b"
    r"|^(?:\w+ )?(?:highest|lowest|middle)(?: \d+| dropped| die| dice)?$"
    r"|^(?:keep|drop) \d+\b(?! (?!stats)\w+s\b)": (
        "To keep or drop dice, put kh, kl, dh or dl and a number right after them, as in 4d6dl1."
    ),
}


def check_remark(roll: str, remark: str, start: int) -> None:
    folded = fold(remark)
    for suspect, advice in SUSPECTS.items():
        if found := re.search(suspect, folded):
            dice = next(iter(re.findall(r"\d*d\d+", fold(roll))), "2d6")
            spelling = advice.format(found[0], *found.groups(), roll=roll, dice=dice)
            raise swallowed(found[0], spelling, roll, remark, start + found.start())


def swallowed(part: str, spelling: str, roll: str, remark: str, start: int) -> FormulaError:
    return FormulaError(
        f"“{part}” would be lost in the comment. {spelling} "
        f"Type {roll} # {remark} if it is only a comment.",
        start,
        start + len(part),
    )


def is_label(remark: str) -> bool:
    """Whether the words would have been a label, had the sum gone on."""
    return bool(re.compile(phrase("KIND")).match(f" {fold(remark)} + d6", 1))
