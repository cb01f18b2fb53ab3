from django.db import models

from sessions.features.dispatch.models import Follower, Personal
from sessions.models import Campaign

DISCORD = "discord"  # a topic
SORTS = {
    "posts": "Posts",
    "rolls": "Rolls",
    "scenes": "Scenes",
    "recaps": "Recaps",
    "notices": "Notices and changes to sheets",
}


def usual_sorts() -> list[str]:
    return ["posts", "rolls", "scenes", "recaps"]


class Webhook(Follower):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    # Whoever has it can post in the channel, so it is shown to nobody. Blank once it is gone.
    url = models.TextField(blank=True)
    sends = models.JSONField(default=usual_sorts)
    parts_sent = models.PositiveSmallIntegerField(default=0)  # of the entry after the cursor
    has_pinged = models.BooleanField(default=True)  # whoever is up, as of the cursor

    def __str__(self) -> str:
        return f"Discord for {self.campaign}"


class DiscordUser(Personal):
    """Whom to ping when it is this seat's turn."""

    number = models.CharField(max_length=20)

    class Meta:
        constraints = [models.UniqueConstraint("seat", name="one_discord_user_a_seat")]

    def __str__(self) -> str:
        return f"{self.player} on Discord"
