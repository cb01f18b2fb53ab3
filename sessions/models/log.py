import re
from typing import Any

from django.db import models
from django.db.models import Expression, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Player
from sessions.models.campaigns import Campaign
from sheets.models import Character

PART = re.compile(r"(.*\.[0-9]+\.)?")
BUNDLE = "*"  # after the part, in place of a field's name
IN_SERIES = Q(series__isnull=False)


class Event(models.Model):
    """One thing that happened. Nobody is shown an event except through `sessions.log.view`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    actor = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+", db_index=False)
    key = models.CharField(max_length=64, null=True)
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=20)
    data = models.JSONField()  # its fact: see sessions/log/facts.py
    status = models.JSONField(null=True)  # what has become of it since
    result = models.JSONField(null=True)  # for its actor, such as the id of what it made
    audience = models.JSONField(null=True)  # player ids, or null for everyone
    secret = models.JSONField(null=True)  # more data, for the keepers alone
    keepers = models.JSONField(null=True)
    # How to work it out again, while it offers a reroll. No viewer is ever given this.
    replay = models.JSONField(null=True)
    quiet = models.BooleanField(default=False)  # has no entry in the log
    touched = models.TextField(blank=True)  # topics, separated by spaces
    words = models.TextField(blank=True)  # all its text, secrets too, folded for searching

    class Meta:
        constraints = [
            models.UniqueConstraint("campaign", "seq", name="one_event_a_number"),
            models.UniqueConstraint("actor", "key", name="one_event_a_key"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.seq}"


class WordList(models.Model):
    """Each different word in one stretch of a log, secrets too. See `history/word_lists.py`."""

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="word_lists", db_index=False
    )
    first = models.PositiveIntegerField()
    last = models.PositiveIntegerField()
    version = models.PositiveIntegerField(default=0)  # goes up when one of its entries changes
    words = models.TextField(null=True)  # None until it is made, or made again

    class Meta:
        constraints = [models.UniqueConstraint("campaign", "first", name="one_list_a_stretch")]

    def __str__(self) -> str:
        return f"Words of events {self.first} to {self.last}"


def last_seq() -> Expression:
    """A campaign's latest number, as an annotation."""
    newest_first = Event.objects.filter(campaign=OuterRef("pk")).order_by("-seq")
    return Coalesce(Subquery(newest_first.values("seq")[:1]), 0)


class Change(models.Model):
    """Filed under the thing, so that a character's history outlives any campaign.

    A bundle stands for many values of one foe, so its `before` and `after` are dictionaries.
    One with a `patch` has no `before` or `after` until it has been through `long_texts.in_full`.
    """

    thing = models.CharField(max_length=40)
    field = models.CharField(max_length=120)
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)
    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, db_index=False)
    seq = models.PositiveIntegerField()
    actor = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    undone = models.BooleanField(default=False)  # or itself an undo: either way, it doesn't stand
    makes = models.BooleanField(default=False)  # it is among the first values of its part
    series = models.BigIntegerField(null=True)  # of changes to one long text
    patch = models.JSONField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["thing", "id"]),
            models.Index(fields=["campaign", "seq"]),
            models.Index(fields=["thing", "field", "id"], condition=IN_SERIES, name="long_texts"),
            models.Index(fields=["series", "id"], condition=IN_SERIES, name="series_of_changes"),
        ]

    def __str__(self) -> str:
        return f"{self.thing} {self.field}: {self.before} → {self.after}"

    @property
    def makes_thing(self) -> bool:
        return self.makes and not part_at(self.field)

    def each_value(self) -> list[tuple[str, Any, Any]]:
        """Its field, `before` and `after`."""
        if not self.field.endswith(BUNDLE):
            return [(self.field, self.before, self.after)]
        before, after = self.before or {}, self.after or {}
        return [(each, before.get(each), after.get(each)) for each in before | after]


def part_at(field: str) -> str:
    """The item or combatant that has this field, such as `gear.3.`, or "" for the thing itself."""
    return match[0] if (match := PART.match(field)) else ""


def is_column(field: str) -> bool:
    return field.startswith("_") and field[1:] in Character.tracked
