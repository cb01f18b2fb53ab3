"""The core's models. A feature's own are in its `models`."""

from sessions.models.campaigns import Campaign, Placement, Seat, SeatClaim
from sessions.models.fights import FightRecord, Npc
from sessions.models.log import Change, Event, WordList
from sessions.models.pending import Pending
from sessions.models.small_sheets import SmallSheet

__all__ = [
    "Campaign",
    "Change",
    "Event",
    "FightRecord",
    "Npc",
    "Pending",
    "Placement",
    "Seat",
    "SeatClaim",
    "SmallSheet",
    "WordList",
]
