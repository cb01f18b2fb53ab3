"""What a sheet is drawn from: a value, a pool, an item and a list."""

import dataclasses
from dataclasses import dataclass
from typing import Any

from rules.fields import (
    PICTURE,
    USES,
    Choice,
    Computed,
    Counter,
    Die,
    Field,
    Gauge,
    Items,
    Number,
    Tally,
    Toggle,
    maximum_key,
)
from sheets.models import Holder

MAX_PIPS = 40
MAX_EMPTY_SLOTS = 12  # that are drawn
LINES_ON_PAPER = 5


@dataclass(frozen=True)
class Box:
    """One value, with the field that describes it."""

    holder: Holder
    key: str
    field: Field = dataclasses.field(compare=False)

    @property
    def id(self) -> str:
        return f"{self.holder.tag}-{self.key}"

    @property
    def value(self) -> Any:
        if isinstance(self.field, Computed):
            return self.field.work(self.holder.sheet)
        stored = self.holder.stored_as(self.key, self.field)
        return self.holder.values.get(stored, self.field.default)

    @property
    def shown(self) -> str:
        return self.field.show(self.value)

    @property
    def is_unlisted(self) -> bool:
        """Whether it is a choice that is no longer among the options."""
        options = self.field.options if isinstance(self.field, Choice) else ()
        return bool(self.value) and self.value not in [option.id for option in options]

    @property
    def note(self) -> str:
        return self.field.note(self.value)

    @property
    def most(self) -> "Box | None":
        if not isinstance(self.field, Counter):
            return None
        return Box(self.holder, maximum_key(self.key), self.field.maximum)

    @property
    def in_brief(self) -> str:
        """As it is written after an item's name, if it is worth writing."""
        if not self.value or (isinstance(self.field, Die) and self.value == "0"):
            return ""
        if isinstance(self.field, Toggle):
            return self.field.label
        return f"{self.field.label} {self.shown}" if isinstance(self.field, Number) else self.shown

    @property
    def in_summary(self) -> str:
        """As it is written under a name: “Herbalist”, “Armour 1” or “12 gold”."""
        label = self.field.label
        if isinstance(self.field, Tally):
            return f"{self.shown} {label.lower() if label[1:].islower() else label}"
        if isinstance(self.field, Number | Die | Computed):
            return f"{label} {Pool(self).shown}"
        return self.in_brief


@dataclass(frozen=True)
class Pool:
    now: Box
    nth: int = 1  # on its sheet, for its colour

    @property
    def most(self) -> Box | None:
        """A tally has none, and a gauge need not."""
        most = self.now.most
        return None if most and isinstance(self.now.field, Gauge) and not most.value else most

    @property
    def shown(self) -> str:
        return f"{self.now.value}/{most.value}" if (most := self.most) else self.now.shown

    @property
    def low(self) -> int:
        return self.now.field.low if isinstance(self.now.field, Number) else 0

    @property
    def scale(self) -> range:
        """On paper, one that goes below zero has its numbers to ring, in place of pips."""
        numbers = range(self.low, self.most.value + 1) if self.low < 0 and self.most else range(0)
        return numbers if len(numbers) <= MAX_PIPS else range(0)

    @property
    def pips(self) -> list[bool]:
        """Circles to cross off on paper, unless they are too many: whether each is still there."""
        most = self.most.value if self.most and self.low >= 0 else 0
        counts_up = isinstance(self.now.field, Counter) and self.now.field.counts_up
        return [(n < self.now.value) != counts_up for n in range(most)] if most <= MAX_PIPS else []


@dataclass(frozen=True)
class Row:
    holder: Holder
    path: str  # such as `units.3`
    field: Items = dataclasses.field(compare=False)

    @property
    def id(self) -> str:
        return self.path.partition(".")[2]

    @property
    def boxes(self) -> list[Box]:
        return [Box(self.holder, f"{self.path}.{cell.id}", cell) for cell in self.field.cells]

    @property
    def picture(self) -> str:
        """Its digest."""
        return str(self.holder.values.get(f"{self.path}.{PICTURE}", ""))

    @property
    def pools(self) -> list[Pool]:
        return [Pool(box) for box in self.boxes if isinstance(box.field, Counter)]

    @property
    def name(self) -> Box:
        return self.boxes[0]

    @property
    def about(self) -> str:
        """What the game says of it, in Markdown."""
        return self.field.about(self.name.value)

    @property
    def details(self) -> list[str]:
        columns = (each for each in self.field.columns[1:] if not isinstance(each, Counter))
        boxes = (Box(self.holder, f"{self.path}.{each.id}", each) for each in columns)
        # That it takes one slot goes without saying.
        notable = (box for box in boxes if box.field.id != self.field.bulk or self.size != 1)
        return [told for box in notable if (told := box.in_brief)]

    @property
    def uses(self) -> Pool:
        """Their maximum is 0 for most things."""
        return Pool(Box(self.holder, f"{self.path}.{USES.id}", USES))

    @property
    def size(self) -> int:
        bulk = self.holder.sheet[f"{self.path}.{self.field.bulk}"] if self.field.bulk else None
        return self.field.size(bulk)


@dataclass(frozen=True)
class Listing:
    holder: Holder
    id: str
    field: Items = dataclasses.field(compare=False)

    @property
    def rows(self) -> list[Row]:
        items = self.holder.sheet.items(self.id)
        return [Row(self.holder, f"{self.id}.{item['id']}", self.field) for item in items]

    @property
    def slots(self) -> int:
        """0 if they are not counted."""
        return max(0, self.field.slots(self.holder.sheet)) if self.field.slots else 0

    @property
    def filled(self) -> int:
        return sum(row.size for row in self.rows)

    @property
    def empty_slots(self) -> range:
        return range(min(self.slots - self.filled, MAX_EMPTY_SLOTS) if self.slots else 0)

    @property
    def empty_lines(self) -> range:
        """Room to write more on paper."""
        usual = max(1, min(LINES_ON_PAPER, self.field.most) - len(self.rows))
        return self.empty_slots if self.slots else range(usual)
