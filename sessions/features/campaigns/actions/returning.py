"""Sitting down again in a seat from before. An entry's `move` is for `take_seat` to finish."""

from accounts.models import Player
from rules.errors import Refusal
from sessions.features.campaigns import belongings, twins
from sessions.features.campaigns.actions.seats import VisitorsAction
from sessions.features.campaigns.belongings import Move
from sessions.features.campaigns.seating import check_name, reseat
from sessions.models import Seat, SeatClaim
from sessions.state.table import Table
from sessions.state.topics import SEATS
from sessions.writing.action import Entry, Id, OutsiderAction, note


class TakeClaimedSeat(VisitorsAction):
    """The entry's author is the account that the browser is now to be signed in to."""

    claim: Id

    def run(self, table: Table) -> Entry:
        claims = SeatClaim.objects.at(table.campaign).approved().unexpired()
        claim = claims.filter(pk=self.claim).first()
        if claim is None:
            raise Refusal("That request has been answered or withdrawn.")
        seat, old = claim.seat, claim.seat.player
        if claim.is_being_taken:  # so this is a reload or a second tab, while the log follows
            table.me = table.roster.members[old.pk]
            taken = table.campaign.events.filter(actor=old, result__has_key="move").order_by("seq")
            unfinished = taken.values_list("result__move", flat=True).last()  # if it was cut short
            return note(f"{old.name} is here already.", quiet=True, move=unfinished)
        if table.me.id in table.roster.members:
            raise Refusal("You have a seat here already.")
        me, move = Player.objects.filter(pk=table.me.id).first(), None
        if claim.opens_account and (me is None or only_stands_in(me, old)):
            me = old
        else:
            if me:
                check_name(table, me, seat)
            me = me or Player.objects.create(name=old.name)
            witness = None if claim.opens_account else table.campaign.owner_id
            move = reseat(table, seat, me, witness)
            seat.claims.exclude(pk=claim.pk).delete()
        claim.claimant = me
        claim.save()
        table.me = table.roster.members[me.pk]
        whose = "their" if me.name == old.name else f"{old.name}'s"
        return note(f"{me.name} is back in {whose} seat.", SEATS, move=move)


def only_stands_in(player: Player, older: Player) -> bool:
    """Whether all that this account has will follow its browser into the older one."""
    seats = twins.seats_passed(older, to=player)
    return not twins.has_anything(player, apart_from=[seat.campaign_id for seat in seats])


class Reunite(OutsiderAction):
    """One browser has been in two accounts that have held a seat. The earlier gets it all."""

    works_archived = True

    seat: Id
    later: Id

    def run(self, table: Table) -> Entry:
        me = Player.objects.get(pk=table.me.id)
        seat = Seat.objects.filter(pk=self.seat, campaign=table.campaign).first()
        if seat is None or {me.pk, self.later} & table.roster.members.keys() - {seat.player_id}:
            raise Refusal("One of those accounts has another seat at this table.")
        if seat.player_id == self.later:
            move = reseat(table, seat, me)
            seat.claims.all().delete()
            belongings.pass_shelf(table, move)
        else:
            belongings.pass_on(table, seat, move := Move(self.later, me.pk))
            seat.save()
        return note(f"{me.name} is back in their old account.", SEATS, quiet=True, move=move)
