from datetime import timedelta

from django.db import models
from django.utils import timezone

from sessions.features.dispatch.models import Follower, Personal

REASONS = {
    "turn": "My turn",
    "roll": "A roll asked of me",
    "whisper": "A whisper to me",
    "mention": "A mention of me",
    "night": "The next game night, an hour before",
    "post": "Any post",
}
USUAL = [each for each in REASONS if each != "post"]
LOOK_LASTS = timedelta(seconds=45)  # a page that is in view says so every 20


class Subscription(Follower, Personal):
    """One browser's, to one table."""

    session_key = models.CharField(max_length=40)  # it lasts only while that is signed in
    origin = models.CharField(max_length=300)  # where that browser finds Napkin
    endpoint = models.TextField()
    keys = models.JSONField()
    wants = models.JSONField()
    alarm = models.DateTimeField(null=True)  # when the next game night's reminder is due
    reminded_of = models.CharField(max_length=40, blank=True)  # the time of that night

    class Meta:
        constraints = [
            models.UniqueConstraint("seat", "session_key", name="one_subscription_a_browser")
        ]

    def __str__(self) -> str:
        return f"Notifications for {self.player}"


class LookQuerySet(models.QuerySet["Look"]):
    def going_on(self) -> "LookQuerySet":
        return self.filter(is_visible=True, at__gt=timezone.now() - LOOK_LASTS)


class Look(Personal):
    """When a tab last had the table in view. Noted only if the seat has a subscription."""

    tab = models.CharField(max_length=40)
    at = models.DateTimeField()
    is_visible = models.BooleanField()

    objects = LookQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("seat", "tab", name="one_look_a_tab")]

    def __str__(self) -> str:
        return f"{self.player} at {self.at}"
