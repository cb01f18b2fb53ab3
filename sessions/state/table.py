"""A campaign as one player finds it. Actions, views and parts reach its state through this."""

from collections.abc import Mapping

from rules.moves import Play
from sessions.state.viewer import Viewer
from sessions.state.world import TableWorld
from sheets.models import Character


class Table(Viewer):
    @property
    def world(self) -> TableWorld:
        return TableWorld(self)

    def play(self, character: Character) -> Play:
        return Play(character.sheet, TableWorld(self, acting=character.ref))

    def numbers(self, voice: str | None = None) -> Mapping[str, int]:
        """What `@name` means in this player's formulas, or in those of whoever they speak as."""
        if voice:
            return self.world.game_of(voice).numbers(self.world.play_as(voice).actor)
        character = self.my_character()
        return character.game.numbers(character.sheet) if character else {}
