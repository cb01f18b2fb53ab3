"""Boards are not tracked: a stroke has no history. A mark notes the event that last changed it."""

from django.db import models

from accounts.models import Player
from sessions.features.board.shapes import Box
from sessions.models.campaigns import Campaign
from sheets.models import Picture


class Board(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="boards")
    name = models.CharField(max_length=60)
    is_shown = models.BooleanField(default=False)  # to the players, who see one board at most
    is_locked = models.BooleanField(default=False)
    has_grid = models.BooleanField(default=False)
    grid = models.CharField(max_length=10, default="square")
    snaps = models.BooleanField(default=True)
    scale = models.CharField(max_length=30, default="")  # of one square, if not the game's own
    # The map: all of it in one picture, and `map_depth` levels of tiles with more detail.
    background = models.ForeignKey(Picture, models.PROTECT, null=True, related_name="+")
    background_squares = models.FloatField(default=20)  # its width
    background_x = models.IntegerField(default=0)
    background_y = models.IntegerField(default=0)
    map_width = models.PositiveIntegerField(default=1)  # in pixels
    map_height = models.PositiveIntegerField(default=1)
    map_depth = models.PositiveSmallIntegerField(default=0)
    map_seq = models.PositiveIntegerField(default=0)  # when it was put there
    fog = models.CharField(max_length=64, default="")  # its digest, unless nothing is covered
    swept_seq = models.PositiveIntegerField(default=0)  # when something last went without a trace

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Tile(models.Model):
    board = models.ForeignKey(Board, models.CASCADE, related_name="tiles", db_index=False)
    level = models.PositiveSmallIntegerField()
    column = models.PositiveSmallIntegerField()
    row = models.PositiveSmallIntegerField()
    picture = models.ForeignKey(Picture, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["level", "column", "row"]
        constraints = [
            models.UniqueConstraint("board", "level", "column", "row", name="one_tile_a_place")
        ]

    def __str__(self) -> str:
        return f"{self.level}/{self.column}/{self.row}"


class Boxed(models.Model):
    left = models.FloatField(default=0)
    top = models.FloatField(default=0)
    right = models.FloatField(default=0)
    bottom = models.FloatField(default=0)

    class Meta:
        abstract = True

    @property
    def box(self) -> Box:
        return Box(self.left, self.top, self.right, self.bottom)


class Fog(Boxed):
    """What was covered after one change, which lay within the box. The last few are kept."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="fogs")
    seq = models.PositiveIntegerField(default=0)
    before = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")  # for undo
    digest = models.CharField(max_length=64, db_index=True)
    area = models.BinaryField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.digest


class Mark(Boxed):
    """A stroke or a label. An erased one stays for a while, for undo and for catching up."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="marks", db_index=False)
    name = models.CharField(max_length=32)  # given by its browser, which may be offline
    author = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    seq = models.PositiveIntegerField(default=0)
    is_erased = models.BooleanField(default=False)
    is_secret = models.BooleanField(default=False)
    is_over_fog = models.BooleanField(default=False)  # a player's, which gives nothing away
    points = models.PositiveIntegerField()
    shape = models.JSONField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint("board", "name", name="one_mark_a_name")]
        indexes = [models.Index(fields=["board", "seq"])]

    def __str__(self) -> str:
        return self.name


class Token(models.Model):
    """Where someone stands, whose name, picture and state come from their sheet. Or a marker."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="tokens", db_index=False)
    ref = models.CharField(max_length=80)
    x = models.IntegerField()
    y = models.IntegerField()
    is_hidden = models.BooleanField(default=False)
    size = models.FloatField(default=1)
    marker = models.JSONField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint("board", "ref", name="one_token_each")]

    def __str__(self) -> str:
        return self.ref
