"""The characters that a player has in no campaign."""

from django.db.models import QuerySet

from sessions.state.table import Table
from sheets.models import Character, of_family


def shelved(owner_id: int) -> QuerySet[Character]:
    on_shelf = Character.objects.filter(owner=owner_id, placement__campaign__is_shelf=True)
    return on_shelf.exclude(status=Character.Status.BINNED).order_by("-pk")


def bringable(table: Table) -> QuerySet[Character]:
    return shelved(table.me.id).filter(of_family(table.campaign.game_id))
