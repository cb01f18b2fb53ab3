"""What a move does to sheets' numbers: damage, healing, stress."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.fields import DIE_SIZES, Counter, Die, Number, Toggle
from rules.games.homemade.definition import Change
from rules.games.homemade.language.formulas import formula, roots_in
from rules.games.homemade.layout import Slot
from rules.games.homemade.playing import early, rolling
from rules.games.homemade.reading import Path
from rules.games.homemade.scope import NOTHING, Scope, nothing
from rules.items import value_of
from rules.making import STEP
from rules.names import find, path
from rules.reports import Line
from rules.sheet import Sheet

NUMBERS = ("counter", "number", "die", "tick")
EXTREMES = {"highest": max, "lowest": min}


class Subject(NamedTuple):
    """What a change is made to."""

    sheets: Sequence[Sheet]
    slots: list[Slot]  # the one that is named, and then the one that takes what is left
    holder: Sheet  # on whose sheet that is,
    field: str  # and in which field


def subject(scope: Scope, change: Change) -> Subject:
    if not (steps := path(change.value))[0]:
        raise Refusal("Name the field that changes.")
    slots, owners, steps, listing = scope.owner(steps)
    if not steps:
        raise Refusal(f"Say which column changes, as in “{change.value}.Uses”.")
    slot = slots.get(steps[0]) or find(slots, steps[0], "field")
    sheets, slot = located(slot, owners, steps[1:])
    if slot.caps and slots is scope.layout.shared:
        raise Refusal("A shared counter's maximum can't be changed.")
    spill = [find(slots, change.then.rpartition(".")[2], "field")] if change.then else []
    for each in (slot, *spill):
        if each.spec.kind == "computed" or (spill and each.spec.kind not in NUMBERS):
            raise Refusal(f"{each.name} can't be changed: it is of the kind {each.spec.kind}.")
    return Subject(sheets, [slot, *spill], *(listing or (owners[0], steps[0])))


def located(slot: Slot, sheets: Sequence[Sheet], steps: Path) -> tuple[Sequence[Sheet], Slot]:
    """Follow what comes after a field's name: `max`, or a column and which item's."""
    match steps:
        case []:
            return sheets, slot
        case ["max"]:
            return sheets, slot.maximum
        case [name, which] if slot.columns and which in (*EXTREMES, "all"):
            column = find(slot.columns, name, f"column of {slot.name}")
            items = sheets[0].parts(slot.field.id, {}) or [nothing()]
            if which == "all":
                return items, column
            with suppress(ValueError):
                return [EXTREMES[which](items, key=lambda item: int(column.of(item)))], column
            raise Refusal(f"{column.name} holds words, so none of them is the {which}.")
        case [name] if name in slot.columns:
            named = f"{slot.name}.{slot.columns[name].name}"
            raise Refusal(f"Which item's? Ask for one item, or write “{named}.highest”.")
    raise Refusal(f"{slot.name} has no part called “{'.'.join(steps)}”.")


def stated(change: Change, slot: Slot) -> int | None:
    """In “Blade becomes d8” and “Tired becomes yes”, the amount is a value and not a formula."""
    if change.how == "becomes" and isinstance(slot.field, Die | Toggle):
        with suppress(Refusal):
            return int(value_of(slot.field, change.amount))
    return None


def apply(change: Change, to: Subject, scope: Scope, dice: Dice, tells: bool) -> list[Line]:
    """The amount is rolled for each of several items. Those that are already so go untold."""
    lines: list[Line] = []
    for sheet in to.sheets:
        if sheet[NOTHING]:
            continue
        if (amount := stated(change, to.slots[0])) is None:
            amount, working = rolling.amount_of(scope, change.amount, dice)
            lines += working
        if change.how == "becomes" and len(to.sheets) > 1 and int(to.slots[0].of(sheet)) == amount:
            continue
        moves = made(sheet, to.slots, change.how, amount)
        if change.how == "becomes" and sheet[STEP]:
            set_to = change.amount if reads_only_sheet(change.amount, scope) else str(amount)
            early.note(sheet, to.slots[0].field.id, set_to)
        if tells and not to.slots[0].spec.hidden:
            lines.append(told(scope, sheet, to.slots, change.how, moves))
    return lines


def reads_only_sheet(amount: str, scope: Scope) -> bool:
    """Then it can be worked out again, once the numbers that it names have been started."""
    names = roots_in(amount)
    own = scope.layout.own.keys() - scope.answers.keys() - scope.falls.keys()
    return bool(names) and names <= own and not formula(amount).has_dice


class Moved(NamedTuple):
    slot: Slot
    dealt: int
    share: int  # how far it really went


def made(sheet: Sheet, slots: list[Slot], how: str, amount: int) -> list[Moved]:
    if how == "becomes":
        put(sheet, slots[0], amount)
        return []
    moves, amount = [], max(amount, 0)
    if is_early := bool(sheet[STEP]):
        early.note(sheet, slots[0].field.id, -amount if how == "loses" else amount)
    for slot in slots:
        before = level(sheet, slot)
        taken = abs(step(sheet, slot, -amount if how == "loses" else amount))
        is_to_come = is_early and before == level(sheet, slot) == 0  # once it has been started
        moves.append(
            Moved(slot, amount, amount if is_to_come else abs(level(sheet, slot) - before))
        )
        if not (amount := amount - taken):
            break
    return moves


def told(scope: Scope, sheet: Sheet, slots: list[Slot], how: str, moves: list[Moved]) -> Line:
    """If the last is a secret, this tells all that was dealt, or its room would give it away."""
    health = scope.layout.own.get(scope.layout.health)
    last = slots[0 if how == "becomes" else -1]
    is_secret = scope.has_secret_health(sheet) and health is (last.caps or last)
    if how == "becomes" and isinstance(last.field, Toggle):
        return about(scope, sheet, f"{last.name} is {'ticked' if last.of(sheet) else 'cleared'}")
    if how == "becomes":
        now = last.field.show(last.of(sheet))
        return about(scope, sheet, f"{last.name} {'changes' if is_secret else f'is now {now}'}")
    shares = ((m.slot, m.dealt if is_secret and m.slot is last else m.share) for m in moves)
    each = [f"{slot.name} {'−' if how == 'loses' else '+'}{n}" for slot, n in shares if n]
    text = ", ".join(each) or f"{slots[0].name} is unchanged"
    # Players may know what a blow did to a foe's health, even if its other stats are hidden.
    is_blow = last is health and len(slots) == 1
    return {"text": f"{sheet.name}: {text}"} if is_blow else about(scope, sheet, text)


def about(scope: Scope, sheet: Sheet, text: str, between: str = ": ") -> Line:
    line: Line = {"text": sheet.name + between + text}
    return {**line, "of": npc.ref} if (npc := scope.npc_with(sheet)) else line


def level(sheet: Sheet, slot: Slot) -> int:
    """A die moves by sizes: a d8 that loses 1 is a d6."""
    value = int(slot.of(sheet))
    return sum(size < value for size in DIE_SIZES) if isinstance(slot.field, Die) else value


def step(sheet: Sheet, slot: Slot, by: int) -> int:
    """Returns how much of it was used up. A die leaves nothing over."""
    before = level(sheet, slot)
    if isinstance(slot.field, Die):
        put(sheet, slot, DIE_SIZES[max(0, min(before + by, len(DIE_SIZES) - 1))])
        return by
    put(sheet, slot, before + by)
    return level(sheet, slot) - before


def put(sheet: Sheet, slot: Slot, number: int) -> None:
    if (value := fitted(sheet, slot, number)) != (before := slot.of(sheet)):
        sheet.update({slot.field.id: value})
    if counter := slot.caps:
        stays_full = sheet[STEP] and not counter.spec.start and counter.of(sheet) == before
        if stays_full or counter.of(sheet) > value:
            sheet.update({counter.field.id: value})


def fitted(sheet: Sheet, slot: Slot, number: int) -> int | str:
    """The nearest that the field can hold, as it is stored."""
    match slot.field:
        case Counter(low=low):
            ceiling: int = max(slot.maximum.of(sheet), slot.of(sheet))
            return max(low, min(number, ceiling))
        case Number() as field:
            return field.within(number)
        case Die():
            return str(max(0, min(number, DIE_SIZES[-1])))
    return number > 0
