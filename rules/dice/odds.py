"""The odds of a formula: exact where that is quick, or else estimated by rolling it."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from statistics import fmean

from rules.dice.arithmetic import COMPARISONS
from rules.dice.effort import Effort, TooHard
from rules.dice.errors import FormulaError
from rules.dice.histogram import Bar, Verdict, histogram
from rules.dice.roller import Roll, Roller
from rules.dice.source import RandomDice
from rules.dice.spread import SpreadReader
from rules.dice.tree import Again, Formula, Goal, Number, Value, pools_in

__all__ = ["Bar", "Odds", "TooHard", "estimate", "odds"]

SIMULATION_STEPS = 120_000  # A step is about the work of throwing one die.


@dataclass(frozen=True)
class Odds:
    chance: Fraction | None  # Of meeting the goal, or of at least one success in a counted pool.
    mean: Fraction
    low: Value | None  # None when the lowest is not known, and there is no highest.
    high: Value | None  # None when explosions leave no highest total.
    about: bool
    bars: tuple[Bar, ...]


def odds(formula: Formula) -> Odds:
    """Raises TooHard, early if it can, when `estimate` should be used instead."""
    try:
        return exact_odds(formula)
    except FormulaError as error:
        # Some throws would be refused, as in 6/(1d2-1), and the others still deserve odds.
        raise TooHard from error


def exact_odds(formula: Formula) -> Odds:
    effort = Effort()
    reader = SpreadReader(effort)
    spread = reader.read(formula.tree)
    verdict = verdict_of(formula)
    chance = None
    if formula.goal:
        met = effort.combine(
            spread, reader.read(formula.goal.target), COMPARISONS[formula.goal.kind]
        )
        chance = met.probability(True)
    elif verdict(1):
        chance = spread.probability(">=", 1)
    low, high = spread.min_outcome(), spread.max_outcome()
    deeper = SpreadReader(effort, deeper=1).read(formula.tree) if may_run_on(formula) else spread
    endless = deeper.max_outcome() > high
    return Odds(
        chance=chance,
        mean=Fraction(
            sum(total * weight for total, weight in spread.items()), spread.denominator()
        ),
        low=None if endless and deeper.min_outcome() < low else low,
        high=None if endless else high,
        about=reader.met_explosions,
        bars=histogram(dict(spread.items()), verdict, endless),
    )


def estimate(formula: Formula, random: Random, trials: int) -> Odds:
    """Odds from up to `trials` rolls. `low` and `high` are only the extremes that came up."""
    rolls = simulate(formula, random, trials)
    totals: Counter[Value] = Counter(
        Fraction(total) if isinstance(total := each["total"], str) else total for each in rolls
    )
    verdict = verdict_of(formula)
    endless = may_run_on(formula)
    chance = None
    if formula.goal:
        chance = Fraction(sum(each["success"] for each in rolls), len(rolls))
    elif verdict(1):
        chance = Fraction(sum(times for total, times in totals.items() if total >= 1), len(rolls))
    return Odds(
        chance=chance,
        # An exact sum of thousands of unlike fractions would have thousands of digits.
        mean=Fraction(fmean(totals.elements())).limit_denominator(len(rolls)),
        low=None if endless else min(totals),
        high=None if endless else max(totals),
        about=True,
        bars=histogram(totals, verdict, endless),
    )


def simulate(formula: Formula, random: Random, trials: int) -> list[Roll]:
    """The rolls that were not refused. If all of them were, so is the estimate."""
    dice = RandomDice(random)
    steps = 0
    rolls: list[Roll] = []
    for _ in range(trials):
        roller = Roller(dice)
        with suppress(FormulaError):
            rolls.append(roller.roll(formula))
        steps += 5 + len(formula.text) + roller.steps
        if steps > SIMULATION_STEPS:
            break
    return rolls or [Roller(dice).roll(formula)]


def verdict_of(formula: Formula) -> Verdict:
    """Whether a total succeeds, or None where the total alone does not say."""
    match formula.goal:
        case Goal(kind, Number(target)):
            return lambda total: COMPARISONS[kind](total, target)
        case None if formula.counts_successes:
            return lambda total: total >= 1
    return lambda _: None


def may_run_on(formula: Formula) -> bool:
    return any(
        isinstance(each, Again) and each.explodes and not (each.once or each.limit)
        for pool in pools_in(formula.tree)
        for each in pool.modifiers
    )
