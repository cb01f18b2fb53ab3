"""What a browser lacks of a board, when it opens one or may have missed a signal.

The log's number is read before the rows, so a row may be sent twice but is never missed.
"""

from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.urls import reverse

from sessions.features.board import faces, fog, ink, maps, visibility
from sessions.features.board.models import Board, Mark, Token
from sessions.features.board.shapes import Box
from sessions.state.table import Table

Data = dict[str, Any]


class Held(NamedTuple):
    """What the browser has."""

    board: int | None
    seq: int | None  # None if it wants all of it again


def since(table: Table, eyes: Table, held: Held, wanted: int | None) -> Data:
    """The wanted board, the shown or the held one, of those that `table` may see.

    What is on it is as `eyes` see it, which differ when a referee looks as a player does.
    """
    boards = list(visibility.boards(table))
    board = max(
        boards, key=lambda b: (b.pk == wanted, b.is_shown, b.pk == held.board), default=None
    )
    about = {
        "at": table.roster.last_seq,
        "is_referee": table.is_referee,
        "is_spectator": table.is_spectator,
        "sees_all": eyes.is_referee,
        "boards": [settings_of(eyes, each) for each in boards],
        "board": board and board.pk,
    }
    if board is None:
        return {**about, "is_whole": True, "marks": [], "tokens": [], "fog": []}
    seq = held.seq if board.pk == held.board and held.seq is not None else -1
    is_whole = not board.swept_seq <= seq <= table.roster.last_seq
    refogged = None if is_whole else fog.changed_since(board, seq)
    redone = None if eyes.is_referee else refogged
    marks = list(board.marks.filter(is_erased=False) if is_whole else changed(board, seq, redone))
    tokens = tokens_of(eyes, board)
    if visibility.has_moved_on(board):
        return since(table, eyes, held, wanted)
    return {
        **about,
        **({"fog": outline_of(board)} if is_whole or refogged else {}),
        "can_undo_fog": table.is_referee and fog.can_undo(board),
        "is_whole": is_whole,
        "redone": redone,  # the browser drops what it has here, and takes these marks instead
        "marks": ink.as_seen(eyes, board, marks),
        "tokens": [place_of(each) for each in tokens],
    }


def changed(board: Board, seq: int, redone: Box | None) -> QuerySet[Mark]:
    wanted = Q(seq__gt=seq)
    if redone:
        across = Q(left__lte=redone.right, right__gte=redone.left)
        wanted |= across & Q(top__lte=redone.bottom, bottom__gte=redone.top, is_erased=False)
    return board.marks.filter(wanted)


def tokens_of(table: Table, board: Board) -> list[Token]:
    known = faces.known(table)
    there = (each for each in board.tokens.all() if each.marker or each.ref in known)
    return [each for each in there if visibility.sees(table, board, each)]


def outline_of(board: Board) -> Any:
    return area.outline if (area := fog.on(board)) else []


def settings_of(eyes: Table, board: Board) -> Data:
    plain = ("name", "is_shown", "is_locked", "has_grid", "grid", "snaps")
    return {
        "id": board.pk,
        **{name: getattr(board, name) for name in plain},
        "scale": board.scale or eyes.game.look.scale,
        "map": map_of(eyes, board) if board.background_id else None,
    }


def map_of(eyes: Table, board: Board) -> Data:
    version = maps.version(board, is_whole=eyes.is_referee)
    return {
        "id": [board.pk, board.map_seq],
        "address": reverse("board_tile", args=[board.campaign_id, board.pk, version, *maps.WHOLE]),
        "box": maps.box_of(board, *maps.WHOLE),
        "width": board.map_width,
        "height": board.map_height,
        "depth": board.map_depth,
    }


def place_of(token: Token) -> Data:
    return {name: getattr(token, name) for name in ("ref", "x", "y", "is_hidden", "size", "marker")}
