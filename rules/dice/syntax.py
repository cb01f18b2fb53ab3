"""Runs the grammar, and turns its complaints into a player's words."""

import re
from functools import cache, lru_cache
from pathlib import Path

from lark import Lark, ParseTree, UnexpectedInput, UnexpectedToken

from rules.dice.errors import FormulaError
from rules.dice.limits import MAX_DEPTH

GRAMMARS = {
    "formula": ["notation.lark"],
    "line": ["notation.lark", "habits.lark"],
    "game": ["notation.lark", "game.lark"],
}

BRACKET = re.compile(r"\[[^\[\]]*\]|[(){}]")
INLINE = re.compile(r"\[\[([^\[\]]*)\]\]")  # Roll20 works these out first, like parentheses.
PIECE = re.compile(r"[^\W\d]+|[\d.]+|[<>=]+|\*\*|.", re.DOTALL)
GOAL_HINT = "To compare the total, use “vs” or “under”, as in 2d6 vs 8 or 2d6 under 7."
HINTS = {
    "[": "A label goes after a term and ends with ], as in 2d6[fire].",
    "@": "A sheet number is added like any other, as in 2d6 + @brawn.",
    "x": "To multiply, use *.",
    "?": "Napkin has no ?{queries}. Type the number, or use @name for one on your sheet.",
    "&": "Napkin has no &{tracker}. A fight rolls initiative by itself.",
    "t": "To roll on a table, type /t and its name.",
    "adv": "For advantage, roll 2d20kh.",
    "dis": "For disadvantage, roll 2d20kl.",
    **dict.fromkeys(("m", "mt"), "Napkin doesn't count matches. Use s to sort the dice."),
    **dict.fromkeys(("even", "odd", "ms", "sf"), "Napkin lacks this modifier of Foundry's."),
    **dict.fromkeys(("%", "^", "**"), "Napkin has no remainders or powers."),
    **dict.fromkeys(("<", ">", "=", "<=", ">=", "≤", "≥"), GOAL_HINT),
}
REPEAT_OR_MULTIPLY = "To roll it {n} times, type {n}#{dice}. To multiply, type ({dice})*{n}."
TWO_MEANINGS = {
    re.compile(r"(?P<n>\d+)\s*(?:x|times)\s*(?P<dice>[^x]*d[\d%].*)"): REPEAT_OR_MULTIPLY,
    re.compile(r"(?P<dice>.*d[\d%].*?)\s*x\s*(?P<n>\d+)"): REPEAT_OR_MULTIPLY,
    re.compile(r"(?P<a>.*d[\d%]\S*)\s+(?P<b>\d*d\d.*)"): (
        "A sign such as + is missing. To add them, type {a} + {b}. For two rolls, type {a}, {b}."
    ),
}


@cache
def parser(start: str) -> Lark:
    texts = (Path(__file__).with_name(name).read_text("utf-8") for name in GRAMMARS[start])
    return Lark("\n".join(texts), start=start, parser="lalr", propagate_positions=True)


def phrase(terminal: str) -> str:
    """The pattern of one of the grammar's terminals."""
    return parser("line").get_terminal(terminal).pattern.to_regexp()


@lru_cache(maxsize=256)
def read_syntax(folded: str, start: str = "formula") -> ParseTree:
    if not folded:
        raise FormulaError("Type some dice to roll, such as 2d6+1.", 0, 0)
    folded = INLINE.sub(r"( \1 )", folded)  # The same length, so that places still fit.
    try:
        syntax = parser(start).parse(folded)
    except UnexpectedInput as error:
        check_brackets(folded, 0, len(folded))
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise unfinished(folded, error.token.start_pos or 0) from None
        raise unexpected(folded, error.pos_in_stream or 0, start == "line") from None
    for roll in syntax.find_data("formula"):  # A comment may end with ":)".
        check_brackets(folded, roll.meta.start_pos, roll.meta.end_pos)
    return syntax


def check_brackets(folded: str, start: int, end: int) -> None:
    opened: list[re.Match[str]] = []
    for bracket in BRACKET.finditer(folded, start, end):
        if bracket[0] in ("(", "{"):
            opened.append(bracket)
        elif bracket[0] in (")", "}"):
            if not opened:
                raise FormulaError(f"This “{bracket[0]}” closes nothing.", *bracket.span())
            opened.pop()
        if len(opened) > MAX_DEPTH:
            raise FormulaError(f"Brackets can go {MAX_DEPTH} deep at most.", *bracket.span())
    if opened:
        raise FormulaError(f"This “{opened[-1][0]}” is never closed.", *opened[-1].span())


def unfinished(folded: str, start: int) -> FormulaError:
    last = folded[start:]
    missing = "The number of sides" if last == "d" else "A number"
    return FormulaError(f"{missing} is missing after “{last}”.", start, len(folded))


def unexpected(folded: str, position: int, is_typed: bool) -> FormulaError:
    # Blame the whole word: in 2d6fire the lexer accepts the f and trips only on "ire".
    piece = next(piece for piece in PIECE.finditer(folded) if piece.end() > position)
    word = piece[0]
    before = folded[: piece.start()].rstrip()
    if is_typed and (choice := two_meanings(folded, piece.start())):
        message = choice
    elif word in HINTS:
        message = f"“{word}” can't go here. {HINTS[word]}"
    elif word.isalpha() and before.endswith(("vs", "vs.", "under")):
        message = f"A number is needed here, not “{word}”. If this is a comment, put # before it."
    elif word.isalpha():
        message = f"“{word}” means nothing here. Put @ before a sheet number, # before a comment."
    elif word in ")},;*/":
        message = f"“{word}” can't go here. Is a number missing before it?"
    elif before and (word.isdecimal() or word in "({"):
        message = f"A sign such as + is missing before “{word}”."
    else:
        message = f"“{word}” is not part of dice notation. Put # before a comment."
    return FormulaError(message, *piece.span())


def two_meanings(folded: str, position: int) -> str | None:
    """The spelling for each, if the trouble starts between the two halves of a known shape."""
    for shape, message in TWO_MEANINGS.items():
        if (found := shape.fullmatch(folded)) and found.end(1) <= position <= found.start(2):
            return message.format_map(found.groupdict())
    return None
