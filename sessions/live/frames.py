"""What goes down a socket: htmx partials, and signals for static/js/table/frames.js."""

import json
from collections.abc import Collection, Iterable, Iterator
from typing import Any, Protocol

from django.utils.html import escape

from rules.errors import Refusal
from sessions import log
from sessions.errors import details_of
from sessions.models import Event
from sessions.parts.render import template_called
from sessions.parts.tree import Swap
from sessions.writing.batch import Commit

# Daphne drops a message of over 1 MiB, and a character can take four bytes.
LONGEST_FRAME = 200_000


def signal(**values: Any) -> str:
    return f"<napkin-signal>{escape(json.dumps(values))}</napkin-signal>"


def position(seq: int) -> str:
    return f'<napkin-signal>{{"at": {seq}}}</napkin-signal>'


def done(key: str, event: Event) -> str:
    """With its result, so that the page can open what has just been made."""
    return signal(**(event.result or {}), key=key, seq=event.seq)


def refused(key: str | None, refusal: Refusal) -> str:
    return signal(key=key, **details_of(refusal))


RELOAD = signal(reload=True)
MISSED = signal(missed=True)  # there may have been signals for this page


def partial(target: str, swap: str, html: str) -> str:
    return f'<hx-partial hx-target="{target}" hx-swap="{swap}">{html}</hx-partial>'


def swap(change: Swap) -> str:
    if change.is_inner:
        return partial(f"#{change.element_id}", "innerMorph", change.html)
    return partial(f"[id='{change.element_id}']", "outerMorph", change.html)  # it may have dots


class Piece(Protocol):
    def for_player(self, player_id: int) -> str: ...


class Rendered:
    """An event's log entry, rendered once for each different view of it."""

    def __init__(self, event: Event, is_amended: bool = False) -> None:
        self.event, self.is_amended = event, is_amended
        self.versions: dict[bool, str] = {}

    def for_player(self, player_id: int) -> str:
        if self.event.quiet or not log.is_for(self.event, player_id):
            return ""
        version = log.keeps_secret(self.event, player_id)
        if version not in self.versions:
            self.versions[version] = self.render(log.view(self.event, player_id) or {})
        return self.versions[version]

    def render(self, seen: log.View) -> str:
        if self.is_amended:
            html = template_called("log/entry_body.html").render({"entry": seen})
            return partial(f"#entry-{self.event.seq}", "innerMorph", html)
        return partial(
            "#log", "beforeend", template_called("log/entry.html").render({"entry": seen})
        )


class News:
    """An event's entry and its signals."""

    def __init__(self, commit: Commit) -> None:
        self.entry = Rendered(commit.event)
        self.signals: list[tuple[Collection[int] | None, str]] = (
            [(None, MISSED)]
            if commit.signals is None
            else [(each.to, signal(seq=commit.event.seq, **each.data)) for each in commit.signals]
        )

    def for_player(self, player_id: int) -> str:
        theirs = (text for to, text in self.signals if to is None or player_id in to)
        return self.entry.for_player(player_id) + "".join(theirs)


class Missed:
    def for_player(self, player_id: int) -> str:
        return MISSED


def packed(pieces: Iterable[str]) -> Iterator[str]:
    frame = ""
    for piece in pieces:
        if frame and len(frame) + len(piece) > LONGEST_FRAME:
            yield frame
            frame = ""
        frame += piece
    if frame:
        yield frame


def cut_up(frame: str) -> list[str]:
    """A frame that one entry or panel has made too long, cut up for the browser to join again."""
    if len(frame) <= LONGEST_FRAME:
        return [frame]
    parts = [frame[start : start + LONGEST_FRAME] for start in range(0, len(frame), LONGEST_FRAME)]
    return [f"<!--part {n} of {len(parts)}-->{part}" for n, part in enumerate(parts, 1)]
