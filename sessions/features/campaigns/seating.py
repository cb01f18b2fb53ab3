"""Changes to seats, made to the database and to the roster in memory alike."""

from accounts.models import Player
from accounts.tokens import new_token
from rules.errors import Refusal
from sessions.features.campaigns import belongings, clearing
from sessions.features.campaigns.belongings import Move
from sessions.features.characters import placement
from sessions.features.desk import notes
from sessions.models import Seat, SeatClaim
from sessions.plumbing.text import folded
from sessions.state.keys import renumbered
from sessions.state.roster import Member
from sessions.state.table import Table


def replace_invite(table: Table) -> None:
    table.campaign.invite, table.campaign.watch_invite = new_token(), new_token()
    table.campaign.save(update_fields=["invite", "watch_invite"])
    SeatClaim.objects.at(table.campaign).delete()


def check_name(table: Table, player: Player, seat: Seat) -> None:
    """Before a seat passes to an account that has a name of its own."""
    others = (m.name for m in table.roster.members.values() if m.id != seat.player_id)
    if folded(player.name) in map(folded, others):
        raise Refusal(
            f"Someone at this table is called {player.name}. Change your name under Account first."
        )


def non_owner(table: Table, player_id: int) -> Member:
    if player_id == table.campaign.owner_id:
        raise Refusal("The campaign's owner keeps their seat.")
    return table.seated(player_id)


def unseat(table: Table, *members: Member) -> None:
    leaving = [each.id for each in members]
    placement.shelve(table, table.placed().filter(owner__in=leaving))
    seats = table.campaign.seats.filter(player__in=leaving)
    # A stand-in for an imported seat is nobody without it.
    Player.objects.filter(seats__in=seats.filter(link__isnull=False)).update(is_active=False)
    seats.delete()
    for each in leaving:
        del table.roster.members[each]


def reseat(table: Table, seat: Seat, player: Player, witness: int | None = None) -> Move:
    """Pass a seat on, with its role, its turn to tell and its belongings."""
    old, state = seat.player_id, table.state
    del table.roster.members[old]
    table.roster.members[player.pk] = Member(player.pk, player.name, seat.colour)
    table.roster.roles[player.pk] = seat.role
    table.placed().filter(owner=old).update(owner=player)
    move = Move(old, player.pk, witness)
    state.values.update(renumbered(state.values, move.renumber))
    belongings.vacate(seat)
    seat.player, seat.link = player, None
    belongings.pass_on(table, seat, move)
    seat.save()
    if table.campaign.owner_id == old:
        give_campaign(table, player.pk)
    return move


def dissolve(table: Table) -> None:
    """Delete the campaign. Its players keep their characters and their notes."""
    unseat(table, *table.roster.members.values())
    notes.shelve(table.campaign)
    replace_invite(table)
    clearing.delete(table.campaign)


def set_role(table: Table, player_id: int, role: str) -> None:
    table.campaign.seats.filter(player=player_id).update(role=role)
    table.roster.roles[player_id] = role


def give_campaign(table: Table, player_id: int) -> None:
    table.campaign.owner_id = player_id
    table.campaign.save(update_fields=["owner"])
    claims = SeatClaim.objects.at(table.campaign)
    # What a claim gives depends on who approved it, and an owner's seat can't be claimed.
    (claims.approved() | claims.filter(seat__player=player_id)).delete()
    # An owner's rights come from owning, so that they too can be passed on whole.
    set_role(table, player_id, Seat.Role.PLAYER)
