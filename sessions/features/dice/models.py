from django.db import models

from accounts.models import Player
from rules.random_tables import RandomTable
from sessions.models.campaigns import Campaign


class RandomTableRecord(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="random_tables")
    author = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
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
