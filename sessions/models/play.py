"""Things whose whole state is in their values. Undoing their making leaves an empty row."""

from django.db import models

from sessions.models.campaigns import Campaign
from sheets.models import Thing


class Encounter(Thing):
    """A fight as it is stored, NPCs and all. Its `state` is "setup", "on" or "over"."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")

    standing = "state"


class GameSession(Thing):
    """One evening: `number`, `first_seq`, `started` and `came`; then `last_seq` and `recap`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="game_sessions")
