"""Boards are not tracked: a stroke has no history. A mark notes the event that last changed it."""

from django.db import models

from accounts.models import Player
from sessions.models.campaigns import Campaign
from sheets.models import Picture


class Board(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="boards")
    name = models.CharField(max_length=60)
    is_shown = models.BooleanField(default=False)  # to the players, who see one board at most
    is_locked = models.BooleanField(default=False)
    has_grid = models.BooleanField(default=False)
    background = models.ForeignKey(Picture, models.PROTECT, null=True, related_name="+")
    background_squares = models.PositiveSmallIntegerField(default=20)  # its width
    swept_seq = models.PositiveIntegerField(default=0)  # when marks last went without a trace

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Mark(models.Model):
    """A stroke or a label. An erased one stays for a while, for undo and for catching up."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="marks", db_index=False)
    name = models.CharField(max_length=32)  # given by its browser, which may be offline
    author = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    seq = models.PositiveIntegerField(default=0)
    is_erased = models.BooleanField(default=False)
    points = models.PositiveIntegerField()
    shape = models.JSONField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint("board", "name", name="one_mark_a_name")]
        indexes = [models.Index(fields=["board", "seq"])]

    def __str__(self) -> str:
        return self.name


class Token(models.Model):
    """Only where someone stands. Their name, picture and state come from their sheet."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="tokens", db_index=False)
    ref = models.CharField(max_length=80)
    x = models.IntegerField()
    y = models.IntegerField()
    is_hidden = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint("board", "ref", name="one_token_each")]

    def __str__(self) -> str:
        return self.ref
