"""A seat that passes to a new browser can leave one person with two accounts."""

from collections.abc import Collection

from accounts.models import Player
from sessions.features.cards.models import Card
from sessions.features.dice.models import RandomTableRecord
from sessions.models import Change, Event, FightRecord, Npc, Pending, Seat
from sessions.plumbing.text import folded


def seats_passed(earlier: Player, to: Player) -> list[Seat]:
    """The seats that the one account held first, and the other after it.

    Never the other way round, or whoever took a seat could lure its secrets after it with a link.
    And only under one name: a seat may pass to somebody else, who shares a tablet with the first.
    """
    if folded(earlier.name) != folded(to.name):
        return []
    found = []
    for first in earlier.former_seats.select_related("seat"):
        second = first.seat.former.filter(player=to).first()
        if second.pk > first.pk if second else first.seat.player_id == to.pk:
            found.append(first.seat)
    return found


def has_anything(player: Player, apart_from: Collection[int] = ()) -> bool:
    """Whether it has rights or ways in of its own, or has anything outside these campaigns."""
    if not player.is_guest or player.may_start_campaigns or player.api_token:
        return True
    in_campaigns = [
        player.seats.filter(campaign__is_shelf=False),
        player.notes.all(),
        Npc.objects.filter(author=player),
        FightRecord.objects.filter(values__preparer=player.pk),
        Card.objects.filter(values__preparer=player.pk),
        RandomTableRecord.objects.filter(author=player),
        Pending.objects.filter(actor=player),
        Event.objects.filter(actor=player, quiet=False),
        Change.objects.filter(actor=player),
    ]
    return (
        any(rows.exclude(campaign__in=apart_from).exists() for rows in in_campaigns)
        or player.characters.exclude(placement__campaign__in=apart_from).exists()
        or player.former_seats.exclude(seat__campaign__in=apart_from).exclude(rolls=[]).exists()
    )
