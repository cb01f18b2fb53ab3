"""A cost is paid in full, or the move is not made."""

from collections import Counter
from collections.abc import Sequence

from rules.errors import Refusal
from rules.fields import DIE_SIZES, Die, Number
from rules.games.homemade import formulas
from rules.games.homemade.definition import Change
from rules.games.homemade.layout import Slot
from rules.games.homemade.playing import changes
from rules.games.homemade.scope import NO_ITEM, Scope
from rules.sheet import Sheet


def check(costs: Sequence[Change], scope: Scope) -> None:
    owed: Counter[tuple[str, str, str]] = Counter()
    for cost in (each for each in costs if each.how != "becomes"):
        sheet, slots = changes.subject(scope, cost)
        key = sheet.ref, slots[0].field.id, cost.how
        owed[key] += least_of(cost, scope)
        if owed[key] > sum(room(sheet, slot, cost.how) for slot in slots):
            raise refusal(sheet, slots, cost.how, owed[key])


def least_of(cost: Change, scope: Scope) -> int:
    """One that is rolled takes what there is, so long as there is some."""
    amount = formulas.filled(cost.amount, scope)
    return 1 if formulas.has_dice(amount) else max(0, formulas.worked_out(amount, scope))


def room(sheet: Sheet, slot: Slot, how: str) -> int:
    now = changes.level(sheet, slot)
    if how == "loses":
        return max(now, 0)
    if isinstance(slot.field, Die):
        return len(DIE_SIZES) - 1 - now
    return int(changes.fitted(sheet, slot, Number.high)) - now


def refusal(sheet: Sheet, slots: Sequence[Slot], how: str, amount: int) -> Refusal:
    verb, lack = ("takes", "too little") if how == "loses" else ("adds", "too little room")
    why = "no item is chosen" if sheet[NO_ITEM] else f"{sheet.name} has {lack}"
    return Refusal(f"That {verb} {amount} {' or '.join(s.name for s in slots)}, and {why}.")


def as_formula(cost: Change) -> str:
    """Every name that decides whether it can be paid."""
    spill = f"@{{{cost.value.partition('.')[0]}.{cost.then.rpartition('.')[2]}}}"
    return f"@{{{cost.value}}} {spill} {cost.amount}"
