"""Standing rules. One takes effect as its condition comes true, so people can overrule it after."""

from collections.abc import Iterable
from contextlib import suppress

from rules.errors import Refusal
from rules.games.homemade.definition import Change, Rule
from rules.games.homemade.language.formulas import formula, holds, names_in
from rules.games.homemade.layout import Layout
from rules.games.homemade.playing import changes, writing
from rules.games.homemade.scope import Scope, lonely
from rules.names import plain
from rules.sheet import Sheet

State = tuple[object, ...] | None
Before = tuple[Rule, State]


def state(rule: Rule, scope: Scope) -> State:
    """The values that it sets, or None while it does not hold."""
    with suppress(Refusal):
        if holds(rule.when, scope):
            setting = (c for c in rule.changes if c.how == "becomes" and "@" in c.amount)
            return tuple(set_by(each, scope) for each in setting)
    return None


def set_by(change: Change, scope: Scope) -> object:
    if changes.subject(scope, change).slots[0].spec.kind in changes.NUMBERS:
        return formula(change.amount)(scope)
    return [writing.words_of(name, scope) for name in names_in(change.amount)]


def set_off_by(to: changes.Subject, layout: Layout) -> list[Rule]:
    rules = layout.rules_about.get(to.field, [])
    spilled = (r for each in to.slots[1:] for r in layout.rules_about.get(plain(each.name), []))
    return [*rules, *(each for each in spilled if each not in rules)]


def states(rules: Iterable[Rule], scope: Scope) -> list[Before]:
    return [(rule, state(rule, scope)) for rule in rules]


def remarks(layout: Layout, sheet: Sheet) -> list[str]:
    scope = lonely(layout, sheet)
    return [each.text for each in layout.definition.rule if each.text and holds(each.when, scope)]
