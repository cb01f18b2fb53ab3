"""A game tried out with no table: a character rolled up on the spot, and a sparring partner."""

from collections.abc import Sequence

from rules.asking import Question
from rules.combat.arena import Arena
from rules.dice.source import Dice
from rules.fields import Values, defaults_of
from rules.game import Game
from rules.moves import Play
from rules.sheet import Sheet
from rules.turns.combatant import Foe


class Trial(Arena):
    """A `World`, in which the other one is the game's first monster, or else a twin."""

    fight = None

    def __init__(self, game: Game, seed: int) -> None:
        super().__init__(defaults_of(game.house_rules), seed, keeps_log=True)
        self.shared = Sheet({}, {"name": "The table"}, "table")
        self.hero = game.sheet({"name": game.names[seed % len(game.names)][:60]}, "hero")
        self.other = self.hero
        game.making.begin(self.hero)
        game.making.finish(self.play(self.hero))
        foes = game.combat.foes if game.combat and game.is_homemade else ()
        values = dict(foes[0].values) if foes else {**self.hero.values, "name": "a twin"}
        self.other = Sheet(values, game.npc_defaults, "other")

    @property
    def luck(self) -> Dice:
        return self

    def heard(self, question: Question) -> Values | None:
        return None

    def party(self) -> Sequence[Sheet]:
        return [self.hero, self.other]

    def kept_foes(self) -> Sequence[Foe]:
        return []

    def sheet(self, ref: str) -> Sheet:
        return self.other if ref == self.other.ref else self.hero

    def hides_stats(self, sheet: Sheet) -> bool:
        return False

    def hides_health(self, sheet: Sheet) -> bool:
        return False

    def play(self, actor: Sheet) -> Play:
        return Play(actor, self)
