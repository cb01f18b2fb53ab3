"""How a fight is likely to go, found by playing it many times with the game's own rules."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.combat.arena import Arena
from rules.combat.rules import Combat, Strike
from rules.combat.targets import opposite
from rules.fields import Values
from rules.game import Game
from rules.games import GAMES, game_from
from rules.sheet import Sheet
from rules.turns.combatant import PARTY

FIGHTS = 1000
BATCH = 50  # fights, between looks at how many turns have been played
MAX_ROUNDS = 100  # rounds, after which a fight is a stalemate


class Fighter(NamedTuple):
    ref: str
    side: str
    values: Values


class Contender(NamedTuple):
    """A fighter, made ready to play one fight after another."""

    is_of_party: bool
    sheet: Sheet
    start: Values
    strike: Strike

    @classmethod
    def of(cls, fighter: Fighter, game: Game, arena: Arena) -> "Contender":
        assert game.combat is not None
        assert game.combat.tactic is not None
        start = {**game.npc_defaults, **fighter.values}
        sheet = Sheet(start, {}, fighter.ref)
        return cls(fighter.side == PARTY, sheet, start, game.combat.tactic(sheet, arena))


@dataclass
class Results:
    fights: int = 0
    turns: int = 0
    wins: int = 0
    stalemates: int = 0
    rounds: Counter[int] = field(default_factory=Counter)
    falls: Counter[str] = field(default_factory=Counter)  # by ref

    def rounds_at(self, fraction: float) -> int:
        return sorted(self.rounds.elements())[int(fraction * (self.fights - 1))]


def forecast(
    which: str | Values,
    fighters: Sequence[Fighter],
    house_rules: Mapping[str, Any],
    fights: int,
    seed: int,
) -> Results:
    """`which` is a game's id or its definition, since a game itself can't go to another process.

    `fighters` are in their order of play, unless the game rolls for that.
    """
    game = GAMES[which] if isinstance(which, str) else game_from(which)
    rules = game.combat
    arena = Arena(house_rules, seed)
    assert rules is not None
    contenders = [Contender.of(each, game, arena) for each in fighters]
    results = Results()
    while results.fights < fights and (
        results.fights % BATCH or results.turns < rules.forecast_turns
    ):
        for each in contenders:
            each.sheet.values = dict(each.start)
        play_out(rules, in_order(rules, contenders, arena), results)
    return results


def in_order(rules: Combat, contenders: list[Contender], arena: Arena) -> list[Contender]:
    if (initiative := rules.initiative) is None:
        return contenders
    return sorted(contenders, key=lambda each: -initiative(each.sheet, arena)[0])


def play_out(rules: Combat, contenders: Sequence[Contender], results: Results) -> None:
    standing = [each for each in contenders if not rules.is_down(each.sheet)]
    party = [each.sheet for each in standing if each.is_of_party]
    foes = [each.sheet for each in standing if not each.is_of_party]
    rounds = 0
    while party and foes and rounds < MAX_ROUNDS:
        rounds += 1
        for is_of_party, sheet, _, strike in standing:
            own, others = (party, foes) if is_of_party else (foes, party)
            if others and sheet in own:
                target = opposite(own.index(sheet), others)
                strike(target)
                results.turns += 1
                if rules.is_down(target):
                    others.remove(target)
                if rules.is_down(sheet):
                    own.remove(sheet)
    results.fights += 1
    results.wins += bool(party and not foes)
    results.stalemates += bool(party and foes)
    results.rounds[rounds] += 1
    results.falls.update(each.sheet.ref for each in contenders if rules.is_down(each.sheet))
