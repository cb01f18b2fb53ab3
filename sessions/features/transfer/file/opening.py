"""The last of an import: a trial, and then one short transaction that makes it visible."""

from django.db import transaction

from accounts.models import Player
from accounts.tokens import new_token
from rules.errors import Refusal
from sessions.models import Campaign, Seat
from sessions.parts.tree import PartTree
from sessions.state.mirror import Mirror
from sessions.state.roster import Member, rosters


def try_out(campaign: Campaign) -> None:
    """Values can each be sound and still not fit together. Drawing the table finds that out."""
    roster = rosters([campaign.pk])[campaign.pk]
    owner = campaign.owner
    me = roster.members[owner.pk] = Member(owner.pk, owner.name, 0)
    roster.roles[me.id] = Seat.Role.GM
    tree = PartTree()
    list(tree.check_all(Mirror(roster).table(me.id)))
    if any(each.drawn.is_broken for each in tree.shown.values()):
        raise Refusal("This file's fight or table state is damaged: it can't be shown.")


@transaction.atomic
def open_up(campaign: Campaign, own_seat: Seat, unseated: list[Player]) -> None:
    campaign.seats.filter(player__in=unseated).delete()
    stand_in, own_seat.player = own_seat.player, campaign.owner
    own_seat.save()
    stand_in.delete()
    for seat in campaign.seats.exclude(player=campaign.owner):
        seat.link = new_token()
        seat.save()
    Player.objects.filter(seats__campaign=campaign).update(is_active=True)
    campaign.arriving_since = None
    campaign.save()
