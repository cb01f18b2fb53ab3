"""Every open page moves its mark after every roll, so marks are gathered and stored together."""

import threading
from contextlib import suppress
from itertools import chain

from django.db import Error, connection

from sessions.models import Event, Seat
from sessions.state.table import Table

AT_ONCE = 1000
# One statement for many tables, since no action can be stored meanwhile.
# A mark never goes back, or past the end of the log.
MOVE_MARKS = f"""
    UPDATE {Seat._meta.db_table} AS seat SET read_to = (
        SELECT COALESCE(MAX(seq), 0) FROM {Event._meta.db_table}
        WHERE campaign_id = mark.column1 AND seq <= mark.column3
    )
    FROM (VALUES {{rows}}) AS mark
    WHERE seat.campaign_id = mark.column1 AND seat.player_id = mark.column2
    AND COALESCE(seat.read_to, -1) < mark.column3
"""

gathering = threading.Lock()
unstored: dict[tuple[int, int], int] = {}  # by campaign and player


def move(campaign_id: int, player_id: int, seq: int) -> bool:
    """Returns whether it is the first since they were last stored."""
    with gathering:
        is_first = not unstored
        unstored[campaign_id, player_id] = max(seq, unstored.get((campaign_id, player_id), 0))
        return is_first


def store() -> None:
    with gathering:
        marks = [(*seat, seq) for seat, seq in unstored.items()]
        unstored.clear()
    with suppress(Error), connection.cursor() as cursor:  # with a full disk, people can still read
        for start in range(0, len(marks), AT_ONCE):
            some = marks[start : start + AT_ONCE]
            rows = ", ".join(["(%s, %s, %s)"] * len(some))
            cursor.execute(MOVE_MARKS.format(rows=rows), list(chain.from_iterable(some)))


def of(seat: Seat) -> int | None:
    moved = unstored.get((seat.campaign_id, seat.player_id))
    return max(moved, seat.read_to or 0) if moved else seat.read_to


def on_opening(table: Table) -> int:
    """Someone who is here for the first time has missed nothing."""
    seat = table.campaign.seats.get(player=table.me.id)
    if (read_to := of(seat)) is None:
        move(table.campaign.pk, table.me.id, read_to := table.roster.last_seq)
        store()
    return read_to
