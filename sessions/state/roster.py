"""A campaign and who sits at it: all that is needed to decide what someone may do."""

from collections.abc import Collection
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from sessions.errors import NotAllowed, NotFound
from sessions.models import Campaign, Seat
from sessions.models.log import last_seq
from sessions.plumbing.sql import Lookup, columns, from_row
from sessions.state.keys import ORDER, TELLER, State

NO_SEAT = "There is no such campaign, or you have no seat at it."


class Member(NamedTuple):
    id: int  # the player's
    name: str
    colour: int


ONLOOKER = Member(-1, "", 0)  # a viewer with no seat, who is told what everyone is


class Right(Enum):
    """Each value completes "Only … can do that"."""

    PLAYER = "a player"
    GM = "the {gm}"
    REFEREE = "whoever runs the game"  # the GM or, in a game that has none, any player
    ORGANISER = "the {gm} or the campaign's owner"
    OWNER = "the campaign's owner"


@dataclass
class Roster:
    campaign: Campaign
    last_seq: int
    members: dict[int, Member] = field(default_factory=dict)
    roles: dict[int, str] = field(default_factory=dict)

    @property
    def players(self) -> dict[int, Member]:
        """Everyone but the spectators."""
        return {p: member for p, member in self.members.items() if not self.is_spectator(p)}

    def is_spectator(self, player_id: int) -> bool:
        return player_id == ONLOOKER.id or self.roles.get(player_id) == Seat.Role.SPECTATOR

    @property
    def first_gm(self) -> int:
        """The owner, or the player whom the game has handed the telling to."""
        teller: int | None = self.campaign.values.get(TELLER.name)
        return teller if teller and self.has(teller, Right.PLAYER) else self.campaign.owner_id

    @property
    def gm_ids(self) -> list[int]:
        first = self.first_gm
        return [first, *(p for p in self.members if p != first and self.has(p, Right.GM))]

    @property
    def gm_title(self) -> str:
        """The game's own word for them."""
        return self.campaign.game.story.gm_title if self.campaign.game else "GM"

    @property
    def order(self) -> list[int]:
        """The players round the table: as they rolled for it, and latecomers last."""
        players = self.players
        rolled = [p for p in State(self.campaign.values)[ORDER] or [] if p in players]
        return list(dict.fromkeys([*rolled, *players]))

    @property
    def next_teller(self) -> int:
        order = self.order
        return order[(order.index(self.first_gm) + 1) % len(order)]

    def member(self, player_id: int) -> Member:
        if player_id not in self.members:
            raise NotFound(NO_SEAT)
        return self.members[player_id]

    def has(self, player_id: int, right: Right) -> bool:
        match right:
            case Right.PLAYER:
                return player_id in self.members and not self.is_spectator(player_id)
            case Right.GM:
                is_co_gm = player_id in self.members and self.roles[player_id] == Seat.Role.GM
                return is_co_gm or player_id == self.first_gm
            case Right.REFEREE:
                game = self.campaign.game
                needs_gm = game is None or game.story.needs_gm
                return self.has(player_id, Right.GM if needs_gm else Right.PLAYER)
            case Right.ORGANISER:
                return self.has(player_id, Right.REFEREE) or self.has(player_id, Right.OWNER)
            case Right.OWNER:
                return player_id == self.campaign.owner_id

    def rights(self, player_id: int) -> frozenset[Right]:
        return frozenset(right for right in Right if self.has(player_id, right))

    def require(self, player_id: int, right: Right) -> None:
        if self.is_spectator(player_id):
            raise NotAllowed("You are watching. The campaign's owner can make you a player.")
        if not self.has(player_id, right):
            raise NotAllowed(f"Only {right.value.format(gm=self.gm_title)} can do that.")


campaigns = Lookup(Campaign.objects.values_list(*columns(Campaign), last_seq()), "pk")
seats = Lookup(
    Seat.objects.values_list("campaign", "role", "player", "player__name", "colour"), "campaign"
)


def rosters(campaign_ids: Collection[int]) -> dict[int, Roster]:
    """Two queries, however many campaigns."""
    found = {}
    for *row, last in campaigns([(pk,) for pk in campaign_ids]):
        campaign = from_row(Campaign, row)
        found[campaign.pk] = Roster(campaign, last)
    for campaign_id, role, player_id, name, colour in seats([(pk,) for pk in found]):
        roster = found[campaign_id]
        roster.members[player_id] = Member(player_id, name, colour)
        roster.roles[player_id] = role
    return found
