"""Their whole state is in their values, so undoing their making leaves an empty row."""

from django.db import models

from accounts.models import Player
from sessions.models.campaigns import Campaign
from sheets.models import Tracked


class FightRecord(Tracked):
    """A fight as it is stored, NPCs and all. Its `state` is "setup", "on" or "over"."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fights")

    kind = "encounter"
    standing = "state"


class Npc(Tracked):
    """A person or a monster that is kept for later. Removing one leaves it with no `name`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="npcs")
    author = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")

    kind = "npc"
