"""The mistakes that a move can have."""

from collections.abc import Sequence
from itertools import pairwise

from rules.errors import Refusal
from rules.games.homemade.checking.formulas import check_formula, check_sheet_condition, check_when
from rules.games.homemade.checking.mistakes import PROBLEMS, Mistake, Mistakes, Place
from rules.games.homemade.clauses import clauses_in
from rules.games.homemade.definition import SENTENCE, Ask, Change, Definition, GameMove
from rules.games.homemade.formulas import NAME
from rules.games.homemade.layout import Layout, Slot
from rules.games.homemade.playing import changes, questions, tables, throws
from rules.games.homemade.playing.attempts import Attempt
from rules.games.homemade.playing.moves import Rule
from rules.games.homemade.scope import Reader, Scope
from rules.sheet import Sheet

TWO_IN_ONE = "This is two changes in one. Give each by itself."


def check_ask(ask: Ask, move: GameMove, layout: Layout) -> None:
    if move.is_for_all and ask.kind in ("stat", "item", "items"):
        raise Refusal(f"A move of the {move.who} can't ask for what is on one sheet.")
    blank = Sheet({}, {})
    questions.question(ask, layout, blank)
    for slot in questions.stats_of(ask, layout).values() if ask.kind == "stat" else ():
        check_formula(f"@{{{slot.name}}}", Reader(layout.own, blank))


def is_sentence(text: str) -> bool:
    return bool(SENTENCE.fullmatch(NAME.sub("0", text)))


def changed_by(change: Change, scope: Scope) -> Slot:
    try:
        return changes.subject(scope, change)[1][0]
    except Refusal:
        if is_sentence(change.value):
            raise Refusal(TWO_IN_ONE) from None
        raise


def check_changes(listed: Sequence[Change], place: Place, scope: Scope, found: Mistakes) -> None:
    for n, change in enumerate(listed):
        is_stated = False
        with found.at(*place, n, "value"):
            is_stated = changes.stated(change, changed_by(change, scope)) is not None
        with found.at(*place, n, "amount"):
            if not change.amount:
                raise Refusal(PROBLEMS["missing"])
            if is_sentence(change.amount):
                raise Refusal(TWO_IN_ONE)
            if not is_stated:
                check_formula(change.amount, scope)


def check_move(
    move: GameMove, place: Place, definition: Definition, layout: Layout, found: Mistakes
) -> None:
    before = len(found)
    for n, ask in enumerate(move.ask):
        with found.at(*place, "ask", n, "options" if ask.kind == "choice" else "of"):
            check_ask(ask, move, layout)
    if move.is_for_all and move.target != "nobody":
        found.append(Mistake((*place, "target"), f"A move of the {move.who} has no target."))
    if len(found) > before:
        return
    rule = Rule(move, layout, definition.table)
    blank = Sheet({}, {})
    with found.at(*place, "only_if"):
        check_sheet_condition(move.only_if, rule.scope(blank, blank))
    scope = usual_attempt(rule).scope
    check_roll(move, place, scope, found)
    check_results(move, place, definition, scope, found)


def usual_attempt(rule: Rule) -> Attempt:
    """By a blank sheet, with the answers that its form starts with."""
    blank = Sheet({}, {})
    unanswered = rule.scope(blank, blank, blank if rule.spec.target != "nobody" else None)
    return rule.attempt(blank, unanswered, rule.usual_choices(blank))


def check_roll(move: GameMove, place: Place, scope: Scope, found: Mistakes) -> None:
    for key in ("roll", "against", "with_no_dice"):
        with found.at(*place, key):
            check_formula(getattr(move, key), scope)
    for n, ask in enumerate(move.ask):
        with found.at(*place, "ask", n, "adds"):
            check_formula(ask.adds, scope)
        check_changes(ask.cost, (*place, "ask", n, "cost"), scope, found)
    check_changes(move.cost, (*place, "cost"), scope, found)


def check_results(
    move: GameMove, place: Place, definition: Definition, scope: Scope, found: Mistakes
) -> None:
    after = scope.knowing(total=0, margin=0)
    check_changes(move.changes, (*place, "changes"), after, found)
    for n, outcome in enumerate(move.outcome):
        with found.at(*place, "outcome", n, "when"):
            check_when(outcome.when, scope)
            check_reachable(move, n)
        with found.at(*place, "outcome", n, "table"):
            if outcome.table:
                tables.called(definition.table, outcome.table)
        check_changes(outcome.changes, (*place, "outcome", n, "changes"), after, found)


def check_reachable(move: GameMove, position: int) -> None:
    outcome = move.outcome[position]
    clauses = clauses_in(outcome.when)
    is_last = all(later.also for later in move.outcome[position + 1 :])
    if not move.against and any(each.measure == "margin" for each in clauses):
        raise Refusal("There is a margin only when the move is rolled against something.")
    if not (clauses or outcome.also or is_last):
        raise Refusal("This fits every roll, so those after it never happen. Put it last.")
    for each in clauses:
        ends = [end for end in (each.low, each.high) if end.lstrip("-").isdecimal()]
        if len(ends) == 2 and int(ends[0]) > int(ends[1]):
            raise Refusal("This range is backwards.")


def check_gaps(attempt: Attempt) -> None:
    """Between the ranges whatever the sheet, and then in all that a new sheet can roll."""
    fix = "Widen one, or add a last outcome with an empty “when”."
    try:
        fitting = attempt.conditions
        throw = attempt.throw
        unnamed = throws.odds(throw, fitting).unnamed
    except Refusal:
        return  # it can't be rolled with a blank sheet, as when it divides by a stat
    if ((),) in fitting:
        return
    ranges = [tests[0] for condition in fitting for tests in condition if len(tests) == 1]
    is_fixed = "@" not in "".join(each.when for each in attempt.spec.alternatives)
    for measure in ("total", "margin") if is_fixed else ():
        spans = sorted((test.low, test.high) for test in ranges if test.measure == measure)
        for n, (_, (low, _)) in enumerate(pairwise(spans)):
            reached = max(high for _, high in spans[: n + 1])
            if low > reached + 1 and all(test.measure in (measure, "natural") for test in ranges):
                raise Refusal(f"No outcome covers a {measure} of {int(reached) + 1}. {fix}")
    if unnamed:
        against = f" against {unnamed.against}" if attempt.spec.against else ""
        raise Refusal(f"No outcome covers a total of {unnamed.total}{against}. {fix}")
