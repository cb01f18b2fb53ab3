"""What a browser lacks of a board, when it opens one or may have missed a signal.

The log's number is read before the rows, so a row may be sent twice but is never missed.
"""

from typing import Any

from django.urls import reverse

from sessions.features.board import faces, visibility
from sessions.features.board.models import Board, Mark, Token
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
    after, known = None if is_whole else seq, faces.known(table)
    return {
        **about,
        "is_whole": is_whole,
        "marks": marks(board, after),
        "tokens": [place_of(each) for each in visibility.tokens(table, board) if each.ref in known],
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
    return [as_data(mark) for mark in rows]


def as_data(mark: Mark) -> Data:
    return {
        "id": mark.pk,
        "name": mark.name,
        "author": mark.author_id,
        "is_erased": mark.is_erased,
        "shape": None if mark.is_erased else mark.shape,
    }


def place_of(token: Token) -> Data:
    return {"ref": token.ref, "x": token.x, "y": token.y, "is_hidden": token.is_hidden}
