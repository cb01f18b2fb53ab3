"""What each `@name` in a formula stands for."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from rules.errors import Refusal
from rules.fields import Values
from rules.games.homemade import formulas
from rules.games.homemade.layout import Layout, Slot, Slots
from rules.names import find, listed, path, plain
from rules.sheet import Sheet

Path = tuple[str, ...]
TARGET, TABLE = "target", "table"
MAX_DEPTH = 20
MONSTER = "_monster"  # marks a sheet that came from the chart
NO_ITEM = "_no_item"  # marks what stands in when no item was chosen
NO_TARGET = "There is no target here. Only a move that is aimed at someone has one."


def no_item() -> Sheet:
    return Sheet({NO_ITEM: True}, {})


class Circle(Refusal):
    """Computed values that never come to an end, or not soon enough."""


class Reader:
    """One sheet's numbers at one moment. Each computed value is worked out once."""

    def __init__(self, slots: Slots, sheet: Sheet) -> None:
        self.slots = slots
        self.sheet = sheet
        self.computed: dict[str, int | None] = {}  # None while it is being worked out

    def __call__(self, name: str) -> int:
        find(self.slots, name.partition(".")[0], "field")  # to refuse it as it was typed
        return self.number(path(name))

    def safely(self, name: str) -> int:
        """For showing: a value that divides by zero just now is 0, and never breaks a page."""
        try:
            return self.number((plain(name),))
        except Refusal:
            return 0

    def number(self, steps: Path) -> int:
        slot = find(self.slots, steps[0], "field")
        rest = ".".join(steps[1:])
        match slot.spec.kind, rest:
            case "computed", "":
                return self.compute(slot)
            case "list", _:
                return of_items(slot, self.sheet.items(slot.field.id), rest)
            case "choice", str() if rest:
                options = {plain(each): each for each in listed(slot.spec.options)}
                return int(slot.of(self.sheet) == find(options, rest, "option"))
            case _, "max":
                return int(slot.maximum.of(self.sheet))
            case "number" | "counter" | "die" | "tick", "":
                return int(slot.of(self.sheet))
            case _, "":
                raise Refusal(f"{slot.name} holds words, and a formula needs a number.")
        raise Refusal(f"{slot.name} has no part called “{rest}”.")

    def compute(self, slot: Slot) -> int:
        name = slot.name
        if self.sheet[MONSTER] and (given := self.sheet[slot.field.id]) is not None:
            return int(given)  # a monster has “Armour 1”, and no gear to work that out from
        if name not in self.computed:
            if list(self.computed.values()).count(None) >= MAX_DEPTH:
                raise Circle(f"Computed values can build on each other {MAX_DEPTH} deep at most.")
            self.computed[name] = None
            self.computed[name] = formulas.worked_out(slot.spec.formula, self)
        if (value := self.computed[name]) is None:
            waiting = [each for each, known in self.computed.items() if known is None]
            circle = " → ".join([*waiting[waiting.index(name) :], name])
            raise Circle(f"These are computed from each other in a circle: {circle}.")
        return value


def of_items(slot: Slot, items: Sequence[Values], column: str) -> int:
    """How many items there are, or what one of their columns adds up to, or its extreme."""
    if not column:
        return len(items)
    column, _, extreme = column.partition(".")
    cell = find(slot.columns, column, f"column of {slot.name}").field
    if cell.kind == "text":
        raise Refusal(f"{cell.label} holds words, and a formula needs a number.")
    numbers = [int(item.get(cell.id, cell.default)) for item in items]
    if not extreme:
        return sum(numbers)
    return find({"highest": max, "lowest": min}, extreme, f"part of {cell.label}")(numbers or [0])


@dataclass(frozen=True)
class Scope:
    layout: Layout
    me: Sheet | None
    table: Sheet
    target: Sheet | None = None
    known: Mapping[Path, int] = field(default_factory=dict)  # answers, and what was rolled
    chosen: Mapping[str, tuple[Slots, Sheet, Path]] = field(default_factory=dict)  # stats and items
    health_shown: Collection[str] = ()  # the refs of the NPCs whose health the players can see

    def __call__(self, name: str) -> int:
        if (steps := path(name)) in self.known:
            return self.known[steps]
        slots, sheet, rest = self.owner(steps)
        if rest == steps and steps[0] not in slots:
            find({**slots, **{".".join(each): None for each in self.known}}, name, "field")
        return Reader(slots, sheet).number(rest)

    def owner(self, steps: Path) -> tuple[Slots, Sheet, Path]:
        """Whose value a name is, and the rest of the name."""
        first = steps[0]
        rest = steps[1:]
        if first in self.chosen:
            slots, sheet, start = self.chosen[first]
            return slots, sheet, (*start, *rest)
        if first == TABLE and rest:
            return self.layout.shared, self.table, rest
        if first == TARGET and rest:
            if self.target is None:
                raise Refusal(NO_TARGET)
            return self.layout.own, self.target, self.as_chosen(rest)
        if self.me is None:
            return self.layout.shared, self.table, steps
        return self.layout.own, self.me, steps

    def as_chosen(self, steps: Path) -> Path:
        """`@target.Stat` is the target's own value of whichever stat was chosen."""
        if steps[0] in self.layout.own or steps[0] not in self.chosen:
            return steps
        slots, _, stat = self.chosen[steps[0]]
        return (*stat, *steps[1:]) if slots is self.layout.own else steps

    def healths_in(self, text: str) -> list[Sheet]:
        """Those whose health a formula would give away."""
        owners = (self.owner(path(name)) for name in formulas.names_in(text))
        return [
            sheet
            for slots, sheet, steps in owners
            if slots is self.layout.own and steps[0] in self.layout.telling_health
        ]

    def npc_with(self, sheet: Sheet) -> Sheet | None:
        """The NPC that this is, or is an item of. An NPC is a part of its fight's sheet."""
        npcs = (each for each in (self.me, self.target) if each and each.prefix)
        return next((each for each in npcs if f"{sheet.ref}/".startswith(f"{each.ref}/")), None)

    def has_secret_health(self, sheet: Sheet) -> bool:
        """For the log, which all the players read whoever made the move."""
        return self.npc_with(sheet) is sheet and sheet.ref not in self.health_shown

    def tells_secret_health(self, text: str) -> bool:
        has_npc = any(each and each.prefix for each in (self.me, self.target))
        return has_npc and any(map(self.has_secret_health, self.healths_in(text)))

    def knowing(self, **numbers: int) -> "Scope":
        return replace(self, known={**self.known, **{(k,): v for k, v in numbers.items()}})


def lonely(layout: Layout, sheet: Sheet) -> Scope:
    """Where there is no table, as in a forecast, shared counters are as they start."""
    return Scope(layout, sheet, Sheet({"name": "The table"}, {}))


@lru_cache(maxsize=1024)
def about_target(text: str) -> bool:
    return any(path(name)[0] == TARGET for name in formulas.names_in(text))
