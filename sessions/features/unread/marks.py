"""Every open page moves its mark after every roll, so marks are gathered and stored together."""

import threading
from collections import defaultdict
from contextlib import suppress

from django.db import Error, transaction
from django.db.models import Subquery
from django.db.models.functions import Least

from sessions.models import Campaign, Seat
from sessions.models.log import last_seq
from sessions.state.table import Table

gathering = threading.Lock()
unstored: dict[tuple[int, int], int] = {}  # by campaign and player


def move(campaign_id: int, player_id: int, seq: int) -> bool:
    """Returns whether it is the first since they were last stored."""
    with gathering:
        is_first = not unstored
        unstored[campaign_id, player_id] = max(seq, unstored.get((campaign_id, player_id), 0))
        return is_first


def store() -> None:
    """A mark never goes back, or past the end of the log."""
    together = defaultdict[tuple[int, int], list[int]](list)
    with gathering:
        for (campaign_id, player_id), seq in unstored.items():
            together[campaign_id, seq].append(player_id)
        unstored.clear()
    with suppress(Error), transaction.atomic():  # with a full disk, people can still read
        for (campaign_id, seq), players in together.items():
            end = Campaign.objects.filter(pk=campaign_id).values_list(last_seq())
            seats = Seat.objects.filter(campaign=campaign_id, player__in=players)
            seats.exclude(read_to__gte=seq).update(read_to=Least(seq, Subquery(end)))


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
