"""The steps after a roll that are worth offering: those that could better its outcome."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.chances import TooManyWays, chances, in_any_order
from rules.dice.source import Dice
from rules.games.homemade.definition import Change, Outcome, Step
from rules.games.homemade.language.formulas import condition, formula, names_in
from rules.games.homemade.language.names import OUTCOME, Fall
from rules.games.homemade.playing import costs
from rules.games.homemade.playing.attempts import Attempt
from rules.games.homemade.playing.odds import first_fit
from rules.games.homemade.playing.throws import Cast
from rules.games.homemade.scope import TARGET, Scope, about_target
from rules.names import path, plain

TONES = {"bad": 0, "mixed": 1, "good": 2}
MAX_WAYS = 300  # past this, a step is taken to matter


class Worth(NamedTuple):
    rank: list[int]  # more is better
    others: list[int]  # dice that change one's own side, for good or ill

    def may_beat(self, other: "Worth") -> bool:
        return self.rank > other.rank or (self.rank == other.rank and self.others != other.others)


class Spending:
    """What has been spent on one roll. It is all paid together, after the last step."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.taken: list[Step] = []

    @property
    def costs(self) -> list[Change]:
        return [*self.attempt.costs, *(cost for step in self.taken for cost in step.cost)]

    def times_left(self, step: Step, cast: Cast) -> int:
        return self.affordable(step, cast.scope) if cast.allows(step) else 0

    def affordable(self, step: Step, scope: Scope) -> int:
        left = step.times - self.taken.count(step)
        while left and not costs.can_pay([*self.costs, *step.cost * left], scope):
            left -= 1
        return left

    def offers(self, cast: Cast, by: str) -> list[Step]:
        steps = [each for each in self.attempt.spec.step if each.by == by and not each.automatic]
        left = [step for step in steps for _ in range(self.times_left(step, cast))]
        return [step for step in steps if step in left and self.matters(step, left, cast)]

    def matters(self, step: Step, left: Sequence[Step], cast: Cast) -> bool:
        """By itself, or with all the plain bonuses that could still follow it."""
        bonuses = [each for each in left if is_plain_bonus(each)]
        if step in bonuses:
            bonuses.remove(step)
        sign = 1 if step.by == "you" else -1
        now = self.worth(cast, sign)

        def is_better(dice: Dice) -> bool:
            after = cast.after(step, lambda key: dice)
            for bonus in bonuses:
                if self.worth(after, sign).may_beat(now):
                    break
                after = after.after(bonus, lambda key: dice)
            return self.worth(after, sign).may_beat(now)

        with suppress(TooManyWays):
            return True in chances(is_better, in_any_order, MAX_WAYS)
        return True

    def buys(self, step: Step, cast: Cast) -> str:
        """The outcome that it is sure to change this one to, unless a foe's numbers decide that."""
        attempt = self.attempt
        if cast.scope.actor.prefix or about_target(attempt.deciding):
            return ""

        def fit_after(dice: Dice) -> int | None:
            return first_fit(attempt.conditions, cast.after(step, lambda key: dice).scope)

        with suppress(TooManyWays):
            fit, *others = chances(fit_after, in_any_order, MAX_WAYS)
            if not others and fit is not None and fit != first_fit(attempt.conditions, cast.scope):
                return f"Makes it: {attempt.spec.alternatives[fit].name}"
        return ""

    def worth(self, cast: Cast, sign: int) -> Worth:
        """Outcomes run from best to worst, unless their tones say that it is the other way."""
        spec, scope = self.attempt.spec, cast.scope
        outcomes, fit = spec.alternatives, first_fit(self.attempt.conditions, scope)
        scope = scope.after({**scope.falls, OUTCOME: Fall(0 if fit is None else fit + 1)})
        on_top = [each for each in spec.outcome if each.also and condition(each.when, True)(scope)]
        due = [*spec.changes, *changes_of(on_top if fit is None else [outcomes[fit], *on_top])]
        used = [(name, each) for each in due for name in names_in(each.amount)]
        counts = fit is None or any(plain(name) in ("total", "margin") for name, _ in used)
        dice = [(scope(name), change) for name, change in used if path(name)[0] in cast.rolled]
        rank = [
            *((-1, 0) if fit is None else place_of(fit, outcomes)),
            sum(TONES[each.tone] - TONES["mixed"] for each in on_top),
            scope("margin") * counts,
            sum(number for number, change in dice if is_at_target(change)),
        ]
        others = [number for number, change in dice if not is_at_target(change)]
        return Worth([sign * each for each in rank], others)


def is_plain_bonus(step: Step) -> bool:
    has_dice = step.rerolls or step.cancels or step.dice
    return bool(step.adds) and not has_dice and not formula(step.adds).has_dice


def place_of(fit: int, outcomes: Sequence[Outcome]) -> tuple[int, int]:
    is_worst_first = TONES[outcomes[0].tone] < TONES[outcomes[-1].tone]
    return TONES[outcomes[fit].tone], fit if is_worst_first else -fit


def changes_of(outcomes: Sequence[Outcome]) -> list[Change]:
    optional = (change for each in outcomes for option in each.option for change in option.changes)
    return [*(change for each in outcomes for change in each.changes), *optional]


def is_at_target(change: Change) -> bool:
    return path(change.value)[0] == TARGET
