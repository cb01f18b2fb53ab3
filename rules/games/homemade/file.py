"""A game as one TOML file."""

import io
import re
import tomllib
from typing import Any

import tomli_w

from rules.errors import Refusal
from rules.fields import Values
from rules.games.homemade.definition import Change

MAX_BYTES = 1024 * 1024
SLIPS = {
    r"^```": "Leave out the lines of backticks around the game.",
    "\N{NO-BREAK SPACE}": "This line has no-break spaces, as from a web page. Type them again.",
    r"= *[“”‘’]": 'Quotes must be straight, as in "this".',
    r"^\[": "Each field, move and so on needs double brackets, as in [[move]].",
    r"^\w+ *:": "Put = after a key, not a colon.",
    r"= *(?!true|false)(?:[^\W\d]|@|\d+[d+-])": 'Words and dice need quotes, as in "2d6".',
}
HEADING = "# A game for Napkin. Open it in a campaign's game builder.\n"


def read(data: bytes) -> Values:
    """What the file says, which has yet to be checked."""
    if not data:
        raise Refusal("That file is empty.")
    if len(data) > MAX_BYTES:
        raise Refusal(f"That file is too big: a game file can be {MAX_BYTES >> 20} MB.")
    try:
        text = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
        return tomllib.loads(text)
    except UnicodeDecodeError:
        raise Refusal("This is not a game file, or it was not saved as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"This file is not valid TOML: {error}. {advice(text, error)}") from None
    except (ValueError, RecursionError):
        raise Refusal("This file holds a number too long or a list too deep to read.") from None


def advice(text: str, error: tomllib.TOMLDecodeError) -> str:
    """The line at fault, and what is most often wrong with one like it."""
    if not (place := re.search(r"at line (\d+)", str(error))):
        return "Is a quote or a bracket left open?"
    line = text.split("\n")[int(place[1]) - 1].strip(" \t")[:200]
    tip = next((tip for slip, tip in SLIPS.items() if re.search(slip, line)), "")
    return f"{tip}\n{line}"


def write(definition: Values) -> bytes:
    return (HEADING + "\n".join(lines(definition)) + "\n").encode()


def lines(part: Values, path: str = "") -> list[str]:
    """Every part gets a heading of its own, where tomli-w would put short ones on one line."""
    own: Values = {}
    below: list[str] = []
    for key, value in part.items():
        changes = list(map(Change.model_validate, value)) if key in ("changes", "cost") else []
        if changes and all(each.fits_a_sentence for each in changes):
            own[key] = list(map(str, changes))
        elif isinstance(value, list | dict):
            heading = f"[[{path}{key}]]" if isinstance(value, list) else f"[{path}{key}]"
            for each in value if isinstance(value, list) else [value]:
                below += [*([] if path else [""]), heading, *lines(each, f"{path}{key}.")]
        else:
            own[key] = as_typed(value)
    return [tomli_w.dumps(own, multiline_strings=True).rstrip("\n"), *below]


def as_typed(value: Any) -> Any:
    """A formula that is just a number needs no quotes."""
    is_number = isinstance(value, str) and value.isascii() and value.isdecimal() and len(value) < 5
    return int(value) if is_number and str(int(value)) == value else value
