from django.db import models
from django.utils import timezone

from accounts.models import Player
from accounts.tokens import new_token


class Delivery(models.Model):
    """A campaign's file on its way in. It is in the database, which is all that processes share."""

    name = models.CharField(max_length=32, unique=True, default=new_token)
    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    size = models.BigIntegerField()
    received = models.BigIntegerField(default=0)
    touched = models.DateTimeField(default=timezone.now)
    # How it ended: one or the other.
    imported_as = models.BigIntegerField(null=True)
    refusal = models.TextField(default="")

    def __str__(self) -> str:
        return f"{self.received} of {self.size} bytes from {self.player}"


class Piece(models.Model):
    delivery = models.ForeignKey(Delivery, models.CASCADE, related_name="pieces", db_index=False)
    start = models.BigIntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint("delivery", "start", name="one_piece_each")]

    def __str__(self) -> str:
        return f"From byte {self.start}"
