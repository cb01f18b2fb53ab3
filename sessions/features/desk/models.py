from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from sessions.models.campaigns import Campaign
from sheets.models import Picture


class NoteQuerySet(models.QuerySet["Note"]):
    def readable_by(self, player_id: int) -> "NoteQuerySet":
        """Being the GM counts for nothing here, since that role moves from player to player."""
        chosen = Note.readers.through.objects.filter(player=player_id).values("note")
        return self.filter(
            Q(author=player_id) | Q(is_public=True) | Q(pk__in=chosen, is_held=False)
        )

    def kept_for(self, player: Player) -> "NoteQuerySet":
        """Their own, from campaigns that are gone or where they no longer sit."""
        tables = Campaign.objects.shared().seating(player)
        return self.filter(author=player, campaign__arriving_since=None).exclude(
            campaign__in=tables
        )


class Note(models.Model):
    """A private note, a handout or an entry in the party's journal, in Markdown."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    author = models.ForeignKey(Player, models.CASCADE, related_name="notes")
    is_journal = models.BooleanField(default=False)
    is_public = models.BooleanField(default=False)
    readers = models.ManyToManyField(Player, related_name="+")
    is_held = models.BooleanField(default=False)  # back from those readers, until it is shown
    title = models.CharField(max_length=120)
    text = models.TextField(blank=True)
    words = models.TextField(blank=True)  # title and text, folded for searching
    version = models.PositiveIntegerField(default=0)
    written = models.DateTimeField(default=timezone.now)
    origin = models.CharField(max_length=80, default="")  # on a shelf, its deleted campaign's name

    objects = NoteQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    @property
    def is_shared(self) -> bool:
        return self.is_public or (not self.is_held and self.readers.exists())


class Illustration(models.Model):
    """A picture that its owner's notes can show as `![](picture:NAME)`, and nobody else's can."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="illustrations")
    owner = models.ForeignKey(Player, models.CASCADE, related_name="+")
    name = models.CharField(max_length=12)
    picture = models.ForeignKey(Picture, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return self.name


class Boundary(models.Model):
    """A line, which stays out of the game, or a veil, which happens off stage. It is nobody's."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="boundaries")
    kind = models.CharField(max_length=4)
    text = models.CharField(max_length=200)

    class Meta:
        ordering = ["text", "kind"]  # not by age, which could tell who added one

    def __str__(self) -> str:
        return self.text
