"""From what a player typed, or a game file holds, to formulas that are ready to roll."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, NamedTuple

from lark import ParseTree
from lark.exceptions import VisitError

from rules.dice.errors import FormulaError
from rules.dice.habits import LineInterpreter
from rules.dice.in_words import read_aloud
from rules.dice.limits import MAX_LENGTH
from rules.dice.syntax import read_syntax
from rules.dice.text import fold
from rules.dice.transformer import Interpreter, Numbers
from rules.dice.tree import Dialect, Formula, RollLine

OPENS_WITH_DICE = re.compile(r"[-+\s({\[]*+(?:\d++d[\d%]|d\d++(?![a-z]))")
# All up to a comment's #, which is not one in a label or a name, or the one in 6#4d6.
ROLLS = re.compile(
    r"(?:\[[^\[\]]*\]|@\{[^{}]*\}"
    r"|(?:^|[,;])\s*+\d++\s*+#(?=[\s({]*+\d*+[dwкд][\d%f])|[^#])*+"
)
MAY_HAVE_DICE = re.compile(r"(?<![a-z])[dwкд]\s*[\d%f(@\[]")  # Spares most talk a parse.
PURPOSE = re.compile(r"(?:to|for)\s")


class NeedsSheet(Exception):
    pass


def parse_notation(text: str, dialect: Dialect = "roll20", doubts_counts: bool = True) -> Formula:
    """Notation alone, with no words or comment.

    With `doubts_counts`, a count that every face meets, or none, is taken for a slip.
    """
    check_length(text)
    interpreter = Interpreter(text, dialect, dict, doubts_counts)
    tree, goal = interpreted(read_syntax(fold(text)), interpreter)
    return Formula(text.strip(), "", read_aloud(tree, goal), tree, goal, interpreter.least_dice)


def parse(text: str, dialect: Dialect = "roll20", numbers: Numbers = dict) -> Formula:
    """For where only one roll makes sense."""
    formula, *others = parse_line(text, dialect, numbers).formulas
    if others:
        raise FormulaError("Only one roll can go here.", 0, len(text))
    return formula


def parse_line(
    text: str, dialect: Dialect = "roll20", numbers: Numbers = dict, offset: int = 0
) -> RollLine:
    """`offset` is where the text starts in a longer one, into which errors then point."""
    start, end = rolls_span(text)
    typed = text[start:end]
    try:
        check_length(text[start:])
        rolls = remembered(typed, dialect) or rolls_in(typed, dialect, cache(numbers))
    except FormulaError as error:
        raise error.shifted(offset + start) from None
    formulas = [replace(each, offset=offset + start) for written in rolls for each in written]
    comment = text[end:].strip().lstrip("#＃").lstrip()
    if len(rolls) == 1:  # Its words are about the whole line.
        remark = formulas[0].comment
        comment = " # ".join(filter(None, [remark, comment]))
        typed = typed.removesuffix(remark).rstrip()
        formulas = [replace(each, comment="" if formulas[1:] else comment) for each in formulas]
    return RollLine(typed, comment, tuple(formulas))


def check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        message = f"A roll can be {MAX_LENGTH} characters long at most."
        raise FormulaError(message, MAX_LENGTH, len(text))


def rolls_span(text: str) -> tuple[int, int]:
    """Where the rolls are, without the spaces around them. Whatever follows is a # comment."""
    found = ROLLS.match(fold(text))
    rolls = found[0].rstrip() if found else ""
    return len(rolls) - len(rolls.lstrip()), len(rolls)


@lru_cache(maxsize=1024)
def remembered(typed: str, dialect: Dialect) -> list[list[Formula]] | None:
    """Tables roll the same few formulas all evening. None for one that depends on a sheet."""

    def no_sheet() -> Mapping[str, int]:
        raise NeedsSheet

    with suppress(NeedsSheet):
        return rolls_in(typed, dialect, no_sheet)
    return None


def rolls_in(typed: str, dialect: Dialect, numbers: Numbers) -> list[list[Formula]]:
    """For each roll that is written, its repeats."""
    syntax = read_syntax(fold(typed), "line")
    return list(interpreted(syntax, LineInterpreter(typed, dialect, numbers)))


def interpreted(syntax: ParseTree, interpreter: Interpreter) -> Any:
    try:
        return interpreter.transform(syntax)
    except VisitError as error:
        raise error.orig_exc from None


class Shape(NamedTuple):
    """What can be told of a line with no sheet to hand."""

    has_dice: bool = False
    is_talk: bool = False  # Its one roll is followed by words that don't say what it is for.
    is_sum: bool = False  # It has no words at all.


def is_bare_roll(text: str) -> bool:
    """Whether a line with no command is a roll: “2d6 to climb” is, and “2d6 goblins” is talk."""
    shape = shape_of(text) if MAY_HAVE_DICE.search(fold(text)) else Shape()
    return shape.has_dice and not shape.is_talk


def is_inline_roll(text: str) -> bool:
    """Whether text in double brackets is meant as a roll, even a faulty one such as 2d6+.

    Sums count, but not a number with words after it: "3 Musketeers" is a name.
    """
    if OPENS_WITH_DICE.match(fold(text)):
        return True
    shape = shape_of(text)
    return shape.has_dice or (shape.is_sum and "#" not in text)


def shape_of(text: str) -> Shape:
    return shape_in(fold(text[slice(*rolls_span(text))])) if len(text) <= MAX_LENGTH else Shape()


@lru_cache(maxsize=1024)
def shape_in(folded: str) -> Shape:
    try:
        syntax = read_syntax(folded, "line")
    except FormulaError:
        return Shape()
    remarks = list(syntax.find_token("REMARK"))
    is_one = len(syntax.children) == 1
    is_plainly_dice = any(syntax.find_token("KIND")) or "#" in folded
    return Shape(
        has_dice=any(syntax.find_data("term")),
        is_talk=is_one and not is_plainly_dice and not all(map(PURPOSE.match, remarks)),
        is_sum=is_one and not remarks and not any(syntax.find_data("name")),
    )
