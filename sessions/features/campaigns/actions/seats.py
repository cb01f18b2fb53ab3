"""Coming to a campaign, and leaving it."""

from collections import Counter
from typing import Literal

from django.utils import timezone

from accounts.models import Player
from rules.errors import Refusal
from sessions.errors import NotFound
from sessions.features.campaigns import seating
from sessions.features.campaigns.seating import give_campaign, non_owner, replace_invite, unseat
from sessions.models import Seat, SeatClaim
from sessions.state.roster import Member, Right, Roster
from sessions.state.table import Table
from sessions.state.topics import SEATS
from sessions.writing.action import Action, Entry, Id, InnerAction, OutsiderAction, note
from sessions.writing.resuming import call_off_all

NOBODY = 0  # in place of a player's id, for a browser that is not signed in
MAX_SEATS = 100
MAX_CLAIMS = 20
HEIRS: list[str] = [Seat.Role.GM, Seat.Role.PLAYER]  # a spectator must not come by its secrets


class Join(OutsiderAction):
    invite: str
    watching: bool = False
    new_name: str | None = None  # here, so that it changes only if they get a seat

    def run(self, table: Table) -> Entry:
        watching = is_to_watch(table, self.invite) or self.watching
        members = table.roster.members
        if table.me.id in members:
            return note(f"{table.me.name} is here already.", quiet=True)
        if len(members) >= MAX_SEATS:
            raise Refusal(f"This table is full: it seats {MAX_SEATS}.")
        SeatClaim.objects.at(table.campaign).filter(claimant=table.me.id).delete()
        if self.new_name:
            me = Player.objects.get(pk=table.me.id)
            me.name = self.new_name
            me.save(update_fields=["name"])
            table.me = table.me._replace(name=self.new_name)
        worn = Counter(member.colour for member in members.values())
        colour = min(range(Seat.COLOURS), key=lambda colour: worn[colour])
        role = Seat.Role.SPECTATOR if watching else Seat.Role.PLAYER
        table.campaign.seats.create(player_id=table.me.id, colour=colour, role=role)
        table.roster.roles[table.me.id] = role
        table.me = members[table.me.id] = table.me._replace(colour=colour)
        does = "comes to watch" if watching else "sits down at the table"
        return note(f"{table.me.name} {does}.", SEATS)


class VisitorsAction(OutsiderAction):
    """One by a browser that need not be signed in, so that asking makes no account."""

    def performer(self, roster: Roster, player_id: int) -> Member:
        if player_id == NOBODY:
            return Member(NOBODY, "Somebody", colour=0)
        return super().performer(roster, player_id)


class ClaimSeat(VisitorsAction):
    is_anonymous = True

    invite: str
    player: Id
    browser: str = ""

    def run(self, table: Table) -> Entry:
        seat = table.campaign.seats.get(player=non_owner(table, self.player).id)
        if is_to_watch(table, self.invite) and seat.role != Seat.Role.SPECTATOR:
            raise Refusal("This link is for watching. Ask your GM for the players' invite.")
        claimant = Player.objects.filter(pk=table.me.id).first()
        if claimant:
            seating.check_name(table, claimant, seat)
        claims = SeatClaim.objects.at(table.campaign)
        claims.made_by(self.browser, table.me.id).delete()
        if claims.filter(approved=None).count() >= MAX_CLAIMS:
            raise Refusal("Too many people are waiting. Ask your GM to answer them first.")
        seat.claims.create(browser=self.browser, claimant=claimant)
        return note("Somebody asks for their old seat.", SEATS, quiet=True)


class AnswerClaim(Action):
    """Let the browser that asks for a seat take it, within a day, or turn it away."""

    right = Right.OWNER
    undoable = False

    action: Literal["answer_claim"] = "answer_claim"
    claim: Id
    approve: bool

    def run(self, table: Table) -> Entry:
        claim = SeatClaim.objects.at(table.campaign).filter(pk=self.claim)
        if not claim.exists():
            raise Refusal("That request has been answered or withdrawn.")
        if self.approve:
            claim.update(approved=timezone.now())
        else:
            claim.delete()
        answer = "granted" if self.approve else "turned down"
        return note(f"A request for a seat is {answer}.", SEATS, quiet=True)


class RemovePlayer(Action):
    """Unseat a player. Their characters and notes go with them, and the invite is replaced."""

    right = Right.OWNER
    undoable = False
    works_archived = True

    action: Literal["remove_player"] = "remove_player"
    player: Id

    def run(self, table: Table) -> Entry:
        member = non_owner(table, self.player)
        rolls = call_off_all(table, member.id)
        unseat(table, member)
        replace_invite(table)
        return note(f"{member.name} is removed from the table.", SEATS, *rolls)


class Leave(Action):
    """Give up your seat, and take your characters and notes with you."""

    right = None
    undoable = False
    works_archived = True

    action: Literal["leave"] = "leave"

    def run(self, table: Table) -> Entry:
        rolls = call_off_all(table, table.me.id)
        unseat(table, non_owner(table, table.me.id))
        return note(f"{table.me.name} leaves the table.", SEATS, *rolls)


class LeaveServer(InnerAction):
    """This player's account has ended. Their campaign goes to a co-GM, or the longest seated."""

    right = None
    works_archived = True

    is_removed: bool = False  # by the host, so the invite must not let them back in

    def run(self, table: Table) -> Entry:
        rolls = call_off_all(table, table.me.id)
        unseat(table, table.me)
        if table.is_owner and (seats := table.campaign.seats.filter(role__in=HEIRS)):
            heir = min(seats, key=lambda seat: (bool(seat.link), HEIRS.index(seat.role)))
            give_campaign(table, heir.player_id)
        if not self.is_removed:
            return note(f"{table.me.name} has left the server.", SEATS, *rolls)
        replace_invite(table)
        text = f"The host has removed {table.me.name}, and the invite is replaced."
        return note(text, SEATS, *rolls)


class EraseSeat(LeaveServer):
    """This player is deleting their account, and with it any campaign that has no heir."""

    def run(self, table: Table) -> Entry:
        if not table.is_owner or table.campaign.has_heir():
            return super().run(table)
        seating.dissolve(table)
        return note(f"{table.campaign} is deleted.", SEATS)


def is_to_watch(table: Table, invite: str) -> bool:
    # Checked again here, inside the transaction, since it may have been replaced a moment ago.
    if invite not in (table.campaign.invite, table.campaign.watch_invite):
        raise NotFound("This invite has been replaced. Ask your GM for the new one.")
    return invite == table.campaign.watch_invite
