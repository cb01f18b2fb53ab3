"""Their whole state is in their values, so undoing their making leaves an empty row."""

from typing import Any, Self

from django.db import models

from accounts.models import Player
from rules.turns.record import FightValues
from sessions.models.campaigns import Campaign
from sheets.models import Tracked


class FightRecord(Tracked):
    """A fight as it is stored, NPCs and all. Its `state` is "setup", "on" or "over"."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fights")

    kind = "encounter"
    standing = "state"
    bound = ("turn", "done")

    @classmethod
    def from_db(cls, *args: Any, **more: Any) -> Self:
        record = super().from_db(*args, **more)
        if "values" not in record.get_deferred_fields():
            record.values = FightValues(record.values)
        return record


class Npc(Tracked):
    """A person or a monster that is kept for later. Removing one leaves it with no `name`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="npcs")
    author = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")

    kind = "npc"
