"""Pings, rulers and tokens in mid-drag: passed from socket to socket, and never stored."""

from contextlib import suppress
from typing import Literal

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
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.writing.action import Id

A_SECOND = 20  # twice what a browser sends


class Gesture(BaseModel):
    model_config = ConfigDict(extra="forbid")

    gesture: Literal["ping", "ruler", "drag"]
    board: Id
    at: Point
    start: Point = (0, 0)  # of a ruler
    ref: Ref = ""  # of a dragged token


@gesture("gesture")
async def relay(player_id: int, campaign_id: int, message: str) -> None:
    """One that is wrong or too soon is dropped, since nothing waits for an answer."""
    if not rate_limit.allows(("gesture", player_id), A_SECOND, seconds=1):
        return

    def pass_on() -> None:
        gesture = Gesture.model_validate_json(message)
        table = access.table_of(player_id, campaign_id, Right.PLAYER)
        frame = frames.signal(gesture={**gesture.model_dump(), "by": table.me._asdict()})
        hub.relay(campaign_id, frame, audience(table, gesture))

    with suppress(ValidationError, Refusal, Error):
        await read(pass_on)


def audience(table: Table, gesture: Gesture) -> Watchers:
    if gesture.gesture == "drag":
        board = visibility.unlocked(table, gesture.board)
        token = visibility.movable(table, board, gesture.ref)
        who = visibility.token_watchers(table, board, token, gesture.at)
    else:  # a player who points into the dark gives nothing away
        board = visibility.board(table, gesture.board)
        points = (gesture.start, gesture.at) if gesture.gesture == "ruler" else (gesture.at,)
        is_secret = table.is_referee and fog.covers(board, *points)
        who = visibility.referees(table) if is_secret else None
    return visibility.watchers(table, board, who)
