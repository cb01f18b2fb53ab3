from django.db import models

from accounts.models import Player
from sheets.models import Picture


class Upload(models.Model):
    """A picture that counts towards this player's storage."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="uploads")
    size = models.PositiveIntegerField()
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint("player", "picture", name="one_upload_each")]

    def __str__(self) -> str:
        return f"{self.picture_id} from {self.player}"
