"""Every way that a move's dice can fall.

Odds are drawn inside live panels, so each is remembered, and has a budget of some milliseconds.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import floor
from random import Random
from typing import NamedTuple

from rules.chances import TooManyWays, chances, in_any_order
from rules.dice.source import Dice, RandomDice, Sides
from rules.errors import Refusal
from rules.games.homemade.definition import Step
from rules.games.homemade.language.binding import plain_number
from rules.games.homemade.language.formulas import Condition, all_names, names_in
from rules.games.homemade.language.names import AGAINST, FACES, OWN, Fall
from rules.games.homemade.layout import Layout
from rules.games.homemade.playing.throws import Cast, Throw
from rules.games.homemade.reading import Path
from rules.games.homemade.scope import Answer, Scope, nothing
from rules.names import path

BUDGET = 60_000  # each about the work of throwing one die
MAX_WAYS = 1300
Falls = tuple[tuple[str, Fall], ...]
Shares = Mapping[Falls, Fraction]


class Known(NamedTuple):
    """Just the numbers that some formulas need, so that equal ones share their odds."""

    layout: Layout
    numbers: tuple[tuple[Path, int, bool], ...]  # True and 1 are equal, and a tick is no number
    columns: Falls  # of lists, whose items may be counted

    @classmethod
    def of(cls, names: Iterable[str], throw: Throw, scope: Scope) -> "Known":
        found = {name: scope(name) for name in names if not is_rolled(name, throw, scope)}
        columns = {}
        for name in (each for each in found if "." in each):
            with suppress(Refusal):
                columns[name] = scope.fall(name)
        numbers = tuple((path(name), n, isinstance(n, bool)) for name, n in found.items())
        return cls(scope.layout, numbers, tuple(columns.items()))

    @property
    def scope(self) -> Scope:
        numbers: dict[str, dict[Path, int]] = defaultdict(dict)
        for name, number, _ in self.numbers:
            numbers[name[0]][name[1:]] = number
        answers = {first: Answer(each) for first, each in numbers.items()}
        return Scope(self.layout, None, nothing(), answers=answers, falls=dict(self.columns))


def is_rolled(name: str, throw: Throw, scope: Scope) -> bool:
    first = path(name)[0]
    if first in (OWN, AGAINST):
        return first not in scope.layout.own and first not in scope.answers
    return first in (FACES, "total", "margin") or first in dict(throw.parts)


class Odds(NamedTuple):
    chances: dict[int | None, Fraction]  # by the outcome's position
    is_exact: bool
    unnamed: dict[str, Fall] | None  # a roll that no outcome fits


def first_fit(conditions: Sequence[Condition], scope: Scope) -> int | None:
    for position, each in enumerate(conditions):
        if each(scope):
            return position
    return None


def odds(throw: Throw, automatic: Sequence[Step], whens: Sequence[Condition], scope: Scope) -> Odds:
    steps = names_in(" ".join(f"{s.only_if} {s.which} {s.adds}" for s in automatic))
    rolled = (path(n)[0] for n in all_names(whens) if is_rolled(n, throw, scope))
    needs_faces = bool(throw.parts or automatic or set(rolled) - {"total", "margin"})
    for_dice = Known.of([*all_names(throw.formulas), *steps], throw, scope)
    for_whens = Known.of(all_names(whens), throw, scope)
    return judged((throw, tuple(automatic), for_dice, needs_faces), tuple(whens), for_whens)


@lru_cache(maxsize=2048)
def judged(
    roll: tuple[Throw, tuple[Step, ...], Known, bool], whens: tuple[Condition, ...], known: Known
) -> Odds:
    shares, is_exact = results(*roll)
    scope = known.scope
    tally: dict[int | None, Fraction] = defaultdict(Fraction)
    unnamed = None
    for falls, share in sorted(shares.items()):
        tally[fit := first_fit(whens, scope.after({**scope.falls, **dict(falls)}))] += share
        unnamed = unnamed or (dict(falls) if fit is None else None)
    return Odds(dict(tally), is_exact, unnamed)


@lru_cache(maxsize=256)
def results(
    throw: Throw, automatic: tuple[Step, ...], known: Known, needs_faces: bool
) -> tuple[Shares, bool]:
    scope = known.scope
    if not needs_faces and (shares := by_totals(throw, scope)):
        return shares, True

    def thrown(dice: "Ration") -> Falls:
        cast, left = Cast(throw, scope, lambda key: dice), list(automatic)
        while step := next(filter(cast.allows, left), None):
            cast = cast.after(step, lambda key: dice)
            left.remove(step)
            dice.spend(dice.overhead)
        return tuple(cast.scope.falls.items())

    overhead = sum(len(each.text) for each in throw.formulas)
    with suppress(TooManyWays, Refusal):
        ration = Ration(overhead)
        return chances(lambda dice: thrown(ration.of(dice)), in_any_order, MAX_WAYS), True
    # Seeded, so that a button holds still. A throw that is refused ends the trials.
    ration, dice, tally = Ration(overhead), RandomDice(Random(0)), Counter[Falls]()
    with suppress(TooManyWays, Refusal):
        while True:
            tally[thrown(ration.of(dice))] += 1
    return {falls: Fraction(times, tally.total()) for falls, times in tally.items()}, False


class Ration:
    """Dice that stop when they have caused enough work."""

    def __init__(self, overhead: int) -> None:
        self.overhead = min(overhead, 20)  # of each try
        self.left = BUDGET

    def of(self, dice: Dice) -> "Ration":
        self.dice = dice
        self.spend(self.overhead)
        return self

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise TooManyWays

    def roll(self, count: int, sides: Sides) -> list[int]:
        self.spend(10 + 2 * count)
        return self.dice.roll(count, sides)


def by_totals(throw: Throw, scope: Scope) -> Shares | None:
    # Imported late, because icepool is slow to import and most processes never need it.
    from rules.dice.effort import Effort, TooHard
    from rules.dice.spread import SpreadReader

    reader = SpreadReader(Effort(BUDGET))
    with suppress(TooHard, Refusal):
        sides = (throw.side(key, lambda f, pool: f.bound(scope, pool)) for key in (OWN, AGAINST))
        own, other = (reader.read(side.tree if side else plain_number(0)) for side in sides)
        if len(own) * len(other) <= MAX_WAYS:
            weights = Counter[Falls]()
            for (a, a_weight), (b, b_weight) in product(own.items(), other.items()):
                weights[(OWN, Fall(floor(a))), (AGAINST, Fall(floor(b)))] += a_weight * b_weight
            total = weights.total()
            return {falls: Fraction(weight, total) for falls, weight in weights.items()}
    return None
