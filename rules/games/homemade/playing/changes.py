"""What a move does to sheets: damage, healing, stress."""

from collections.abc import Sequence
from contextlib import suppress

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.fields import DIE_SIZES, Counter, Die, Number, Toggle
from rules.games.homemade.definition import Change
from rules.games.homemade.layout import Slot
from rules.games.homemade.playing import rolling
from rules.games.homemade.scope import NO_ITEM, Path, Scope, no_item
from rules.items import value_of
from rules.names import find, path, plain
from rules.reports import Line
from rules.sheet import Sheet

CHANGEABLE = ("counter", "number", "die", "tick")
EXTREMES = {"highest": max, "lowest": min}


def subject(scope: Scope, change: Change) -> tuple[Sheet, list[Slot]]:
    """Whose values change: the one that is named, and then the one that takes what is left."""
    if not plain(change.value):
        raise Refusal("Name the field that changes.")
    slots, sheet, steps = scope.owner(path(change.value))
    if not steps:
        raise Refusal(f"Say which column changes, as in “{change.value}.Uses”.")
    sheet, slot = located(find(slots, steps[0], "field"), sheet, steps[1:])
    if slot.caps and slots is scope.layout.shared:
        raise Refusal("A shared counter's maximum can't be changed.")
    spill = [find(slots, change.then.rpartition(".")[2], "field")] if change.then else []
    for each in (slot, *spill):
        if each.spec.kind not in CHANGEABLE:
            raise Refusal(f"{each.name} can't be changed: it is of the kind {each.spec.kind}.")
    return sheet, [slot, *spill]


def located(slot: Slot, sheet: Sheet, steps: Path) -> tuple[Sheet, Slot]:
    """Follow what comes after a field's name: `max`, or a column and which item's."""
    match steps:
        case []:
            return sheet, slot
        case ["max"]:
            return sheet, slot.maximum
        case [name, extreme] if slot.columns and extreme in EXTREMES:
            column = find(slot.columns, name, f"column of {slot.name}")
            items = sheet.parts(slot.field.id, {}) or [no_item()]
            return EXTREMES[extreme](items, key=lambda item: int(column.of(item))), column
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


def apply(changes: Sequence[Change], scope: Scope, dice: Dice) -> list[Line]:
    lines: list[Line] = []
    for change in changes:
        sheet, slots = subject(scope, change)
        if sheet[NO_ITEM]:
            continue
        if (amount := stated(change, slots[0])) is None:
            amount, working = rolling.roll_line(scope, change.amount, dice)
            lines += [working] if working["faces"] else []
        lines.append(made(scope, sheet, slots, change.how, amount))
        rolling.check_dice_in(lines)
    return lines


def made(scope: Scope, sheet: Sheet, slots: list[Slot], how: str, amount: int) -> Line:
    """Make one change, and tell what came of it as far as that is no secret."""
    health = scope.layout.own.get(scope.layout.health)
    last = slots[0 if how == "becomes" else -1]
    is_secret = scope.has_secret_health(sheet) and health is (last.caps or last)
    if how == "becomes":
        put(sheet, last, amount)
        now = last.field.show(last.of(sheet))
        text = f"{last.name} changes" if is_secret else f"{last.name} is now {now}"
    else:
        text = moved(sheet, slots, -1 if how == "loses" else 1, max(amount, 0), is_secret)
    line: Line = {"text": f"{sheet.name}: {text}"}
    # Players may know what a blow did to a foe's health, even if its other stats are hidden.
    npc = scope.npc_with(sheet)
    return {**line, "of": npc.ref} if npc and (slots != [health] or how == "becomes") else line


def moved(sheet: Sheet, slots: list[Slot], sign: int, amount: int, is_secret: bool) -> str:
    """If the last is a secret it tells all that was dealt, or its room would give it away."""
    told = []
    for slot in slots:
        before = level(sheet, slot)
        taken = abs(step(sheet, slot, sign * amount))
        share = amount if is_secret and slot is slots[-1] else abs(level(sheet, slot) - before)
        told += [f"{slot.name} {'−' if sign < 0 else '+'}{share}"] if share else []
        if not (amount := amount - taken):
            break
    return ", ".join(told) or f"{slots[0].name} is unchanged"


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
    if (value := fitted(sheet, slot, number)) != slot.of(sheet):
        sheet.update({slot.field.id: value})
    if slot.caps and slot.caps.of(sheet) > value:
        sheet.update({slot.caps.field.id: value})


def fitted(sheet: Sheet, slot: Slot, number: int) -> int | str:
    """The nearest that the field can hold, as it is stored."""
    match slot.field:
        case Counter():
            ceiling: int = max(slot.maximum.of(sheet), slot.of(sheet))
            return max(0, min(number, ceiling))
        case Number() as field:
            return field.within(number)
        case Die():
            return str(max(0, min(number, DIE_SIZES[-1])))
    return number > 0
