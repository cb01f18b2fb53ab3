from functools import lru_cache

from django.db import models

from rules import small_sheets
from rules.game import Game
from rules.sheet import Sheet
from sessions.models.campaigns import Campaign
from sheets.models import Holder, find_game

KEEPER = "_keeper"  # the player who runs it. With none, it is the whole table's
NEW_STASH = {"name": "Stash"}


class SmallSheet(Holder):
    """A stash, a ship or a hireling. Removing one leaves it with no `name`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="small_sheets")
    is_stash = models.BooleanField(default=False)  # every campaign has one, and keeps it

    kind = "sheet"

    @property
    def is_hireling(self) -> bool:
        return bool(self.values.get(small_sheets.HIRELING))

    @property
    def keeper(self) -> int | None:
        keeper: int | None = self.values.get(KEEPER)
        return keeper

    @property
    def game(self) -> Game:
        return layout(self.campaign.game_id, self.is_hireling)

    @property
    def sheet(self) -> Sheet:
        return Sheet(self.values, self.game.npc_defaults, self.ref)

    @property
    def tag(self) -> str:
        return f"s{self.pk}"


@lru_cache(maxsize=256)
def layout(game_id: str, is_hireling: bool) -> Game:
    return small_sheets.layout(find_game(game_id), is_hireling)
