"""A game's formulas. Names are filled in, and the rest is the ordinary dice notation."""

import re
from collections.abc import Callable
from functools import lru_cache
from math import floor

from lark import Tree

from rules.dice import Formula, parse_notation
from rules.dice.syntax import read_syntax
from rules.dice.text import fold
from rules.dice.tree import Number
from rules.errors import Refusal

NAME = re.compile(r"@(\{[^{}]*\}|\w+(?:\.\w+)*)")
LookUp = Callable[[str], int]


def names_in(text: str) -> list[str]:
    return list(dict.fromkeys(name.strip("{}") for name in NAME.findall(text)))


def filled(text: str, look_up: LookUp) -> str:
    def digits(name: re.Match[str]) -> str:
        number = look_up(name[1].strip("{}"))
        return f"({number})" if number < 0 else str(number)

    return without_empty_dice(NAME.sub(digits, text) if "@" in text else text)


@lru_cache(maxsize=4096)
def without_empty_dice(text: str) -> str:
    """Dice with no sides, as with a die size of “none”, roll 0 wherever they stand."""
    for term in read_syntax(fold(text)).find_data("term"):
        if isinstance(sides := term.children[1], Tree):
            size = text[sides.meta.start_pos : sides.meta.end_pos]
            if not has_dice(size) and worked_out(size, int) < 1:
                start, end = term.meta.start_pos, term.meta.end_pos
                return without_empty_dice(f"{text[:start]}0{text[end:]}")
    return text


@lru_cache(maxsize=4096)
def neat(text: str) -> str:
    """For people to read: “2d6 + (-1) + 0” is “2d6 − 1”."""
    text = with_plain_dice(text)
    text = re.sub(r"\s*\+\s*\(-(\d+)\)(?=\s*(?:$|[-+)]))", r" − \1", text)
    return re.sub(r"\s*[-+]\s*0(?=\s*(?:$|[-+−)]))", "", text).replace(" - ", " − ") or "0"


def with_plain_dice(text: str) -> str:
    """“(1 + 2)d(max(4, 6))” is “3d6”."""
    parts = (
        part for term in read_syntax(fold(text)).find_data("term") for part in term.children[:2]
    )
    spans = [(part.meta.start_pos, part.meta.end_pos) for part in parts if isinstance(part, Tree)]
    for start, end in sorted(spans, reverse=True):
        if text[start] == "(" and not has_dice(text[start:end]):
            return with_plain_dice(f"{text[:start]}{worked_out(text[start:end], int)}{text[end:]}")
    return text


def with_total(text: str, total: int) -> str:
    return str(total) if text == str(total) else f"{neat(text)} = {total}"


@lru_cache(maxsize=4096)
def read(text: str, doubts_counts: bool = False) -> Formula:
    """For a formula whose names are filled in. `3d6<=@Skill` must roll when Skill is 6 too."""
    formula = parse_notation(text, doubts_counts=doubts_counts)
    if formula.goal:
        raise Refusal(f"Leave out “{formula.goal.kind}”: the outcomes say what the roll needs.")
    return formula


def said(text: str) -> str:
    """For a button. A count is put in words, or “2d6<7” would seem to be about the total."""
    formula = read(text)
    return formula.reading if formula.counts_successes else neat(text)


@lru_cache(maxsize=4096)
def has_dice(text: str) -> bool:
    return any(read_syntax(fold(text)).find_data("term"))


def worked_out(text: str, look_up: LookUp) -> int:
    tree = read(filled(text, look_up)).tree
    if not isinstance(tree, Number):
        raise Refusal("No dice can be rolled here.")
    return floor(tree.value)


@lru_cache(maxsize=4096)
def with_pool(text: str, more: int = 0, drop: int = 0) -> tuple[str, bool]:
    """The formula with its first dice changed, and whether that leaves none to roll.

    `more` dice are added. So are `drop` more, of which as many of the lowest are then dropped or,
    if it is negative, the highest.
    """
    terms = read_syntax(fold(text)).find_data("term")
    if (term := min(terms, key=lambda each: each.meta.start_pos, default=None)) is None:
        return text, False
    count, sides, *_ = term.children
    start = term.meta.start_pos
    count_end = count.meta.end_pos if isinstance(count, Tree) else start
    sides_end = sides.meta.end_pos if isinstance(sides, Tree) else sides.end_pos
    how_many = text[start:count_end] or "1"
    if has_dice(how_many):
        return text, False
    size = max(0, worked_out(how_many, int) + more)
    dice = f"{size + abs(drop)}{text[count_end:sides_end].strip()}"
    dropped = f"d{'l' if drop > 0 else 'h'}{abs(drop)}" if drop else ""
    return f"{text[:start]}{dice}{dropped}{text[sides_end:]}", size == 0
