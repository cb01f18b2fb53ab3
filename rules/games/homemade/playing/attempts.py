"""One use of a move: its formulas with the answers filled in, and its odds."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.games.homemade import conditions, formulas
from rules.games.homemade.conditions import Condition
from rules.games.homemade.definition import Ask, Change, GameMove, Outcome
from rules.games.homemade.playing import costs, throws
from rules.games.homemade.playing.throws import FilledRoll
from rules.games.homemade.scope import Scope, about_target
from rules.moves import Button
from rules.reports import percent
from rules.sheet import Sheet
from rules.world import World


@dataclass(frozen=True)
class Attempt:
    """One use of a move, with everything chosen and nothing rolled."""

    spec: GameMove
    scope: Scope
    ticks: Sequence[Ask]
    told: Sequence[str]

    @property
    def costs(self) -> list[Change]:
        return [*self.spec.cost, *(cost for tick in self.ticks for cost in tick.cost)]

    @property
    def throw(self) -> FilledRoll:
        spec = self.spec
        scope = self.scope
        drops = [tick.drops for tick in self.ticks]
        text, is_empty = formulas.with_pool(
            formulas.filled(spec.roll or "0", scope),
            sum(tick.dice for tick in self.ticks),
            drops.count("lowest") - drops.count("highest"),
        )
        falls_back = is_empty and bool(spec.with_no_dice)
        if falls_back:
            text = formulas.filled(spec.with_no_dice, scope)
        for adds in (formulas.filled(tick.adds, scope) for tick in self.ticks if tick.adds):
            text += f" {adds}" if adds[0] in "+-−" else f" + {adds}"
        return FilledRoll(text, formulas.filled(spec.against or "0", scope), kept_only=falls_back)

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return tuple(conditions.settle(each.when, self.scope) for each in self.spec.alternatives)

    @property
    def deciding(self) -> str:
        """All the text that the odds depend on."""
        whens = (each.when for each in self.spec.alternatives)
        return " ".join([self.own_roll, self.spec.against, *whens])

    @property
    def own_roll(self) -> str:
        """All the text that the actor's own total depends on."""
        return " ".join([self.spec.roll, self.spec.with_no_dice, *(t.adds for t in self.ticks)])

    @property
    def actor(self) -> Sheet:
        return self.scope.me or self.scope.table


def is_hidden(text: str, scope: Scope, world: World) -> bool:
    """Whether it names a number of the target's that is kept from whoever sees the button."""
    if (target := scope.target) is None or not about_target(text):
        return False
    return world.hides_stats(target) or (
        world.hides_health(target) and target in scope.healths_in(text)
    )


def button(attempt: Attempt, world: World) -> Button:
    spec = attempt.spec
    scope = attempt.scope
    label = f"{spec.name} {scope.target.name}" if scope.target else spec.name
    known = [c for c in attempt.costs if not is_hidden(costs.as_formula(c), scope, world)]
    costs.check(known, scope)
    if not spec.roll or is_hidden(f"{attempt.own_roll} {spec.against}", scope, world):
        return Button(label)
    throw = attempt.throw
    said = formulas.said(throw.roll)
    said += f" against {formulas.said(throw.against)}" if spec.against else ""
    if not spec.alternatives or is_hidden(attempt.deciding, scope, world):
        return Button(label, remark=said)
    return with_odds(label, said, spec.alternatives, throws.odds(throw, attempt.conditions))


def with_odds(label: str, said: str, outcomes: Sequence[Outcome], odds: throws.Odds) -> Button:
    named = [(each, odds.chances[n]) for n, each in enumerate(outcomes) if n in odds.chances]
    can_fail = bool(named) and any(each.tone == "bad" for each in outcomes)
    if named and (len(outcomes) > 2 or not can_fail):
        by_name: dict[str, Fraction] = defaultdict(Fraction)
        for each, share in named:
            by_name[each.name] += share
        said += ": " + " · ".join(f"{name} {percent(share)}" for name, share in by_name.items())
    chance = sum((share for each, share in named if each.tone != "bad"), Fraction(0))
    remark = said if odds.is_exact else f"{said} (estimated)"
    return Button(label, chance if can_fail else None, remark)
