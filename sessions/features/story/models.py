from django.db import models

from sessions.models.campaigns import Campaign
from sheets.models import Tracked


class GameSession(Tracked):
    """One evening: `number`, `first_seq`, `started` and `came`; then `last_seq` and `recap`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="game_sessions")

    kind = "gamesession"
