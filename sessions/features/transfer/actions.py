"""An imported seat is held by a stand-in until its player opens its link."""

from accounts.models import Player
from rules.errors import Refusal
from sessions.errors import NotFound
from sessions.features.campaigns.seating import check_name, reseat
from sessions.state.table import Table
from sessions.state.topics import SEATS
from sessions.writing.action import Entry, OutsiderAction, note

USED = "This link is mistyped, or its seat has been claimed. Ask your GM."


class TakeSeat(OutsiderAction):
    """By the stand-in, whose account a newcomer gets, or by someone who has one already."""

    link: str

    def run(self, table: Table) -> Entry:
        if (seat := table.campaign.seats.filter(link=self.link).first()) is None:
            raise NotFound(USED)
        stand_in, me = seat.player, Player.objects.get(pk=table.me.id)
        seat.claims.all().delete()
        if me == stand_in:
            seat.link = None
            seat.save()
            return note(f"{me.name} claims their seat.", SEATS)
        if me.pk in table.roster.members:
            raise Refusal(f"You have a seat here already. Send this link to {stand_in}.")
        check_name(table, me, seat)
        move = reseat(table, seat, me)
        table.me = table.roster.members[me.pk]
        return note(f"{me.name} claims {stand_in}'s seat.", SEATS, move=move)
