from django.db import models
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from accounts.models import Player
from sessions.models import Event, Seat


class Follower(models.Model):
    """Somewhere that a campaign's news goes, and how far it has got."""

    cursor = models.PositiveIntegerField()  # the last event that has been dealt with
    told = models.JSONField(default=list)  # a mark for each turn or roll that it knows is waiting
    # It is left alone until then. Every step changes this, so only one process can take a step.
    due = models.DateTimeField(default=timezone.now)
    is_held = models.BooleanField(default=False)  # a process is calling its service
    failures = models.PositiveIntegerField(default=0)  # in a row
    trouble = models.CharField(max_length=200, blank=True)  # with the last call, in words

    class Meta:
        abstract = True


class Personal(models.Model):
    """It ends with the seat, and does not pass with that to another account."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="%(class)ss")

    class Meta:
        abstract = True


def is_behind(campaign: str) -> models.Q:
    """For followers, given the way from one to its campaign."""
    newest_first = Event.objects.filter(campaign=OuterRef(campaign)).order_by("-seq")
    return models.Q(cursor__lt=Subquery(newest_first.values("seq")[:1]))
