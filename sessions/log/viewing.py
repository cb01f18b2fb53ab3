"""Reading the log. Pages, pushes, replays and the API all get events from `view`."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from rules.errors import Refusal
from sessions.models import Event
from sessions.plumbing.text import folded
from sessions.state.table import Table

View = dict[str, Any]

PAGE = 60
API_PAGE = 200
UNSEARCHED = {"again", "faces", "gm_title", "kind", "mode", "parts", "rerolls"}


def view(event: Event, viewer_id: int) -> View | None:
    """As much of an event as this player may see."""
    if not is_for(event, viewer_id):
        return None
    seen = {"seq": event.seq, "kind": event.kind, "at": event.at, **event.data}
    return seen | (event.secret or {}) if keeps_secret(event, viewer_id) else seen


class Blanked(View):
    """A view for a template. Most keys that one asks for are absent, and Django is slow to miss."""

    def __missing__(self, key: str) -> str:
        return ""


def is_for(event: Event, viewer_id: int) -> bool:
    return event.audience is None or viewer_id in event.audience


def keeps_secret(event: Event, viewer_id: int) -> bool:
    return viewer_id in (event.keepers or ())


def visible(events: Iterable[Event], viewer_id: int) -> Iterator[View]:
    return (seen for event in events if (seen := view(event, viewer_id)))


def after(table: Table, seq: int) -> list[View]:
    events = table.campaign.events.filter(seq__gt=seq).order_by("seq")
    return list(islice(visible(events.iterator(API_PAGE), table.me.id), API_PAGE))


def before(table: Table, seq: int) -> list[View]:
    """A page of log entries, oldest first."""
    events = table.campaign.events.filter(seq__lt=seq, quiet=False).order_by("-seq")
    return list(islice(visible(events.iterator(PAGE), table.me.id), PAGE))[::-1]


def entry_at(table: Table, seq: int) -> tuple[Event, View]:
    event = table.campaign.events.filter(seq=seq).first()
    if event is None or (seen := view(event, table.me.id)) is None:
        raise Refusal("There is no such entry in the log.")
    return event, seen


def amend(event: Event) -> str:
    """Store an earlier entry that has changed. The result, as a touch, has screens redraw it."""
    event.words = words([event.data, event.secret])
    event.save(update_fields=["data", "secret", "words"])
    return f"entry:{event.seq}"


def words(data: object) -> str:
    return folded(" ".join(texts(data)))


def texts(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, list | Mapping):
        parts = data if isinstance(data, list) else (data[k] for k in data if k not in UNSEARCHED)
        for part in parts:
            yield from texts(part)
