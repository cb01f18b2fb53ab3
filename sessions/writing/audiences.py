"""Who hears a whisper, and who sees a roll. It is settled once, when the event is stored."""

import re
from typing import Any

from rules.chat import Mode
from rules.errors import Refusal
from sessions.log.facts import Fact
from sessions.plumbing.text import folded
from sessions.state.roster import Member
from sessions.state.table import Table
from sessions.writing.action import Action, Entry


def shown(
    table: Table, roll: Fact, again: Action | None = None, for_gm: Fact | None = None
) -> Entry:
    """A roll, for those whom the table's mode lets see it.

    `again` is how to repeat it. `for_gm` is a fuller account, if some of it is the GM's secret.
    """
    about: dict[str, Any] = {}
    if table.hearer:
        has_gm = table.mode == "gm" and not {table.me.id, table.hearer.id} & {*table.roster.gm_ids}
        about = {"to": table.hearer.name + f" and the {table.gm_title}" * has_gm}
    elif table.mode != "public":
        about = {"mode": table.mode, "gm_title": table.gm_title}
    if table.mode == "gm" and table.is_gm and not table.hearer:
        about["by_gm"] = True
    if again:
        fields = again.model_dump(
            exclude={"key", "mode", "to", "voice", "talk_too"}, exclude_none=True
        )
        to = {"to": table.hearer.id} if table.hearer else {"mode": table.mode}
        about["again"] = fields if table.mode == "public" else fields | to
    secret = for_gm
    if table.mode == "blind":
        # If it is revealed, what was for the GM alone must stay so.
        secret = for_gm.but(for_players=roll.as_data()) if for_gm else roll
        secret, roll = secret.but(blind=False), type(roll)(blind=True)
    audience = of_mode(table, table.mode, table.me.id, table.hearer.id if table.hearer else None)
    keepers = table.roster.gm_ids if secret else None
    return Entry(roll.but(**about), audience=audience, secret=secret, keepers=keepers)


def of_mode(table: Table, mode: Mode, roller: int, hearer: int | None) -> list[int] | None:
    if mode == "public":
        return None
    own = [roller, hearer] if hearer else [roller]
    return own if mode == "self" else [*own, *table.roster.gm_ids]


def choose(table: Table, mode: Mode, to: int | None) -> None:
    """Who is to see a roll."""
    table.hearer = table.seated(to) if to and mode != "blind" else None
    table.mode = "self" if table.hearer else mode


def include_gm(table: Table) -> None:
    """A roll that the game goes on from can't be kept from whoever runs it."""
    if table.mode == "self":
        table.mode = "gm"


def whispered(table: Table, hearers: list[Member], fact: Fact) -> Entry:
    to = ", ".join(member.name for member in hearers)
    return Entry(fact.but(to=to), audience=[table.me.id, *(m.id for m in hearers)])


def called(table: Table, name: str, unquoted: str = "") -> list[Member]:
    """The GM, or the one player who goes by this name or whose character does.

    `unquoted` is all that was typed from the name on, if nothing showed where the name ends.
    """
    members = table.roster.members
    names = [(member.name, member) for member in members.values()]
    names += [(str(each), members[each.owner_id]) for each in table.playing()]
    wanted = folded(name)
    if wanted in ("gm", folded(table.gm_title)):
        found = [members[player_id] for player_id in table.roster.gm_ids]
    elif len(found := list({who for each, who in names if folded(each) == wanted})) > 1:
        raise Refusal(f"More than one person here is called “{name}”. Nothing was sent.", "text")
    if not found:
        example = next((m.name for m in members.values() if " " in m.name), None)
        hint = f" A name with spaces goes in brackets: /w [{example}] hello." if example else ""
        raise Refusal(f"Nobody here is called “{name}”. Nothing was sent.{hint}", "text")
    for other in (each for each, who in names if " " in each and who not in found):
        if re.match(rf"{re.escape(folded(other))}(?!\w)", folded(unquoted)):
            either = f"/w [{name}] or /w [{other}]"
            raise Refusal(f"Nothing was sent, since it could be for either: {either}.", "text")
    return found
