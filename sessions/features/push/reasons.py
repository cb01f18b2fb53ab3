"""Why a player might be called to the table. It is all read through their own view of it."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from accounts.tokens import digest
from sessions import log
from sessions.features.desk.state import NEXT_SESSION
from sessions.features.dispatch import news
from sessions.models import Event
from sessions.state.table import Table
from sessions.writing import pending

NOTICE = timedelta(hours=1)  # of a game night


class Call(NamedTuple):
    reason: str
    text: str = ""
    entry: log.View | None = None

    def words(self) -> str:
        if self.entry is None:
            return self.text
        whispers = " whispers" if self.entry.get("to") and self.entry["kind"] != "handout" else ""
        return f"{news.speaker(self.entry)}{whispers}: {news.as_text(self.entry | {'to': ''})}"


def waiting(table: Table) -> dict[str, Call]:
    """What waits for them now, each under a mark that is the same for as long as it does."""
    calls = {turn: Call("turn", "Your turn.")} if (turn := news.turn_of(table)) else {}
    for row in () if table.campaign.is_archived else pending.waiting_at(table):
        own = [row.question] if row.asked_id == table.me.id else []
        for prompt in (each["prompt"] for each in (*own, *pending.side_questions(table, row))):
            calls[f"{row.pk} {digest(prompt)[:8]}"] = Call("roll", f"A roll is waiting. {prompt}")
    return calls


def in_log(events: Iterable[Event], player_id: int, wants: list[str]) -> Iterator[Call]:
    for entry in log.visible(events, player_id):
        if entry.get("by", {}).get("id") == player_id or not news.stands(entry):
            continue
        fits = {
            "whisper": entry.get("to"),
            "mention": player_id in entry.get("mentions", ()),
            "post": entry["kind"] == "say" and not entry.get("blind"),
        }
        if reason := next((each for each in fits if fits[each] and each in wants), None):
            yield Call(reason, entry=entry)


def next_night(table: Table) -> datetime | None:
    plan = None if table.campaign.is_archived else table.state[NEXT_SESSION]
    start = datetime.fromisoformat(plan["at"]) if plan else None
    return start if start and start > timezone.now() else None


def reminder(start: datetime) -> Call:
    minutes = max(round((start - timezone.now()) / timedelta(minutes=1)), 1)
    return Call("night", f"The game starts in {minutes} minute{'s' * (minutes > 1)}.")
