"""The writer's store: it works out afterwards what an action did to the things that it loaded."""

from collections import defaultdict
from typing import Any

from rules.fields import Values
from sessions.models import Campaign, Change, FightRecord, Npc
from sessions.models.log import BUNDLE, is_column, part_at
from sessions.plumbing.sql import new_row, update
from sessions.state import defaults
from sessions.state.store import Store, Thing, differing
from sessions.state.viewer import Viewer
from sheets.models import Character, Tracked

Changed = dict[str, tuple[Any, Any]]  # by field: before and after

BUNDLED_FROM = 8  # values of one part


class UnitOfWork(Store):
    def __init__(self) -> None:
        super().__init__()
        self.before: dict[str, Values] = {}

    def track(self, thing: Thing) -> Thing:
        if thing.ref not in self.things:
            self.before[thing.ref] = thing.snapshot()
        return super().track(thing)

    def revert(self) -> None:
        for ref, thing in self.things.items():
            for field in differing(self.before[ref], thing.snapshot()):
                thing.put(field, self.before[ref].get(field))
        self.things, self.lists, self.topics = {}, {}, {}

    def changed(self) -> dict[str, Tracked]:
        return {ref: t for ref, t in self.things.items() if t.snapshot() != self.before[ref]}

    def check(self) -> None:
        for character in self.loaded(Character):
            before, after = self.before[character.ref], character.snapshot()
            if before != after:
                character.check_changes(before, differing(before, after))

    def save(self) -> list[Change]:
        changes = []
        for ref, thing in self.changed().items():
            if found := changes_to(thing, self.before[ref]):
                update(thing, "values", *thing.tracked)
                changes += found
        return changes


def changes_to(thing: Tracked, before: Values) -> list[Change]:
    """Every value is stored, but writing down a default is no change."""
    after = thing.snapshot()
    fields = differing(before, after)
    if before.keys() != after.keys():  # a part may have been made, or a value dropped
        thing.values |= (written_down := defaults.missing(thing, thing.values, near=fields))
        after, fields = thing.snapshot(), fields | written_down.keys()
    if has_new := not fields <= before.keys():
        before = before | (leant_on := defaults.missing(thing, before, near=fields))
        fields |= leant_on.keys()
    had = parts_of(thing, before) if has_new else None
    changed = {f: (before.get(f), after.get(f)) for f in fields if before.get(f) != after.get(f)}
    if isinstance(thing, FightRecord | Npc):
        changed = bundled(changed)
    return [
        new_row(
            Change,
            thing=thing.ref,
            field=field,
            before=was,
            after=now,
            makes=had is not None and part_at(field) not in had,
        )
        for field, (was, now) in sorted(changed.items())
    ]


def bundled(changed: Changed) -> Changed:
    """A foe may have a hundred values, fifty come at once, and every table waits for each row."""
    by_part = defaultdict[str, Changed](dict)
    for field, pair in changed.items():
        by_part[part_at(field)][field] = pair
    for part, own in by_part.items():
        if len(own) >= BUNDLED_FROM:
            before = {field: was for field, (was, _) in own.items() if was is not None}
            after = {field: now for field, (_, now) in own.items() if now is not None}
            by_part[part] = {part + BUNDLE: (before, after)}
    return {field: pair for own in by_part.values() for field, pair in own.items()}


def parts_of(thing: Tracked, values: Values) -> set[str]:
    stems = {field[: field.rfind(".") + 1] for field in values if not is_column(field)}
    # A campaign is there before it has any values. Anything else is made by being given some.
    return {"", *map(part_at, stems)} if stems or isinstance(thing, Campaign) else set()


def unit_of(viewer: Viewer) -> UnitOfWork:
    assert isinstance(viewer.store, UnitOfWork), "Only the writer can change a campaign."
    return viewer.store
