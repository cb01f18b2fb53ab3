"""What goes down a socket: htmx partials, and signals for static/js/table/frames.js."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import escape

from rules.errors import Refusal
from sessions import log
from sessions.errors import details_of
from sessions.models import Event

# Daphne drops a message of over 1 MiB, and a character can take four bytes.
LONGEST_FRAME = 200_000
OPENED = ("character", "npc", "fight", "note")


def signal(**values: Any) -> str:
    return f"<napkin-signal>{escape(json.dumps(values))}</napkin-signal>"


def position(seq: int, only_log: bool = False) -> str:
    """`only_log` says that this event was an entry and no more, so that no board need ask."""
    more = '"only_log": true, ' if only_log else ""
    return f'<napkin-signal>{{{more}"at": {seq}}}</napkin-signal>'


def done(key: str, event: Event) -> str:
    """It names what the action was about, so that the page can open what has just been made."""
    about = {name: event.data[name] for name in OPENED if name in event.data}
    return signal(key=key, seq=event.seq, **about)


def refused(key: str | None, refusal: Refusal) -> str:
    return signal(key=key, **details_of(refusal))


RELOAD = signal(reload=True)


def partial(target: str, swap: str, html: str) -> str:
    return f'<hx-partial hx-target="#{target}" hx-swap="{swap}">{html}</hx-partial>'


class Rendered:
    """An event's log entry, rendered once for each different view of it."""

    def __init__(self, event: Event, amended: bool = False) -> None:
        self.event = event
        self.amended = amended
        self.versions: dict[bool, str] = {}

    def for_player(self, player_id: int) -> str:
        if self.event.quiet or (seen := log.view(self.event, player_id)) is None:
            return ""
        version = log.keeps_secret(self.event, player_id)
        if version not in self.versions:
            self.versions[version] = self.render(log.Blanked(seen))
        return self.versions[version]

    def render(self, seen: log.View) -> str:
        if self.amended:
            html = render_to_string("log/entry.html#body", {"entry": seen})
            return partial(f"entry-{self.event.seq}", "innerMorph", html)
        return partial("log", "beforeend", render_to_string("log/entry.html", {"entry": seen}))


def packed(pieces: Iterable[str]) -> Iterator[str]:
    frame = ""
    for piece in pieces:
        if frame and len(frame) + len(piece) > LONGEST_FRAME:
            yield frame
            frame = ""
        frame += piece
    if frame:
        yield frame


def in_parts(frame: str) -> list[str]:
    """A frame that one entry or panel has made too long, cut up for the browser to join again."""
    if len(frame) <= LONGEST_FRAME:
        return [frame]
    parts = [frame[start : start + LONGEST_FRAME] for start in range(0, len(frame), LONGEST_FRAME)]
    return [f"<!--part {n} of {len(parts)}-->{part}" for n, part in enumerate(parts, 1)]
