import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString

from rules.dice import Roll
from rules.random_tables import RandomTable, Row
from rules.random_tables.dice import loose_dice, spelled, spread_of
from sessions.plumbing.markdown import render_inline

ROLL = "\N{OBJECT REPLACEMENT CHARACTER}"
IN_TEXT = re.compile(rf"{ROLL}(?![^<]*>)")  # and not in a tag, as a link's title would put it
MAX_OFFERS = 6


def with_chances(table: RandomTable) -> list[tuple[str, list[tuple[Row, Fraction]]]]:
    spread = spread_of(table.formula)
    return [
        (name, [(row, spread.chance(row.low, row.high)) for row in rows])
        for name, rows in table.columns.items()
    ]


def formatted(
    pieces: Sequence[str | Roll], render: Callable[[str], SafeString] = render_inline
) -> list[SafeString | Roll]:
    """The text is formatted as a whole, since **[[1d6]] rats** has a roll inside its stars."""
    rolls = [piece for piece in pieces if not isinstance(piece, str)]
    text = "".join(each.replace(ROLL, "") if isinstance(each, str) else ROLL for each in pieces)
    first, *rest = IN_TEXT.split(render(text))
    if len(rest) != len(rolls):
        return [format_html("{}", each) if isinstance(each, str) else each for each in pieces]
    pairs = zip(rolls, map(SafeString, rest), strict=True)
    return [SafeString(first), *(each for pair in pairs for each in pair)]


def offers(entry: Mapping[str, Any]) -> list[tuple[str, dict[str, str]]]:
    """For each of the dice that a result mentions, how to roll them as secretly as it was."""
    text = " ".join(piece for piece in entry.get("pieces", ()) if isinstance(piece, str))
    return [
        (dice, {"action": "say", "text": f"/r {dice} # {entry.get('name', '')}", **seen_by(entry)})
        for dice in loose_dice(text)[:MAX_OFFERS]
    ]


def seen_by(entry: Mapping[str, Any]) -> dict[str, Any]:
    """Only `again` says whom a whisper was for, and some entries have none."""
    if hearer := entry.get("again", {}).get("to"):
        return {"to": hearer}
    mode = "self" if entry.get("to") else entry.get("mode")
    return {"mode": mode} if mode else {}


def markdown(text: str) -> SafeString:
    return render_inline(text)


FILTERS = [formatted, markdown, offers, spelled, with_chances]
