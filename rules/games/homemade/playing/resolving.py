"""An attempt played out: its roll, the outcomes that fit, and the changes that they make."""

from collections.abc import Iterator, Sequence

from rules.dice import roll
from rules.dice.source import Dice
from rules.games.homemade import conditions, formulas
from rules.games.homemade.conditions import Result
from rules.games.homemade.definition import Outcome, Table
from rules.games.homemade.playing import changes, rolling, tables, throws
from rules.games.homemade.playing.attempts import Attempt
from rules.games.homemade.scope import Scope, about_target
from rules.reports import Line, Report, outcome
from rules.world import BareWorld


def resolve(attempt: Attempt, game_tables: Sequence[Table], world: BareWorld) -> Report:
    spec = attempt.spec
    dice = world.dice(attempt.actor)
    result, lines = rolled(attempt, world)
    fit = conditions.first_fit(attempt.conditions, result)
    happened = spec.alternatives[fit] if fit is not None else None
    report = headed(attempt, result, happened)

    scope = attempt.scope.knowing(total=result.total, margin=result.total - result.against)
    after = words_of(happened, game_tables, dice) if happened else []
    due = [*attempt.costs, *(happened.changes if happened else ()), *spec.changes]
    after += changes.apply(due, scope, dice)
    for extra in extras(spec.outcome, scope, result):
        after += [named(extra), *words_of(extra, game_tables, dice)]
        after += changes.apply(extra.changes, scope, dice)
        rolling.check_dice_in(after)

    if happened and (after or scope.target or spec.who == "party"):
        lines.append(named(happened))
    elif happened:
        report["outcome"] = happened.name
    return {**report, "lines": [*lines, *after]}


def rolled(attempt: Attempt, world: BareWorld) -> tuple[Result, list[Line]]:
    spec = attempt.spec
    scope = attempt.scope
    throw = attempt.throw
    opponent = scope.target if scope.target and about_target(spec.against) else attempt.actor
    own = roll(formulas.read(throw.roll), world.dice(attempt.actor))
    other = roll(formulas.read(throw.against), world.dice(opponent))
    result = throws.result_of(throw, own, other)
    lines: list[Line] = []
    if spec.roll:
        told = Line(faces=throws.faces_in(own), text=formulas.with_total(throw.roll, result.total))
        lines.append(rolling.kept_from_players(told, scope, attempt.own_roll))
    if spec.against:
        told = Line(faces=throws.faces_in(other), text=f"against {result.against}")
        lines.append(rolling.kept_from_players(told, scope, spec.against, "against "))
    return result, lines


def headed(attempt: Attempt, result: Result, happened: Outcome | None) -> Report:
    aimed = f" → {attempt.scope.target.name}" if attempt.scope.target else ""
    report: Report = {"title": f"{attempt.actor.name} · {attempt.spec.name}{aimed}"}
    if attempt.told:
        report["working"] = ", ".join(attempt.told)
    is_secret = about_target(attempt.deciding) or attempt.scope.tells_secret_health(
        attempt.own_roll
    )
    if attempt.spec.roll and not is_secret:
        report["total"] = result.total
    if happened and happened.tone != "mixed":
        report["success"] = happened.tone == "good"
    return report


def extras(outcomes: Sequence[Outcome], scope: Scope, result: Result) -> Iterator[Outcome]:
    """Each is judged only when its turn comes, on the sheets as those before it left them."""
    for each in outcomes:
        if each.also and conditions.fits(conditions.settle(each.when, scope), result):
            yield each


def named(happened: Outcome) -> Line:
    return outcome(happened.name, good=happened.tone != "bad")


def words_of(happened: Outcome, game_tables: Sequence[Table], dice: Dice) -> list[Line]:
    lines: list[Line] = [{"text": happened.text}] if happened.text else []
    if happened.table:
        lines.append(tables.drawn(game_tables, happened.table, dice))
    return lines
