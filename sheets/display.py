"""A character, laid out for the templates.

These only point at values, and read each when it is asked for. So a part of a live page can be
given one, and depends on just what it shows.
"""

import dataclasses
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

from rules.fields import (
    PICTURE,
    Choice,
    Computed,
    Counter,
    Die,
    Field,
    Items,
    Notes,
    Number,
    Tally,
    Text,
)
from rules.game import NAME
from rules.making import Step
from sheets.models import Character

MAX_PIPS = 40
LINES_ON_PAPER = 5


@dataclass(frozen=True)
class Box:
    """One value, with the field that describes it."""

    character: Character
    key: str
    field: Field = dataclasses.field(compare=False)

    @property
    def id(self) -> str:
        return f"{self.character.pk}-{self.key}"

    @property
    def value(self) -> Any:
        if isinstance(self.field, Computed):
            return self.field.work(self.character.sheet)
        stored = self.character.stored_as(self.key, self.field)
        return self.character.values.get(stored, self.field.default)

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


@dataclass(frozen=True)
class Pool:
    now: Box
    most: Box | None = None  # a tally has none
    nth: int = 1  # on its sheet, for its colour

    @property
    def shown(self) -> str:
        return f"{self.now.value}/{self.most.value}" if self.most else self.now.shown

    @property
    def pips(self) -> list[bool]:
        """Circles to cross off on paper, unless they are too many: whether each is still there."""
        most = self.most.value if self.most else 0
        return [n < self.now.value for n in range(most)] if most <= MAX_PIPS else []


@dataclass(frozen=True)
class Row:
    character: Character
    path: str  # such as `units.3`
    field: Items = dataclasses.field(compare=False)

    @property
    def id(self) -> str:
        return self.path.partition(".")[2]

    @property
    def boxes(self) -> list[Box]:
        return [Box(self.character, f"{self.path}.{cell.id}", cell) for cell in self.field.cells]

    @property
    def picture(self) -> str:
        """Its digest."""
        return str(self.character.values.get(f"{self.path}.{PICTURE}", ""))

    @property
    def pools(self) -> list[Pool]:
        return [Pool(*pair) for pair in pairwise(self.boxes) if isinstance(pair[0].field, Counter)]

    @property
    def texts(self) -> list[Box]:
        """What is written of it, besides its name."""
        return [box for box in self.boxes[1:] if isinstance(box.field, Text)]


@dataclass(frozen=True)
class Listing:
    character: Character
    id: str
    field: Items = dataclasses.field(compare=False)

    @property
    def rows(self) -> list[Row]:
        items = self.character.sheet.items(self.id)
        return [Row(self.character, f"{self.id}.{item['id']}", self.field) for item in items]

    @property
    def is_narrow(self) -> bool:
        """Whether an item fits on one line of a phone, and makes sense without labels."""
        _, *more = self.field.columns
        return len(more) < 2 and all(isinstance(column, Text | Choice) for column in more)

    @property
    def empty_lines(self) -> range:
        """Room to write more on paper."""
        return range(max(1, min(LINES_ON_PAPER, self.field.most) - len(self.rows)))


@dataclass(frozen=True)
class Display:
    character: Character
    is_owner: bool = False
    only: frozenset[str] | None = None  # the ids of the fields to show, if not all

    def shows(self, field: Field) -> bool:
        return self.only is None or field.id in self.only

    @cached_property
    def sections(self) -> list[tuple[str, "Display"]]:
        return [
            (s.title, replace(self, only=frozenset(s.field_ids)))
            for s in self.character.game.sections
        ]

    @cached_property
    def in_sections(self) -> set[str]:
        return {each for section in self.character.game.sections for each in section.field_ids}

    @cached_property
    def loose(self) -> "Display":
        """All that is in no section."""
        return replace(self, only=frozenset(self.character.game.fields) - self.in_sections)

    def box(self, key: str) -> Box:
        return Box(self.character, key, self.character.game.field_at(key))

    def label(self, key: str) -> str:
        """What to call a value away from its sheet, where “Stat” alone would not say which."""
        field = self.character.game.field_at(key)
        items = self.character.game.fields[key.partition(".")[0]]
        if not isinstance(items, Items) or field == items.columns[0]:
            return field.label
        name = self.box(f"{key.rpartition('.')[0]}.{items.columns[0].id}").shown
        return f"{field.label} ({name})"

    @cached_property
    def name(self) -> Box:
        return self.box(NAME.id)

    @cached_property
    def singles(self) -> list[Box]:
        """Each stored value that is no pool, list or note. The editor puts numbers first."""
        fields = filter(self.shows, self.character.game.own_fields)
        apart = Counter | Tally | Items | Notes
        return [self.box(f.id) for f in fields if not isinstance(f, apart)]

    @cached_property
    def numbers(self) -> list[Box]:
        return [box for box in self.singles if isinstance(box.field, Number)]

    @cached_property
    def other_singles(self) -> list[Box]:
        return [box for box in self.singles if not isinstance(box.field, Number)]

    @cached_property
    def scores(self) -> list[Box]:
        """Shown large: numbers, dice, and what is computed from them."""
        computed = filter(self.shows, self.character.game.computed)
        stored = [box for box in self.singles if isinstance(box.field, Number | Die)]
        return [*stored, *(Box(self.character, each.id, each) for each in computed)]

    @cached_property
    def traits(self) -> list[Box]:
        """Shown as lines: text, choices and ticks."""
        return [box for box in self.singles if not isinstance(box.field, Number | Die)]

    @cached_property
    def pools(self) -> list[Pool]:
        counters = filter(self.shows, self.character.game.counters)
        tallies = (f for f in self.character.game.own_fields if isinstance(f, Tally))
        pairs = [
            *((self.box(f.id), self.box(f.maximum.id)) for f in counters),
            *((self.box(f.id), None) for f in tallies if self.shows(f)),
        ]
        return [Pool(now, most, nth) for nth, (now, most) in enumerate(pairs, 1)]

    @cached_property
    def lists(self) -> list[Listing]:
        fields = filter(self.shows, self.character.game.own_fields)
        return [Listing(self.character, f.id, f) for f in fields if isinstance(f, Items)]

    @cached_property
    def notes(self) -> list[Box]:
        notes = [f for f in self.character.game.fields.values() if isinstance(f, Notes)]
        return [self.box(field.id) for field in notes if self.is_owner or not field.private]

    @cached_property
    def by_id(self) -> dict[str, Box | Listing]:
        """For a game's own templates, which pick fields by name."""
        parts: list[Box | Listing] = [*self.singles, *self.lists]
        return {part.field.id: part for part in parts}

    @property
    def step(self) -> Step | None:
        return self.character.game.making.due(self.character.sheet)

    @property
    def later_steps(self) -> list[str]:
        steps = list(self.character.game.making.steps)
        return [step.title for step in steps[steps.index(self.step) + 1 :]] if self.step else []

    @property
    def remarks(self) -> list[str]:
        return [] if self.step else self.character.game.remarks(self.character.sheet)

    @property
    def summary_templates(self) -> list[str]:
        return self.templates("summary")

    def templates(self, name: str) -> list[str]:
        """The game's own arrangement if it has one, or else the one that suits any game."""
        return [f"games/{self.character.game.folder}/{name}.html", f"games/{name}.html"]
