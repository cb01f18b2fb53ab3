"""What is covered on a board. Players are told only its outline, never how it came to be so."""

from functools import lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING

from rules.errors import Refusal
from sessions.features.board.models import Board, Fog
from sessions.features.board.shapes import EVERYWHERE, MAX_CORNERS, Box

if TYPE_CHECKING:
    from sessions.features.board.areas import Area

KEPT = 50  # changes, for undo and for catching up


def areas() -> type["Area"]:
    from sessions.features.board.areas import Area

    return Area


def on(board: Board) -> "Area | None":
    return called(board.fog) if board.fog else None


@lru_cache(64)
def called(digest: str) -> "Area":
    stored = Fog.objects.filter(digest=digest).values_list("area", flat=True)[0]
    return areas().from_bytes(bytes(stored))


def covers(board: Board, point: tuple[int, int]) -> bool:
    area = on(board)
    return area is not None and area.holds([point])[0]


def change(board: Board, seq: int, part: "Area", is_covered: bool) -> None:
    if is_covered and not board.fog and part.covers(EVERYWHERE):
        start_over(board, seq)
        return
    was = on(board) or areas().from_outline([])
    before = board.fogs.values_list("pk", flat=True).last() or keep(board, 0, was).pk
    keep(board, seq, was | part if is_covered else was - part, part.box, before)


def start_over(board: Board, seq: int) -> None:
    """Cover it all, past undoing: one press too many must not give a whole map away."""
    keep(board, seq, areas().of(EVERYWHERE))


def can_undo(board: Board) -> bool:
    return board.fogs.values_list("before", flat=True).last() is not None


def undo(board: Board, seq: int) -> None:
    last = board.fogs.last()
    if last is None or last.before is None:
        raise Refusal("There is no change to the fog left to take back.")
    was, now = (areas().from_bytes(bytes(each.area)) for each in (last, last.before))
    # Not the last row's box, which after an undo is that of the change that it took back.
    keep(board, seq, now, ((was - now) | (now - was)).box, last.before.before_id)


def keep(
    board: Board, seq: int, area: "Area", box: Box = EVERYWHERE, before: int | None = None
) -> Fog:
    check_corners(area.corners)
    stored = bytes(area)
    board.fog = sha256(stored).hexdigest() if area else ""
    fog = board.fogs.create(
        seq=seq, before_id=before, digest=board.fog, area=stored, **box._asdict()
    )
    for old in board.fogs.order_by("-pk").only("board", "seq")[KEPT:]:
        board.swept_seq = max(board.swept_seq, old.seq)
        old.delete()
    board.save(update_fields=["fog", "swept_seq"])
    return fog


def check_corners(count: int) -> None:
    if count > MAX_CORNERS:
        raise Refusal(
            f"The fog's edge can have {MAX_CORNERS:,} corners. Tidy a ragged part with a box."
        )


def changed_since(board: Board, seq: int) -> Box | None:
    boxes = board.fogs.filter(seq__gt=seq).values_list(*Box._fields)
    corners = [corner for box in boxes for corner in (box[:2], box[2:])]
    return Box.around(corners) if corners else None
