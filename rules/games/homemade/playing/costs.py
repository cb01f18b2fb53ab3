"""A cost is paid in full, or the move is not made."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from rules.dice import tree
from rules.errors import Refusal
from rules.fields import DIE_SIZES, Die, Tally
from rules.games.homemade.definition import Change
from rules.games.homemade.language import wording
from rules.games.homemade.language.formulas import formula, holds
from rules.games.homemade.layout import Slot
from rules.games.homemade.playing import changes, writing
from rules.games.homemade.scope import NOTHING, Scope
from rules.names import plain
from rules.sheet import Sheet

SIGNS = {"loses": "−", "gains": "+", "becomes": "→ "}
Owed = Counter[tuple[str, str, str]]


def check(costs: Sequence[Change], scope: Scope, owed: Owed | None = None) -> None:
    """These are added to what is `owed` already, by others who draw on the same values."""
    owed = Owed() if owed is None else owed
    for cost in costs:
        if cost.how not in ("loses", "gains") or not holds(cost.when, scope):
            continue
        to = changes.subject(scope, cost)
        if to.slots[0].spec.kind not in changes.NUMBERS:
            key = to.holder.ref, to.slots[0].field.id, f"{cost.how} {plain(cost.amount)}"
            owed[key] += 1
            check_item(cost, to, scope, owed[key])
            continue
        for sheet in to.sheets:
            key = sheet.ref, to.slots[0].field.id, cost.how
            owed[key] += least_of(cost, scope)
            if owed[key] > sum(room(sheet, slot, cost.how) for slot in to.slots):
                raise refusal(sheet, to.slots, cost.how, owed[key])


def can_pay(costs: Sequence[Change], scope: Scope) -> bool:
    try:
        check(costs, scope)
    except Refusal:
        return False
    return True


def check_item(cost: Change, to: changes.Subject, scope: Scope, times: int) -> None:
    if cost.how != "loses" or to.slots[0].spec.kind != "list":
        return
    if cost.amount.startswith("@"):
        if not formula(cost.amount)(scope):
            raise Refusal("Nothing is chosen to pay with.")
        if times > 1:
            raise Refusal("What is chosen can pay only once.")
    elif (has := writing.times_losable(to.holder, to.slots[0], cost.amount)) < times:
        how_many = f"only {has}" if has else "none"
        raise Refusal(f"That takes {cost.amount}, and {to.holder.name} has {how_many}.")


def least_of(cost: Change, scope: Scope) -> int:
    """One that is rolled takes what there is, so long as there is some."""
    amount = formula(cost.amount).bound(scope)
    return max(0, amount.number) if isinstance(amount.tree, tree.Number) else 1


def room(sheet: Sheet, slot: Slot, how: str) -> int:
    now = changes.level(sheet, slot)
    if how == "loses":
        return max(now - slot.spec.minimum, 0)
    if isinstance(slot.field, Die):
        return len(DIE_SIZES) - 1 - now
    return int(changes.fitted(sheet, slot, Tally.high)) - now


def told(costs: Sequence[Change], scope: Scope) -> str:
    """As a button says it: “Stress +2”."""
    return ", ".join(filter(None, (one_told(c, scope) for c in costs if holds(c.when, scope))))


def one_told(cost: Change, scope: Scope) -> str:
    """Nothing, if that depends on an answer that has yet to be given."""
    with suppress(Refusal):
        slot = changes.subject(scope, cost).slots[0]
        is_value = changes.stated(cost, slot) is not None
        if slot.spec.kind in changes.NUMBERS and not is_value and not slot.spec.hidden:
            amount = wording.said(formula(cost.amount).bound(scope).tree)
            return f"{slot.name} {SIGNS[cost.how]}{amount}"
    return ""


def refusal(sheet: Sheet, slots: Sequence[Slot], how: str, amount: int) -> Refusal:
    verb, lack = ("takes", "too little") if how == "loses" else ("adds", "too little room")
    why = "no item is chosen" if sheet[NOTHING] else f"{sheet.name} has {lack}"
    return Refusal(f"That {verb} {amount} {' or '.join(s.name for s in slots)}, and {why}.")


def as_formula(cost: Change) -> str:
    """Every name that decides whether it can be paid."""
    spill = f"@{{{cost.value.partition('.')[0]}.{cost.then.rpartition('.')[2]}}}"
    return f"@{{{cost.value}}} {spill} {cost.amount}"
