"""Whether each of a move's outcomes can happen, and each roll has one."""

from contextlib import suppress
from itertools import pairwise

from rules.errors import Refusal
from rules.games.homemade.definition import GameMove
from rules.games.homemade.language.formulas import condition, formula
from rules.games.homemade.language.names import AGAINST, FACES, OWN
from rules.games.homemade.playing.attempts import Attempt
from rules.games.homemade.playing.buttons import odds_of

FIX = "Widen one, or add a last outcome with an empty “when”."


def check_reachable(move: GameMove, position: int) -> None:
    outcome = move.outcome[position]
    clauses = [test.clause for test in condition(outcome.when, True).tests]
    is_last = all(later.also for later in move.outcome[position + 1 :])
    if not move.against and any(each.measure == "margin" for each in clauses):
        raise Refusal("There is a margin only when the move is rolled against something.")
    if not (clauses or outcome.also or is_last):
        raise Refusal("This fits every roll, so those after it never happen. Put it last.")
    for each in clauses:
        ends = [end for end in each.ends[:2] if end.lstrip("-").isdecimal()]
        if len(ends) == 2 and int(ends[0]) > int(ends[1]):
            raise Refusal("This range is backwards.")


def check_own_dice(move: GameMove) -> None:
    """What acts on the dice of `roll` would do nothing if they are all in its parts."""
    if not (move.part and move.roll) or formula(move.roll).has_dice:
        return
    ticks = [ask.name for ask in move.ask if ask.dice or ask.drops != "nothing"]
    for name in (*ticks, *(step.name for step in move.step if step.dice)):
        raise Refusal(f"This has no dice for “{name}” to add to. Move them here from a part.")
    added = [*(ask.adds for ask in move.ask), *(step.adds for step in move.step)]
    if any(formula(each).has_dice for each in added if each):
        return
    for outcome in move.outcome:
        if FACES in condition(outcome.when, True).names:
            advice = f"Name the part, as in @{{{move.part[0].name}.natural}}."
            raise Refusal(f"This has no dice for “{outcome.when}” to look at. {advice}")


def check_gaps(attempt: Attempt) -> None:
    """Between the ranges whatever the sheet, and then in all that a new sheet can roll."""
    if not all(each.tests for each in attempt.conditions):
        return
    if "@" not in "".join(each.when for each in attempt.spec.alternatives):
        check_ranges(attempt)
    unnamed = None
    with suppress(Refusal):  # it can't be rolled with a blank sheet, as when it divides by a stat
        unnamed = odds_of(attempt).unnamed if attempt.spec.roll else None
    if unnamed:
        against = f" against {unnamed[AGAINST].total}" if attempt.spec.against else ""
        raise Refusal(f"No outcome covers a total of {unnamed[OWN].total}{against}. {FIX}")


def check_ranges(attempt: Attempt) -> None:
    ranges = [tests[0] for each in attempt.conditions for tests in each.either if len(tests) == 1]
    for measure in ("total", "margin"):
        if any(t.clause.measure not in (measure, "natural") or t.clause.is_denied for t in ranges):
            continue
        spans = sorted(t.span.ends(attempt.scope) for t in ranges if t.clause.measure == measure)
        for n, (_, (low, _)) in enumerate(pairwise(spans)):
            if low > (reached := max(high for _, high in spans[: n + 1])) + 1:
                raise Refusal(f"No outcome covers a {measure} of {int(reached) + 1}. {FIX}")
