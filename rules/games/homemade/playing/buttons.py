"""What a move's button says: its dice in words, and its odds."""

from collections import defaultdict
from fractions import Fraction

from rules.dice.tree import Node
from rules.games.homemade.definition import GameMove, Step
from rules.games.homemade.language import wording
from rules.games.homemade.language.formulas import names_in
from rules.games.homemade.language.names import AGAINST, OWN, Fall
from rules.games.homemade.playing import costs
from rules.games.homemade.playing.attempts import Attempt
from rules.games.homemade.playing.odds import Odds, is_rolled, odds
from rules.games.homemade.playing.spending import Spending
from rules.games.homemade.playing.throws import Throw
from rules.games.homemade.scope import Scope, about_target
from rules.moves import Button
from rules.reports import percent
from rules.world import World


def is_hidden(text: str, scope: Scope, world: World) -> bool:
    """Whether it names a number of the target's that is kept from whoever sees the button."""
    if (target := scope.target) is None or not about_target(text):
        return False
    return world.hides_stats(target) or (
        world.hides_health(target) and target in scope.healths_in(text)
    )


def button(attempt: Attempt, label: str, world: World, is_for_several: bool) -> Button:
    spec = attempt.spec
    scope = attempt.scope
    attempt.check_answers()
    known = [c for c in attempt.costs if not is_hidden(costs.as_formula(c), scope, world)]
    costs.check(known, scope)
    if spec.roll and is_for_several:  # the first one's dice and odds need not be the others'
        return Button(label, remark="rolled for each")
    if not spec.roll or is_hidden(f"{attempt.own_roll} {attempt.opposing}", scope, world):
        return Button(label)
    said = dice_said(attempt.throw, scope)
    if not spec.alternatives or is_hidden(attempt.deciding, scope, world):
        return Button(label, remark=said)
    return with_odds(label, said, spec, odds_of(attempt))


def odds_of(attempt: Attempt) -> Odds:
    def times(step: Step) -> int:
        """One whose cost depends on the dice is taken to be paid."""
        names = names_in(" ".join(f"{cost.amount} {cost.when}" for cost in step.cost))
        is_open = any(is_rolled(name, attempt.throw, attempt.scope) for name in names)
        return step.times if is_open else Spending(attempt).affordable(step, attempt.scope)

    automatic = [step for step in attempt.spec.step if step.automatic for _ in range(times(step))]
    return odds(attempt.throw, automatic, attempt.conditions, attempt.scope)


def dice_said(throw: Throw, scope: Scope) -> str:
    """A part's name stands for its dice."""
    falls: dict[str, Fall] = {}
    scope, trees = scope.after(falls), dict[str, Node]()
    for key, part in throw.parts:
        trees[key] = part.standing_for(scope, trees, None).tree
        falls[key] = Fall(0 if part.has_dice else part(scope))
    own, against = (
        throw.side(key, lambda each, pool: each.standing_for(scope, trees, pool))
        for key in (OWN, AGAINST)
    )
    return " against ".join(wording.said(side.tree) for side in (own, against) if side)


def with_odds(label: str, said: str, spec: GameMove, odds: Odds) -> Button:
    outcomes = spec.alternatives
    named = [(each, odds.chances[n]) for n, each in enumerate(outcomes) if n in odds.chances]
    is_chart = spec.who == "table" and len(outcomes) > 2  # such as a reaction: nobody succeeds
    can_fail = bool(named) and not is_chart and any(each.tone == "bad" for each in outcomes)
    if named and (len(outcomes) > 2 or not can_fail):
        by_name: dict[str, Fraction] = defaultdict(Fraction)
        for each, share in named:
            by_name[each.name] += share
        said += ": " + " · ".join(f"{name} {percent(share)}" for name, share in by_name.items())
    chance = sum((share for each, share in named if each.tone != "bad"), Fraction(0))
    remark = said if odds.is_exact else f"{said} (estimated)"
    return Button(label, chance if can_fail else None, remark)
