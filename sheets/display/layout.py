"""Which of a sheet's values go where."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import TypeVar

from rules.fields import Counter, Die, Field, Items, Notes, Number, Tally, Toggle
from rules.game import NAME
from rules.making import Step
from sheets.display.boxes import Box, Listing, Pool
from sheets.models import Holder

FEW_STATS = 12  # that fit on a phone's first screen beneath two pools
FEW_TICKS = 2  # that get a line each

T = TypeVar("T")


def picked(ids: Iterable[str], among: Mapping[str, T]) -> list[T]:
    """In the order of `ids`, without those that this sheet does not show."""
    return [among[each] for each in dict.fromkeys(ids) if each in among]


def hidden_on(holder: Holder) -> frozenset[str]:
    """The ids of the fields that its game does not show on this sheet, as it now stands."""
    game, sheet = holder.game, holder.sheet
    return frozenset(f.id for f in (*game.own_fields, *game.computed) if not game.shows(f, sheet))


@dataclass(frozen=True)
class Display:
    holder: Holder
    is_owner: bool = False
    only: frozenset[str] | None = None  # the ids of the fields to show, if not all
    # This alone is a copy of what can change. So on a live page it is worked out by the part that
    # makes the display, which is then redrawn with another.
    hidden: frozenset[str] = frozenset()

    @classmethod
    def of(cls, holder: Holder, is_owner: bool = False) -> "Display":
        return cls(holder, is_owner, hidden=hidden_on(holder))

    def shows(self, field: Field) -> bool:
        return field.id not in self.hidden and (self.only is None or field.id in self.only)

    def with_only(self, ids: Iterable[str]) -> "Display":
        return replace(self, only=frozenset(ids))

    @cached_property
    def sections(self) -> list[tuple[str, "Display"]]:
        """The first has no title, and holds all that is under no other."""
        game = self.holder.game
        titled = [each for each in game.sections if each.title]
        every = {*game.fields, *(each.id for each in game.computed)}
        loose = every.difference(*(each.field_ids for each in titled))
        return [
            ("", self.with_only(loose)),
            *((s.title, self.with_only(s.field_ids)) for s in titled),
        ]

    @cached_property
    def top_pools(self) -> list[Pool]:
        """Those that the game names, or else health first."""
        game = self.holder.game
        if game.look.top:
            return picked(game.look.top, {pool.now.key: pool for pool in self.pools})
        as_stats = {*game.rolled_with, *game.look.stats}
        health = [p for p in self.pools if game.combat and p.now.key == game.combat.health]
        loose = (p for p in self.sections[0][1].pools if p.most and p.now.key not in as_stats)
        others = [pool for pool in loose if pool not in health]
        return [*health, *others][: 2 if len(self.scores) <= FEW_STATS else 1]

    @cached_property
    def top_stats(self) -> list[tuple[str, list[Box]]]:
        """Unless the game names them: those in no section, or in one that has one to roll with."""
        if self.holder.game.look.stats:
            return self.under_headings(self.named_stats)
        rolled = self.holder.game.rolled_with
        groups = ((title, each.scores) for title, each in self.sections)
        return [
            (title, boxes)
            for title, boxes in groups
            if boxes and (not title or any(box.key in rolled for box in boxes))
        ]

    @cached_property
    def named_stats(self) -> list[Box]:
        return picked(self.holder.game.look.stats, {box.key: box for box in self.scores})

    def under_headings(self, boxes: list[Box]) -> list[tuple[str, list[Box]]]:
        """One block, unless they fall into several that each have a heading."""
        titles = {key: each.title for each in self.holder.game.sections for key in each.field_ids}
        runs = [
            (title, list(run)) for title, run in groupby(boxes, lambda b: titles.get(b.key, ""))
        ]
        is_tidy = all(title and len(run) > 1 for title, run in runs)
        return runs if is_tidy and len(runs) != 1 else [("", boxes)]

    @cached_property
    def card_pools(self) -> list[Pool]:
        """A party's card has room only for what the game puts first, if it says."""
        return self.top_pools if self.holder.game.look.top else self.pools

    @cached_property
    def card_numbers(self) -> list[Box]:
        return self.named_stats or self.numbers

    @property
    def summary(self) -> list[str]:
        boxes = [*self.singles, *self.scores, *(pool.now for pool in self.pools)]
        named = picked(self.holder.game.look.summary, {box.key: box for box in boxes})
        return [told for box in named if (told := box.in_summary)]

    @cached_property
    def lower_sections(self) -> list[tuple[str, "Display"]]:
        """Each without what is at the top or hidden, unless that leaves nothing."""
        above = {*self.hidden, *(pool.now.key for pool in self.top_pools)}
        above |= {box.key for _, boxes in self.top_stats for box in boxes}
        left = ((title, (each.only or frozenset[str]()) - above) for title, each in self.sections)
        return [(title, self.with_only(ids)) for title, ids in left if ids]

    def box(self, key: str) -> Box:
        return Box(self.holder, key, self.holder.game.field_at(key))

    def label(self, key: str) -> str:
        """What to call a value away from its sheet, where “Stat” alone would not say which."""
        field = self.holder.game.field_at(key)
        items = self.holder.game.fields[key.partition(".")[0]]
        if not isinstance(items, Items) or field == items.naming:
            return field.label
        name = self.box(f"{key.rpartition('.')[0]}.{items.naming.id}").shown
        return f"{field.label} ({name})"

    @cached_property
    def name(self) -> Box:
        return self.box(NAME.id)

    @cached_property
    def singles(self) -> list[Box]:
        """Each stored value that is no pool, list or note."""
        fields = filter(self.shows, self.holder.game.own_fields)
        apart = Counter | Tally | Items | Notes
        return [self.box(f.id) for f in fields if not isinstance(f, apart)]

    @cached_property
    def numbers(self) -> list[Box]:
        return [box for box in self.singles if isinstance(box.field, Number)]

    @cached_property
    def scores(self) -> list[Box]:
        """Shown large: numbers, dice, counters that are stats, and what is computed."""
        game = self.holder.game
        as_stats = {*game.rolled_with, *game.look.stats}
        stored = [
            self.box(each.id)
            for each in filter(self.shows, game.own_fields)
            if isinstance(each, Number | Die)
            and (each.id in as_stats or not isinstance(each, Counter | Tally))
        ]
        computed = filter(self.shows, game.computed)
        return [*stored, *(Box(self.holder, each.id, each) for each in computed)]

    @cached_property
    def traits(self) -> list[Box]:
        """Shown as lines: text, choices, and ticks if they are few."""
        boxes = (box for box in self.singles if not isinstance(box.field, Number | Die))
        return [box for box in boxes if box not in self.ticks]

    @cached_property
    def ticks(self) -> list[Box]:
        """Shown side by side, when there are enough."""
        boxes = [box for box in self.singles if isinstance(box.field, Toggle)]
        return boxes if len(boxes) > FEW_TICKS else []

    def needs_heading(self, title: str) -> bool:
        """A section that starts with a list of its own name has that list's heading."""
        starts_with_list = self.lists and not (self.scores or self.plain_pools)
        return bool(title) and not (starts_with_list and self.lists[0].field.label == title)

    @cached_property
    def pools(self) -> list[Pool]:
        game = self.holder.game
        tallies = (each for each in game.own_fields if isinstance(each, Tally))
        numbered = enumerate([*game.counters, *tallies], 1)
        return [Pool(self.box(each.id), nth) for nth, each in numbered if self.shows(each)]

    @cached_property
    def plain_pools(self) -> list[Pool]:
        """Those that are not shown as stats."""
        return [pool for pool in self.pools if pool.now not in self.scores]

    @cached_property
    def lists(self) -> list[Listing]:
        return [Listing(self.holder, f.id, f) for f in self.holder.game.lists if self.shows(f)]

    @cached_property
    def notes(self) -> list[Box]:
        fields = self.holder.game.fields.values()
        notes = [f for f in fields if isinstance(f, Notes) and f.id not in self.hidden]
        return [self.box(field.id) for field in notes if self.is_owner or not field.private]

    @cached_property
    def by_id(self) -> dict[str, Box | Listing]:
        """For a game's own templates, which pick fields by name."""
        parts: list[Box | Listing] = [*self.singles, *self.lists]
        return {part.field.id: part for part in parts}

    @property
    def step(self) -> Step | None:
        return self.holder.game.making.due(self.holder.sheet)

    @property
    def steps(self) -> list[Step]:
        """Those of making that apply to this sheet as it stands."""
        making, sheet = self.holder.game.making, self.holder.sheet
        return [each for each in making.steps if each == self.step or each.applies(sheet)]

    @property
    def later_steps(self) -> list[str]:
        later = self.holder.game.making.after(self.step, self.holder.sheet) if self.step else []
        return [step.title for step in later]

    @property
    def remarks(self) -> list[str]:
        return [] if self.step else self.holder.game.remarks(self.holder.sheet)

    @property
    def summary_templates(self) -> list[str]:
        return self.templates("summary")

    def templates(self, name: str) -> list[str]:
        """The game's own arrangement if it has one, or else the one that suits any game."""
        return [f"games/{self.holder.game.folder}/{name}.html", f"games/{name}.html"]
