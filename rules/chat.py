"""What a line typed into the chat box asks for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from typing import Literal

from rules.dice import Dialect, Formula, FormulaError, Numbers, Roll, RollLine, parse_line
from rules.dice.limits import check_dice
from rules.dice.parser import is_bare_roll, is_inline_roll
from rules.dice.roller import Roller
from rules.dice.source import Dice
from rules.dice.text import fold
from rules.errors import Refusal

Mode = Literal["public", "gm", "blind", "self"]
Pieces = tuple[str | Formula, ...]

ROLL_COMMANDS: dict[str, Mode | None] = {
    "r": None,
    "roll": None,
    "publicroll": "public",
    "pr": "public",
    "gmroll": "gm",
    "gmr": "gm",
    "gr": "gm",
    "blindroll": "blind",
    "broll": "blind",
    "br": "blind",
    "selfroll": "self",
}
COMMAND = re.compile(r"\s*/\s*(?P<name>\?|[^\W\d]*)\s*")
BOT_COMMAND = re.compile(rf"\s*!(?P<name>{'|'.join(ROLL_COMMANDS)})(?![^\W\d]|!)\s*")
COMMANDS = ["w", "whisper", "me", "em", "emote", "ooc", "t", "table", *ROLL_COMMANDS]
FROM_ELSEWHERE = ["dm", "msg", "pm", "sr", "tell", "wgm", "wh"]  # whispers and secret rolls
SLASHED = re.compile(
    r"(?:^|\r)[ \t]*(?:(/)[ \t]*|([\\!]))([^\W\d]{1,30})(?![^\W\d]|/)", re.MULTILINE
)
BOT_REPEAT = re.compile(r"^!rr (\d+)(?= )", re.IGNORECASE)  # as long as what replaces it
RECIPIENT = re.compile(r"""(?:["“”„]([^"“”]*)["“”]|\[([^\[\]]*)\]|([^\s"“”„\[]\S*))\s*""")
INLINE = re.compile(r"\[\[((?:[^\[\]]|\[\[[^\[\]]*\]\]|\[[^\[\]]*\])*+)\]\]")


@dataclass(frozen=True)
class Speech:
    pieces: Pieces
    emote: bool = False
    to: str | None = None  # For a whisper, the name as typed.
    is_aside: bool = False  # As the player, whomever they usually speak as.
    unquoted: str = field(default="", compare=False)  # From a name that may have more words.


@dataclass(frozen=True)
class RollCommand:
    line: RollLine
    mode: Mode | None = None  # None leaves it to the player's switch.


@dataclass(frozen=True)
class TableCommand:
    name: str  # As typed, perhaps with a number to look up.


@dataclass(frozen=True)
class Help:
    pass


Line = Speech | RollCommand | TableCommand | Help


def read(
    text: str, dialect: Dialect = "roll20", numbers: Numbers = dict, needs_words: bool = True
) -> Line:
    check_no_command(text.strip().partition("\n")[2])  # or it would be in a roll's comment
    line = line_in(text, dialect, numbers)
    if needs_words and isinstance(line, Speech) and not line.pieces:
        raise Refusal("Type a message first.")
    return line


def line_in(text: str, dialect: Dialect, numbers: Numbers) -> Line:
    text = BOT_REPEAT.sub(r"!r \1#", text)
    folded = fold(text)
    command = COMMAND.match(folded) or BOT_COMMAND.match(folded)
    if command is None:
        if is_bare_roll(text):
            return RollCommand(parse_line(text, dialect, numbers))
        return Speech(message_in(text, 0, dialect, numbers))
    name = command["name"]
    start = command.end()
    if name in ROLL_COMMANDS:
        return RollCommand(parse_line(text[start:], dialect, numbers, start), ROLL_COMMANDS[name])
    if name in ("me", "em", "emote"):
        return Speech(message_in(text, start, dialect, numbers), emote=True)
    if name == "ooc":
        return Speech(message_in(text, start, dialect, numbers), is_aside=True)
    if name in ("w", "whisper"):
        return whisper_in(text, start, dialect, numbers)
    if name in ("t", "table"):
        return TableCommand(text[start:].strip())
    if name in ("help", "?"):
        return Help()
    if name == "sr":
        raise Refusal(
            "/sr means different things in Roll20 and Foundry. "
            "Use /blindroll so that you don't see the roll, or /selfroll so that only you do."
        )
    raise Refusal(f"There is no command /{name[:30]}, so nothing was sent. /help lists them all.")


def whisper_in(text: str, start: int, dialect: Dialect, numbers: Numbers) -> Speech:
    recipient = RECIPIENT.match(text, start)
    name = "".join(recipient.groups("")).strip() if recipient else ""
    if not recipient or not name:
        raise Refusal('Say who the whisper is for: /w Name hello, or /w "Two Words" hello.')
    if fold(text[recipient.end() :]).startswith("/"):
        raise Refusal("A whisper can't hold a command. To whisper a roll, write /w Name [[2d6]].")
    message = message_in(text, recipient.end(), dialect, numbers)
    return Speech(message, to=name, unquoted=text[start:] if recipient[3] else "")


def message_in(text: str, start: int, dialect: Dialect, numbers: Numbers) -> Pieces:
    if not fold(text[start:]).strip():
        return ()
    start = len(text) - len(text[start:].lstrip())
    check_no_command(text[start:])
    return pieces_from(text.rstrip(), start, dialect, numbers)


def check_no_command(words: str) -> None:
    if stray := command_in(words):
        raise Refusal(f"{stray} can't be inside a message, so nothing was sent.")


def command_in(words: str) -> str | None:
    """One, or a slip for one, at the start of a line. As words, a whisper would go to everyone."""
    known = [*COMMANDS, *FROM_ELSEWHERE]
    typed = dict.fromkeys(map("".join, SLASHED.findall(fold(words))))
    # With another mark, only the very word: “!troll” is no slip.
    alike = (t for t in typed if get_close_matches(t[1:], known, cutoff=0.8 if "/" in t else 1))
    return next(alike, None)


def pieces(text: str, dialect: Dialect = "roll20", numbers: Numbers = dict) -> Pieces:
    """Text split around its inline rolls."""
    return pieces_from(text, 0, dialect, numbers)


def has_roll(text: str, dialect: Dialect = "roll20") -> bool:
    try:
        return any(not isinstance(each, str) for each in pieces(text, dialect))
    except FormulaError:  # which only what is meant as one can be
        return True


def pieces_from(text: str, start: int, dialect: Dialect, numbers: Numbers) -> Pieces:
    found: list[str | Formula] = []
    numbers = cache(numbers)  # One query, however many rolls use the sheet.
    least_dice = 0
    for inline in INLINE.finditer(text, start):
        if line := inline_roll(inline, dialect, numbers):
            least_dice += sum(formula.least_dice for formula in line.formulas)
            check_dice(least_dice, inline.span())
            for n, formula in enumerate(line.formulas):
                found += [", " if n else text[start : inline.start()], formula]
            start = inline.end()
    return tuple(piece for piece in [*found, text[start:]] if piece)


def inline_roll(inline: re.Match[str], dialect: Dialect, numbers: Numbers) -> RollLine | None:
    text = inline[1]
    offset = inline.start(1)
    if command := COMMAND.match(fold(text)):
        # Foundry writes [[/r 2d6]]. Rolling [[/gmr 2d6]] in the open would give a secret away.
        if command["name"] not in ROLL_COMMANDS:
            return None
        if ROLL_COMMANDS[command["name"]]:
            message = "An inline roll is seen by all who see the message, so leave out the command."
            raise FormulaError(message, *inline.span())
        return parse_line(text[command.end() :], dialect, numbers, offset + command.end())
    return parse_line(text, dialect, numbers, offset) if is_inline_roll(text) else None


def roll_pieces(pieces: Iterable[str | Formula], dice: Dice) -> list[str | Roll]:
    roller = Roller(dice)
    return [piece if isinstance(piece, str) else roller.roll(piece) for piece in pieces]
