from django.db import models

from sessions.models import Campaign
from sheets.models import Tracked


class Card(Tracked):
    """One that is secret has a `preparer`. Undoing its making leaves an empty row."""

    class Status(models.TextChoices):
        OUT = "out"
        AWAY = "away"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="cards")
    status = models.CharField(max_length=10, choices=Status, default=Status.OUT)

    kind = "card"
    tracked = ("status",)
    standing = "_status"
    bound = ("filled", "size", "track")
