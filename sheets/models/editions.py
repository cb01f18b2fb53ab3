"""Home-made games as they are stored, and the way from any game's id to the game."""

from dataclasses import replace
from functools import lru_cache

from django.db import models

from rules.errors import Refusal
from rules.fields import Values
from rules.game import EDITION, Game, family_of
from rules.games import BUILT_IN, game_called, game_from, shipped


class EditionManager(models.Manager["Edition"]):
    def store(self, definition: Values) -> Game:
        """The game of a definition that `rules.games.checked` has passed."""
        return self.keep(game_from(definition))

    def keep(self, game: Game) -> Game:
        """Before anything is stored under its id, so that it outlasts this release."""
        if game.definition:
            is_shipped = shipped(game.id) is not None
            row = {"definition": game.definition, "is_shipped": is_shipped}
            edition, _ = self.get_or_create(game_id=game.id, defaults=row)
            if is_shipped and not edition.is_shipped:  # it came first in a newer Napkin's file
                self.filter(pk=game.id).update(is_shipped=True)
        return game


class Edition(models.Model):
    """One edition of a home-made game. Its id holds its hash, so it is never changed."""

    game_id = models.CharField(max_length=80, primary_key=True)
    definition = models.JSONField()
    is_shipped = models.BooleanField(default=False)  # by the Napkin that stored it

    objects = EditionManager()

    def __str__(self) -> str:
        return self.game_id


def find_game(game_id: str) -> Game:
    if game_id in BUILT_IN:
        return BUILT_IN[game_id]
    return stored_game(game_id) if EDITION in game_id else game_called(game_id)


@lru_cache(maxsize=512)
def stored_game(game_id: str) -> Game:
    """Every roll asks for its game. Each process reads one once, and it can never go stale."""
    if game := shipped(game_id):
        return game
    if (edition := Edition.objects.filter(pk=game_id).first()) is None:
        raise Refusal("There is no such game on this server.", "game")
    # The id is kept, even if a later Napkin would write the definition, and so its hash, otherwise.
    return replace(game_from(edition.definition), id=game_id, is_shipped=edition.is_shipped)


def of_family(game_id: str) -> models.Q:
    """Matches campaigns or characters that have any edition of this game."""
    family = family_of(game_id)
    return models.Q(game_id=family) | models.Q(game_id__startswith=family + EDITION)
