from typing import Literal

from rules.errors import Refusal
from rules.fields import Values
from sessions import log
from sessions.models import Event
from sessions.state.table import Table
from sessions.writing.action import Action, Entry, Id

LEFT_BEHIND = {"mode", "by_gm", "again", "undoable", "as_referee", "rerolls"}


class Reveal(Action):
    """Show everyone a hidden roll that you can see: your own, or any if you are the GM."""

    action: Literal["reveal"] = "reveal"
    seq: Id

    def run(self, table: Table) -> Entry:
        event, seen = log.entry_at(table, self.seq)
        if "mode" not in seen or seen.get("revealed"):
            raise Refusal("That is not a hidden roll.")
        is_blind = seen["mode"] == "blind"
        sees_it = log.keeps_secret(event, table.me.id) or not is_blind
        if not sees_it or not (table.is_gm or seen["by"]["id"] == table.me.id):
            raise Refusal("That is not yours to reveal.")
        asked = [each.get("pending") for each in seen.get("asked", ())]
        if table.campaign.pending.filter(pk__in=asked).exists():
            raise Refusal("Not everyone has rolled yet. Wait for them, or call their rolls off.")
        data, secret = unblinded(event) if is_blind else (event.data, event.secret)
        shown = {key: value for key, value in data.items() if key not in LEFT_BEHIND}
        event.data["revealed"] = True
        # A new entry, since most players have no such entry to change.
        return Entry(
            event.kind,
            {**shown, "revealer": table.me.name},
            secret=secret,
            keepers=event.keepers if secret else None,
            touches=[log.amend(event)],
        )


def unblinded(event: Event) -> tuple[Values, Values | None]:
    """What all may now see and, if the roll holds a foe's hidden stats, what stays secret."""
    whole = dict(event.secret or {})
    if for_players := whole.pop("for_players", None):
        return {**event.data, **for_players, "blind": False}, whole
    return {**event.data, **whole}, None
