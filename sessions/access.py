"""Views fetch campaigns and characters only through these, so none can forget the check."""

from typing import NamedTuple

from django.db.models import Q

from accounts.models import Player
from sessions.errors import NotFound
from sessions.models import Campaign, Placement, Seat
from sessions.state.mirror import Mirror
from sessions.state.roster import NO_SEAT, ONLOOKER, Right, rosters
from sessions.state.table import Table
from sheets.models import Character


def table_for(player: Player, campaign_id: int, right: Right | None = None) -> Table:
    return table_of(player.pk, campaign_id, right)


def table_of(player_id: int, campaign_id: int, right: Right | None = None) -> Table:
    roster = rosters([campaign_id]).get(campaign_id)
    if roster is None:
        raise NotFound(NO_SEAT)
    table = Mirror(roster).table(player_id)
    if right:
        roster.require(player_id, right)
    return table


def seat_of(player: Player, campaign_id: int) -> Seat:
    if seat := player.seats.filter(campaign=campaign_id).first():
        return seat
    raise NotFound(NO_SEAT)


def onlooker(table: Table) -> Table:
    """The same campaign, as it is seen by one who has no secret there."""
    return Mirror(table.roster).table(ONLOOKER.id)


def character_for(player: Player, character_id: int) -> tuple[Table, Character]:
    """A character that this player may see, and the table where it is."""
    places = Placement.objects.filter(character=character_id, campaign__seats__player=player)
    if (place := places.first()) is None:
        raise NotFound("There is no such character, or it is not at one of your tables.")
    table = table_for(player, place.campaign_id)
    return table, table.own(table.character(character_id))


def controlled_character(player: Player, character_id: int) -> tuple[Table, Character]:
    """One that this player may change."""
    table, character = character_for(player, character_id)
    table.controlled(character_id)
    return table, character


class Invite(NamedTuple):
    campaign: Campaign
    token: str

    @property
    def is_to_watch(self) -> bool:
        return self.token == self.campaign.watch_invite


def invite_for(token: str) -> Invite:
    token = token.replace("\0", " ")
    if (
        campaign := Campaign.objects.shared()
        .filter(Q(invite=token) | Q(watch_invite=token))
        .first()
    ):
        return Invite(campaign, token)
    raise NotFound("This invite is mistyped, or has been replaced. Ask your GM for the new one.")


def linked_character(link: str) -> Character:
    linked = Character.objects.filter(link=link, owner__is_active=True)  # who else could revoke it?
    if character := linked.exclude(status=Character.Status.BINNED).first():
        return character
    raise NotFound("This link is mistyped, or its character's player has revoked it.")
