from django.db import models

from accounts.models import Player
from sessions.models.campaigns import Campaign


class Pending(models.Model):
    """An action that waits for an answer. None of its effects have landed."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pending")
    actor = models.ForeignKey(Player, models.CASCADE, related_name="+")
    asked = models.ForeignKey(Player, models.CASCADE, related_name="+")
    is_private = models.BooleanField(default=False)  # kept even from the GM
    action = models.JSONField()
    script = models.JSONField()
    question = models.JSONField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.question["prompt"])
