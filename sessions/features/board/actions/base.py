from collections.abc import Iterable
from typing import Any

from sessions.features.board import sync, visibility
from sessions.features.board.facts import BoardChanged
from sessions.features.board.models import Board, Token
from sessions.state.table import Table
from sessions.writing.action import Action, Entry, Id, Signal


class BoardAction(Action):
    board: Id


def receipt(table: Table, *signals: Signal) -> Entry:
    return Entry(BoardChanged(), audience=[table.me.id], quiet=True, signals=signals)


def change(board: Board, to: list[int] | None, **what: Any) -> Signal:
    return Signal({"board": {"id": board.pk, **what}}, to)


def placed(table: Table, board: Board, tokens: Iterable[Token]) -> list[Signal]:
    """Some that are new, or have moved."""
    public, secret = list[sync.Data](), list[sync.Data]()
    for token in tokens:
        is_public = visibility.watchers(table, board, token) is None
        (public if is_public else secret).append(sync.place_of(token))
    return [
        *([change(board, None, placed=public)] if public else []),
        *([change(board, visibility.referees(table), placed=secret)] if secret else []),
    ]


def outdated(table: Table, is_public: bool) -> Signal:
    """For a change to which boards there are, or to a whole one. Pages ask what it is now."""
    return Signal({"missed": True}, None if is_public else visibility.referees(table))
