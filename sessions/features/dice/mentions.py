"""Whom a post calls on, as in “@Ann” or “@gm”."""

import re
from collections.abc import Iterable, Sequence

from rules.dice import Roll
from rules.fields import Values
from sessions.state.table import Table


def pattern(names: Iterable[str]) -> re.Pattern[str]:
    """The longest first, so that @Ann Lee is not @Ann."""
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<![\w/])@({either})(?!\w)", re.IGNORECASE)


def found_in(table: Table, pieces: Sequence[str | Roll]) -> Values:
    """As fields of the post."""
    if "@" not in (text := " ".join(each for each in pieces if isinstance(each, str))):
        return {}
    players = dict.fromkeys(["gm", table.gm_title], table.roster.gm_ids)
    players |= {each.name: [each.id] for each in table.roster.members.values()}
    typed = {each.casefold() for each in pattern(players).findall(text)}
    called = [name for name in players if name.casefold() in typed]
    mentions = sorted({player for name in called for player in players[name]})
    return {"mentions": mentions, "called": called} if called else {}
