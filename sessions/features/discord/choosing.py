"""Which events go to Discord, and in what words. Each is read as someone with no secrets."""

from sessions import log
from sessions.features.discord.messages import NAPKIN
from sessions.features.dispatch import news
from sessions.features.history.actions.reveal import copies_of
from sessions.features.history.transcribing import told
from sessions.features.story.models import GameSession
from sessions.models import Event
from sessions.plumbing.markdown import escape, without_html

SORT_OF = {"say": "posts", "heading": "scenes"}
SORT_OF |= dict.fromkeys(["roll", "draw", "move", "request"], "rolls")
SORT_OF |= dict.fromkeys(["note", "edit", "handout", "plan"], "notices")
UNSPOKEN = {"heading", "note", "plan"}
PRIVATE = ("mode", "blind", "to", "hushed")


def message_for(event: Event, sends: list[str]) -> tuple[str, str] | None:
    """A name and some Markdown. It is as the entry is now, so an edit made meanwhile counts."""
    entry = public(event)
    if entry is None or not news.stands(entry) or not is_chosen(event, entry, sends):
        return None
    name = NAPKIN if entry["kind"] in UNSPOKEN else news.speaker(entry) or NAPKIN
    return name, words(event, entry)


def public(event: Event) -> log.View | None:
    # An answer to a request has no entry of its own, but Discord's copy of that is never amended.
    is_answer = event.kind in ("roll", "move") and "entry:" in event.touched
    entry = log.view(event, log.NOBODY) if is_answer or not event.quiet else None
    return None if entry is None or any(map(entry.get, PRIVATE)) else entry


def is_chosen(event: Event, entry: log.View, sends: list[str]) -> bool:
    """An undo goes wherever what it takes back would have gone."""
    if entry.get("undoes"):
        taken_back = Event.objects.get(campaign=event.campaign_id, seq=entry["undoes"])
        undone = public([taken_back, *copies_of(taken_back)][-1])
        return undone is not None and not {sort_of(undone), "notices"}.isdisjoint(sends)
    return sort_of(entry) in sends


def sort_of(entry: log.View) -> str | None:
    return (
        "recaps"
        if entry["kind"] == "heading" and entry.get("session")
        else SORT_OF.get(entry["kind"])
    )


def words(event: Event, entry: log.View) -> str:
    if entry["kind"] == "request" and "revealer" not in entry:
        asked = ", ".join(each["name"] for each in entry["asked"])
        return f"{told(entry | {'asked': []})}\nTo roll: {escape(asked)}"
    if sort_of(entry) == "recaps":
        session = GameSession.objects.filter(
            campaign=event.campaign_id, pk=entry["session"]
        ).first()
        if session and session.values.get("recap"):
            return without_html(session.values["recap"])
    return told(entry)
