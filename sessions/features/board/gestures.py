"""Pings, rulers and tokens in mid-drag: passed from socket to socket, and never stored."""

from contextlib import suppress
from typing import TYPE_CHECKING, Literal, NamedTuple

from django.db import Error
from pydantic import BaseModel, ConfigDict, ValidationError

from rules.errors import Refusal
from sessions import access
from sessions.features.board import fog, visibility
from sessions.features.board.shapes import Point, Ref
from sessions.features.board.visibility import Watchers
from sessions.live import frames
from sessions.live.db_threads import read
from sessions.live.gestures import gesture
from sessions.live.hub import hub
from sessions.plumbing import rate_limit
from sessions.state.roster import Member, Right
from sessions.writing.action import Id

if TYPE_CHECKING:
    from sessions.features.board.areas import Area

A_SECOND = 20  # twice what a browser sends


class Gesture(BaseModel):
    model_config = ConfigDict(extra="forbid")

    gesture: Literal["ping", "ruler", "drag"]
    board: Id
    at: Point
    start: Point = (0, 0)  # of a ruler
    ref: Ref = ""  # of a dragged token


class Reach(NamedTuple):
    """Who is to see one player's gestures of one kind."""

    by: Member
    in_the_clear: Watchers
    in_the_fog: Watchers
    fog: "Area | None"


@gesture("gesture")
async def relay(player_id: int, campaign_id: int, message: str) -> None:
    """One that is wrong or too soon is dropped, since nothing waits for an answer."""
    if not rate_limit.allows(("gesture", player_id), A_SECOND, seconds=1):
        return
    with suppress(ValidationError, Refusal, Error):
        gesture = Gesture.model_validate_json(message)
        kept = room.kept if (room := hub.rooms.get(campaign_id)) else {}
        key = player_id, gesture.gesture, gesture.board, gesture.gesture == "drag" and gesture.ref
        if key not in kept:
            kept[key] = await read(lambda: reach_of(player_id, campaign_id, gesture))
        reach: Reach = kept[key]
        points = (gesture.start, gesture.at) if gesture.gesture == "ruler" else (gesture.at,)
        is_covered = reach.fog is not None and any(reach.fog.holds(points))
        frame = frames.signal(gesture={**gesture.model_dump(), "by": reach.by._asdict()})
        hub.relay(campaign_id, frame, reach.in_the_fog if is_covered else reach.in_the_clear)


def reach_of(player_id: int, campaign_id: int, gesture: Gesture) -> Reach:
    table = access.table_of(player_id, campaign_id, Right.PLAYER)
    if gesture.gesture == "drag":
        board = visibility.unlocked(table, gesture.board)
        token = visibility.movable(table, board, gesture.ref)
        clear = visibility.token_watchers(table, board, token)
        covered = visibility.token_watchers(table, board, token, is_covered=True)
    else:  # a player who points into the dark gives nothing away
        board = visibility.board(table, gesture.board)
        clear, covered = None, visibility.referees(table) if table.is_referee else None
    clear, covered = (visibility.watchers(table, board, each) for each in (clear, covered))
    return Reach(table.me, clear, covered, fog.on(board))
