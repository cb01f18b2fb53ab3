"""One sheet's numbers, by their names."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from rules.errors import Refusal
from rules.fields import Items, Values
from rules.games.homemade.language.formulas import formula
from rules.games.homemade.language.names import Fall
from rules.games.homemade.layout import ITEM_NAME, Layout, Slot, Slots, item_name
from rules.items import WHOLE
from rules.names import find, path, plain
from rules.random_tables.drawing import row_at
from rules.sheet import Sheet

Path = tuple[str, ...]
MAX_DEPTH = 20
MONSTER = "_monster"  # marks a sheet that came from the chart
STORED = ("number", "counter", "die")


class Circle(Refusal):
    """Computed values that never come to an end, or not soon enough."""


@lru_cache(maxsize=8192)
def shortcut(layout: Layout, name: str) -> Callable[[Sheet], int] | None:
    """For a name that is just one stored value of a character's, as most are."""
    first, *rest = path(name)
    if rest or (slot := layout.own.get(first)) is None or slot.spec.kind not in (*STORED, "tick"):
        return None
    key, default, kind = (
        slot.field.id,
        slot.field.default,
        bool if slot.spec.kind == "tick" else int,
    )
    return lambda sheet: kind(default if (value := sheet[key]) is None else value)


class Reader:
    """It is for one moment: each computed value is worked out once."""

    def __init__(self, layout: Layout, sheet: Sheet, slots: Slots | None = None) -> None:
        self.layout = layout
        self.sheet = sheet
        self.slots = layout.readable if slots is None else slots
        self.computed: dict[str, int | None] = {}  # None while it is being worked out

    def __call__(self, name: str) -> int:
        if self.slots is not self.layout.shared and (read := shortcut(self.layout, name)):
            return read(self.sheet)
        steps = path(name)
        if steps[0] not in self.slots and steps != ("monster",):
            find(self.slots, name.partition(".")[0], "field")  # to refuse it as it was typed
        return self.number(steps)

    def fall(self, name: str) -> Fall:
        """A list's column can be counted as dice are."""
        first, *rest = path(name)
        if not rest or (slot := self.slots.get(first)) is None or not slot.columns:
            raise Refusal(f"“{name}” is no part of a roll here, and no column of a list.")
        items = self.sheet.items(slot.field.id)
        numbers = sorted(of_items(slot, [each], tuple(rest)) for each in items)
        return Fall(of_items(slot, items, tuple(rest)), tuple(numbers))

    def row(self, table: str, number: int) -> int:
        """A number past either end of the table has the row at that end."""
        rows = list(self.layout.table(table).rows)
        text = row_at(rows, max(rows[0].low, min(number, rows[-1].high)), table).text
        if not (found := WHOLE.search(text)):
            raise Refusal(f"The row “{text[:40]}” of {table} has no number in it.")
        return int(found[0].replace("−", "-"))

    def safely(self, name: str) -> int:
        """For showing: a value that divides by zero just now is 0, and never breaks a page."""
        try:
            return int(self.number((plain(name),)))
        except Refusal:
            return 0

    def number(self, steps: Path) -> int:
        if (slot := self.slots.get(steps[0])) is None:
            if steps == ("monster",):
                return bool(self.sheet[MONSTER])
            slot = find(self.slots, steps[0], "field")
        kind = slot.spec.kind
        if len(steps) == 1 and kind in STORED:
            return int(slot.of(self.sheet))
        match kind, ".".join(steps[1:]):
            case "tick", "":
                return bool(slot.of(self.sheet))
            case "computed", "":
                return self.compute(slot)
            case "list", _:
                if steps[1:] == ("slots",) and "slots" not in slot.columns:
                    return self.once(slot.name, lambda: formula(slot.spec.slots or "0")(self))
                return self.sheet.of_lists(steps, lambda: self.of_list(slot, steps[1:]))
            case "choice", str() as option if option:
                return bool(slot.of(self.sheet) == find(slot.options, option, "option").name)
            case _, "max":
                return int(slot.maximum.of(self.sheet))
            case "text", "given":
                return bool(slot.of(self.sheet))
            case _, "":
                raise Refusal(f"{slot.name} holds words, and a formula needs a number.")
        raise Refusal(f"{slot.name} has no part called “{'.'.join(steps[1:])}”.")

    def of_list(self, slot: Slot, steps: Path) -> int:
        field = slot.field
        assert isinstance(field, Items)
        items = self.sheet.items(field.id)
        match ("",) if steps and steps[0] in slot.columns else steps:
            case ["has", name]:
                return any(item_name(each[ITEM_NAME]) == name for each in items)
            case ["count", name]:
                return sum(item_name(each[ITEM_NAME]) == name for each in items)
            case ["filled"]:
                usual = next((c.default for c in field.columns if c.id == field.bulk), None)
                return sum(field.size(each.get(field.bulk, usual)) for each in items)
        return of_items(slot, items, steps)

    def compute(self, slot: Slot) -> int:
        if self.sheet[MONSTER] and (given := self.sheet[slot.field.id]) is not None:
            return int(given)  # a monster has “Armour 1”, and no gear to work that out from
        return self.once(slot.name, lambda: formula(slot.spec.formula)(self))

    def once(self, name: str, work: Callable[[], int]) -> int:
        if name not in self.computed:
            if list(self.computed.values()).count(None) >= MAX_DEPTH:
                raise Circle(f"Computed values can build on each other {MAX_DEPTH} deep at most.")
            self.computed[name] = None
            self.computed[name] = work()
        if (value := self.computed[name]) is None:
            waiting = [each for each, known in self.computed.items() if known is None]
            circle = " → ".join([*waiting[waiting.index(name) :], name])
            raise Circle(f"These are computed from each other in a circle: {circle}.")
        return value


def of_items(slot: Slot, items: Sequence[Values], steps: Path) -> int:
    """How many items there are, or what one of their columns adds up to, or its extreme."""
    if not steps:
        return len(items)
    cell = find(slot.columns, steps[0], f"column of {slot.name}").field
    if cell.kind == "text":
        raise Refusal(f"{cell.label} holds words, and a formula needs a number.")
    numbers = [int(item.get(cell.id, cell.default)) for item in items]
    if not (extreme := ".".join(steps[1:])):
        return sum(numbers)
    return find({"highest": max, "lowest": min}, extreme, f"part of {cell.label}")(numbers or [0])
