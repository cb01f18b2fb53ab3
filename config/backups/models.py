from django.db import models
from django.utils import timezone


class Rota(models.Model):
    """The one row. Through it, processes that share no files agree on who makes a day's backup."""

    id = models.SmallIntegerField(primary_key=True, default=1)
    due = models.DateTimeField(default=timezone.now)
    made = models.DateTimeField(null=True)
    file = models.TextField(default="")
    machine = models.TextField(default="")
    failure = models.TextField(default="")  # why the latest try made none

    def __str__(self) -> str:
        return f"A backup is due at {self.due}"
