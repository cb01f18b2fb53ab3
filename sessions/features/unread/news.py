"""What a player has missed. It is worked out from what they may see, and from nothing else."""

from contextlib import closing
from itertools import islice
from typing import NamedTuple

from accounts.models import Player
from sessions import access
from sessions.features.unread import marks
from sessions.models import Event, Pending, Seat
from sessions.state.keys import FIGHT, State
from sessions.state.table import Table
from sessions.state.viewer import derived
from sessions.writing import pending

MOST = 100  # shown as 99+
UNCOUNTED = ("note", "edit")  # such as who has sat down, or lost a hit point


class News(NamedTuple):
    unread: int
    is_my_turn: bool
    is_asked: bool

    @property
    def call(self) -> str:
        return "A roll is waiting" if self.is_asked else "Your turn" if self.is_my_turn else ""


def unread(campaign_id: int, player_id: int, read_to: int) -> list[int]:
    """The numbers of the first such entries."""
    events = Event.objects.filter(campaign=campaign_id, seq__gt=read_to, quiet=False)
    others = events.exclude(actor=player_id).exclude(kind__in=UNCOUNTED).order_by("seq")
    rows = others.values_list("seq", "audience", "data__deleted")
    seen = (
        seq
        for seq, to, is_gone in rows.iterator(MOST)
        if not is_gone and (to is None or player_id in to)
    )
    with closing(seen):  # or its cursor would wait for the garbage collector
        return list(islice(seen, MOST))


@derived
def my_turn(table: Table) -> str:
    """A mark that is different for each turn of this player's, or nothing if it is not theirs."""
    if not (fight := table.world.fight) or fight.is_decided:
        return ""
    is_mine = any(table.world.player_of(each.sheet) == table.me.id for each in fight.up)
    return fight.turn_id if is_mine else ""


def for_home(player: Player) -> dict[int, News]:
    """By campaign."""
    seats = player.seats.filter(campaign__is_shelf=False, campaign__is_archived=False)
    asked = set(Pending.objects.filter(asked=player).values_list("campaign", flat=True))
    asked |= asked_meanwhile(player)
    return {
        seat.campaign_id: News(count(seat), has_turn(seat), seat.campaign_id in asked)
        for seat in seats.filter(campaign__arriving_since=None).select_related("campaign")
    }


def asked_meanwhile(player: Player) -> set[int]:
    """The campaigns where another's roll waits, and one of their characters could help."""
    rows = Pending.objects.filter(campaign__seats__player=player).exclude(question__meanwhile={})
    return {
        row.campaign_id
        for row in rows
        if pending.side_questions(access.table_of(player.pk, row.campaign_id), row)
    }


def count(seat: Seat) -> int:
    read_to = marks.of(seat)
    return 0 if read_to is None else len(unread(seat.campaign_id, seat.player_id, read_to))


def has_turn(seat: Seat) -> bool:
    has_fight = State(seat.campaign.values)[FIGHT]
    return bool(has_fight and my_turn(access.table_of(seat.player_id, seat.campaign_id)))
