"""How a fight is likely to go, found by playing it many times with the game's own rules."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple, cast

from rules.combat import initiative
from rules.combat.arena import Arena, Remembering
from rules.combat.rules import Combat, Strike
from rules.fields import Values
from rules.game import Game
from rules.games import GAMES, game_from
from rules.sheet import Sheet
from rules.turns.combatant import PARTY
from rules.turns.lineup import opposite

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
    strike: Strike

    @classmethod
    def of(cls, fighter: Fighter, game: Game, arena: Arena) -> "Contender":
        assert game.combat is not None
        assert game.combat.tactic is not None
        sheet = Sheet(Remembering({**game.npc_defaults, **fighter.values}), {}, fighter.ref)
        return cls(fighter.side == PARTY, sheet, game.combat.tactic(sheet, arena))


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
            cast(Remembering, each.sheet.values).start_again()
        play_out(rules, contenders, arena, results)
    return results


def in_order(rules: Combat, contenders: list[Contender], arena: Arena) -> list[Contender]:
    if not rules.rolls_for_order:
        return contenders
    fighters = [(each.sheet, each.is_of_party) for each in contenders]
    ranks = [-rank for rank, _ in initiative.rolled(rules, fighters, arena)]
    return [contenders[n] for n in sorted(range(len(ranks)), key=ranks.__getitem__)]


def play_round(
    rules: Combat, order: list[Contender], arena: Arena, results: Results
) -> list[Contender]:
    """Returns those who still stand."""
    party: list[Sheet] = [each.sheet for each in order if each.is_of_party]
    foes: list[Sheet] = [each.sheet for each in order if not each.is_of_party]
    together = rules.together if rules.turns == "by sides" else None
    joined: list[Sheet] = []  # in a comrade's attack
    for n, (is_of_party, sheet, strike) in enumerate(order):
        own, others = (party, foes) if is_of_party else (foes, party)
        if not others or sheet not in own or sheet in joined:
            continue
        target = opposite(own.index(sheet), others)
        attackers: list[Sheet] = [sheet]
        if together:
            ready = (each for each in sharing_turn(order, n) if each in own and each not in joined)
            attackers = [each for each in ready if opposite(own.index(each), others) is target]
            joined += attackers
        if together and len(attackers) > 1:
            together(attackers, target, arena)
        else:
            strike(target)
        results.turns += len(attackers)
        if rules.is_down(target):
            others.remove(target)
        for each in attackers:
            if rules.is_down(each):
                own.remove(each)
    return [each for each in order if each.sheet in (party if each.is_of_party else foes)]


def sharing_turn(order: list[Contender], n: int) -> list[Sheet]:
    """This one, and their comrades who follow before the other side has its turn."""
    is_of_party = order[n].is_of_party
    return [each.sheet for each in takewhile(lambda c: c.is_of_party == is_of_party, order[n:])]


def play_out(rules: Combat, contenders: list[Contender], arena: Arena, results: Results) -> None:
    standing = [each for each in contenders if not rules.is_down(each.sheet)]
    rounds = 0
    while len(sides := {each.is_of_party for each in standing}) > 1 and rounds < MAX_ROUNDS:
        if rules.each_round or not rounds:
            standing = in_order(rules, standing, arena)
        standing = play_round(rules, standing, arena, results)
        rounds += 1
    results.fights += 1
    results.wins += sides == {True}
    results.stalemates += len(sides) > 1
    results.rounds[rounds] += 1
    results.falls.update(each.sheet.ref for each in contenders if rules.is_down(each.sheet))
