from typing import Literal

from rules.errors import Refusal
from rules.fields import Values
from sessions import log
from sessions.features.dice.facts import Requested
from sessions.models import Event
from sessions.state.table import Table
from sessions.writing.action import Action, Entry, Id

LEFT_BEHIND = {"mode", "by_gm", "hushed", "again", "undoable", "as_referee", "rerolls"}


class Reveal(Action):
    """Show everyone a hidden roll that you can see: your own, or any if you are the GM."""

    action: Literal["reveal"] = "reveal"
    seq: Id

    def run(self, table: Table) -> Entry:
        event, seen = log.entry_at(table, self.seq)
        if not seen.mode or seen.revealed:
            raise Refusal("That is not a hidden roll.")
        is_blind = seen.mode == "blind"
        sees_it = log.keeps_secret(event, table.me.id) or not is_blind
        if not sees_it or not (table.is_gm or (seen.by and seen.by["id"] == table.me.id)):
            raise Refusal("That is not yours to reveal.")
        asked = (
            [each.get("pending", 0) for each in seen.asked] if isinstance(seen, Requested) else []
        )
        if table.campaign.pending.filter(pk__in=asked).exists():
            raise Refusal("Not everyone has rolled yet. Wait for them, or call their rolls off.")
        public, secret = unblinded(*log.parts(event)) if is_blind else log.parts(event)
        shown = {key: value for key, value in public.items() if key not in LEFT_BEHIND}
        # A new entry, since most players have no such entry to change.
        return Entry(
            type(seen)(**shown, revealer=table.me.name, reveals=event.seq),
            secret=type(seen)(**secret) if secret else None,
            keepers=event.keepers if secret else None,
            touches=[log.amend(event, revealed=True)],
        )


def amend_with_copy(event: Event, **status: object) -> list[str]:
    """What becomes of a roll that has been revealed must show on the entry that all can see."""
    return [log.amend(each, **status) for each in (event, *copies_of(event))]


def copies_of(event: Event) -> list[Event]:
    later = Event.objects.filter(campaign=event.campaign_id, seq__gt=event.seq).order_by("seq")
    return list(later.filter(data__reveals=event.seq)[:1]) if log.status_of(event).revealed else []


def unblinded(public: Values, secret: Values) -> tuple[Values, Values]:
    """What all may now see and, if the roll holds a foe's hidden stats, what stays secret."""
    whole = dict(secret)
    if for_players := whole.pop("for_players", None):
        return {**public, **for_players, "blind": False}, whole
    return public | whole, {}
