"""What a browser lacks. Loading, keeping up and reconnecting are all this one question.

The log's number is read before the rows, so a row may be sent twice but is never missed.
"""

from typing import Any

from django.urls import reverse

from sessions.features.board import visibility
from sessions.features.board.models import Board
from sessions.state.table import Table

Data = dict[str, Any]


def since(table: Table, seq: int, held: int | None, wanted: int | None) -> Data:
    """The browser has board `held` as it was at `seq`. It gets the wanted, the shown or that."""
    boards = list(visibility.boards(table))
    board = max(boards, key=lambda b: (b.pk == wanted, b.is_shown, b.pk == held), default=None)
    about = {
        "at": table.roster.last_seq,
        "is_referee": table.is_referee,
        "is_spectator": table.is_spectator,
        "boards": [settings_of(each) for each in boards],
        "board": board and board.pk,
    }
    if board is None:
        return {**about, "is_whole": True, "marks": [], "tokens": []}
    is_whole = board.pk != held or not board.swept_seq <= seq <= table.roster.last_seq
    after = None if is_whole else seq
    return {
        **about,
        "is_whole": is_whole,
        "marks": marks(board, after),
        **tokens(table, board, after),
    }


def settings_of(board: Board) -> Data:
    address = [board.campaign_id, board.pk, board.background_id]
    return {
        "id": board.pk,
        "name": board.name,
        "is_shown": board.is_shown,
        "is_locked": board.is_locked,
        "has_grid": board.has_grid,
        "background": board.background_id and reverse("board_background", args=address),
        "background_squares": board.background_squares,
    }


def marks(board: Board, after: int | None) -> list[Data]:
    rows = board.marks.filter(**({"is_erased": False} if after is None else {"seq__gt": after}))
    return [
        {**mark, "shape": None if mark["is_erased"] else mark["shape"]}
        for mark in rows.values("id", "name", "author", "is_erased", "shape")
    ]


def tokens(table: Table, board: Board, after: int | None) -> Data:
    """All of them if anything that they show may have changed, and otherwise only the moves."""
    rows = visibility.tokens(table, board).values("ref", "x", "y", "is_hidden")
    if after is None or table.campaign.events.filter(seq__gt=after).exclude(touched="").exists():
        faces = visibility.faces(table) if rows else {}
        return {"tokens": [row | vars(faces[row["ref"]]) for row in rows if row["ref"] in faces]}
    moved = list(rows.filter(seq__gt=after))
    if moved and not table.is_referee:
        public = visibility.public_refs(table)
        moved = [row for row in moved if row["ref"] in public]
    return {"moved": moved}
