from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from sessions.features.board import sync, visibility
from sessions.features.board.facts import BoardChanged
from sessions.features.board.models import Board, Token
from sessions.features.board.visibility import Watchers
from sessions.state.table import Table
from sessions.writing.action import Action, Entry, Id, Signal


class BoardAction(Action):
    board: Id


def receipt(table: Table, *signals: Signal) -> Entry:
    return Entry(
        BoardChanged(by=table.me._asdict()), audience=[table.me.id], quiet=True, signals=signals
    )


def change(board: Board, to: Watchers, **what: Any) -> Signal:
    return Signal({"board": {"id": board.pk, **what}}, to)


def who_sees(table: Table, board: Board, tokens: Iterable[Token]) -> dict[Token, Watchers]:
    return {
        each: visibility.watchers(table, board, visibility.token_watchers(table, board, each))
        for each in tokens
    }


def placed(
    table: Table, board: Board, tokens: Iterable[Token], saw: Mapping[Token, Watchers] = {}
) -> list[Signal]:
    """Some that are new or changed. Whoever saw one, and now may not, is told that it left."""
    there, gone = defaultdict(list), defaultdict(list)
    for token, now in who_sees(table, board, tokens).items():
        there[now].append(sync.place_of(token))
        if now is not None and (before := saw.get(token, now)) != now:
            lost = (p for p in visibility.all_but(table, now) if before is None or p in before)
            gone[tuple(lost)].append(token.ref)
    return [
        *(change(board, to, removed=refs) for to, refs in gone.items() if to),
        *(change(board, to, placed=places) for to, places in there.items()),
    ]


def outdated(table: Table, is_public: bool) -> Signal:
    """For a change to which boards there are, or to a whole one. Pages ask what it is now."""
    return Signal({"missed": True}, None if is_public else visibility.referees(table))
