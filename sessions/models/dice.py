from django.db import models

from accounts.models import Player
from rules.random_tables import RandomTable
from sessions.models.campaigns import Campaign


class Pending(models.Model):
    """An action that waits for an answer. None of its effects have landed."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pending")
    actor = models.ForeignKey(Player, models.CASCADE, related_name="+")
    asked = models.ForeignKey(Player, models.CASCADE, related_name="+")
    is_private = models.BooleanField(default=False)  # kept even from the GM
    action_name = models.CharField(max_length=40)
    action = models.JSONField()
    script = models.JSONField()
    question = models.JSONField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.question["prompt"])


class RollTable(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="roll_tables")
    name = models.CharField(max_length=80)
    text = models.TextField()  # as it was pasted, for editing
    corrections = models.JSONField(default=dict)  # to how the text is read
    is_open = models.BooleanField(default=False)  # to the players
    formula = models.CharField(max_length=40)
    rows = models.JSONField()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def read(self) -> RandomTable:
        return RandomTable.stored(self.formula, self.rows)
