"""The mistakes that a change can have, wherever it stands."""

from collections.abc import Sequence

from rules.combat.arena import Arena
from rules.errors import Refusal
from rules.games.homemade.checking.formulas import check_condition, check_formula
from rules.games.homemade.checking.mistakes import PROBLEMS, Mistakes, Place
from rules.games.homemade.definition import SENTENCE, Change, Option, Rule
from rules.games.homemade.language.clauses import NAME
from rules.games.homemade.language.formulas import formula
from rules.games.homemade.layout import Layout, Slot
from rules.games.homemade.playing import calls, changes, writing
from rules.games.homemade.scope import Scope, lonely
from rules.names import ident, path
from rules.sheet import Sheet

TWO_IN_ONE = "This is two changes in one. Give each by itself."


def is_sentence(text: str) -> bool:
    return bool(SENTENCE.fullmatch(NAME.sub("0", text)))


def changed_by(change: Change, scope: Scope) -> Slot:
    try:
        return changes.subject(scope, change).slots[0]
    except Refusal:
        if is_sentence(change.value):
            raise Refusal(TWO_IN_ONE) from None
        raise


def check_changes(listed: Sequence[Change], place: Place, scope: Scope, found: Mistakes) -> None:
    for n, change in enumerate(listed):
        with found.at(*place, n, "when"):
            check_condition(change.when, scope)
        if change.how == "makes":
            check_call(change, (*place, n), scope, found)
            continue
        slot = None
        with found.at(*place, n, "value"):
            slot = changed_by(change, scope)
        with found.at(*place, n, "amount"):
            check_amount(change, slot, scope)


def check_amount(change: Change, slot: Slot | None, scope: Scope) -> None:
    if not change.amount:
        raise Refusal(PROBLEMS["missing"])
    if slot and slot.spec.kind not in changes.NUMBERS:
        writing.check(change, slot)
        writing.filled(change.amount, scope, Arena({}, seed=0), [])
    elif is_sentence(change.amount):
        raise Refusal(TWO_IN_ONE)
    elif slot and changes.stated(change, slot) is None:
        check_formula(change.amount, scope)


def check_call(change: Change, place: Place, scope: Scope, found: Mistakes) -> None:
    with found.at(*place, "amount"):
        move, given = calls.read(change.amount, scope.layout)
        arena = Arena({}, seed=0)
        for ask, text in given:
            if ask.kind == "number":
                check_formula(text, scope)
            elif ask.kind == "tick" and "@" in text:
                check_condition(text, scope)
            else:
                calls.value_for(ask, text, scope, arena, [])
        with found.at(*place, "value"):
            theirs = calls.scopes(change, move, scope, arena)
            if move.target != "nobody" and any(each.target is None for each in theirs):
                raise Refusal(f"{move.name} is aimed at someone, and there is no target here.")


def check_options(options: Sequence[Option], place: Place, scope: Scope, found: Mistakes) -> None:
    names: set[str] = set()
    for n, option in enumerate(options):
        with found.at(*place, n, "name"):
            if not (name := ident(option.name)) or name in names:
                raise Refusal("Each option needs a name of its own.")
            names.add(name)
        with found.at(*place, n, "only_if"):
            check_condition(option.only_if, scope)
        check_changes(option.cost, (*place, n, "cost"), scope, found)
        check_changes(option.changes, (*place, n, "changes"), scope, found)


def check_rule(rule: Rule, place: Place, layout: Layout, found: Mistakes) -> None:
    scope = lonely(layout, Sheet({}, {}))
    with found.at(*place, "when"):
        check_condition(rule.when, scope)
    before = len(found)
    check_changes(rule.changes, (*place, "changes"), scope, found)
    for n, change in enumerate(rule.changes if len(found) == before else ()):
        with found.at(*place, "changes", n, "amount"):
            if change.how == "makes" or has_dice(change, scope) or path(change.value)[0] == "table":
                raise Refusal("A standing rule changes only its own sheet, with no dice or moves.")


def has_dice(change: Change, scope: Scope) -> bool:
    slot = changed_by(change, scope)
    if slot.spec.kind not in changes.NUMBERS:
        return "[[" in change.amount
    return changes.stated(change, slot) is None and formula(change.amount).has_dice
