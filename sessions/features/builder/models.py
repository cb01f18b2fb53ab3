from django.db import models

from sessions.models.campaigns import Campaign


class GameDraft(models.Model):
    """The owner's unfinished changes to a campaign's game. The table knows nothing of them."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    parts = models.JSONField()
    replaced = models.JSONField(null=True)  # the draft before a file or a starter took its place

    def __str__(self) -> str:
        return f"Draft for {self.campaign}"
