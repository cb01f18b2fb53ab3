"""The writer's store: it works out afterwards what an action did to the things that it loaded."""

from django.utils import timezone

from rules.fields import Values
from sessions.models import Campaign, Change
from sessions.models.log import is_column, part_at
from sessions.plumbing.sql import update
from sessions.state import defaults
from sessions.state.store import Store, Thing
from sessions.state.viewer import Viewer
from sheets.models import Tracked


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

    def save(self) -> list[Change]:
        changes = []
        for ref, thing in self.things.items():
            before = self.before[ref]
            if thing.snapshot() != before and (found := changes_to(thing, before)):
                update(thing, "values", *thing.tracked)
                changes += found
        return changes


def changes_to(thing: Tracked, before: Values) -> list[Change]:
    """Every value is stored, but writing down a default is no change."""
    fields = differing(before, thing.snapshot())
    thing.values |= (written_down := defaults.missing(thing, thing.values, near=fields))
    after, fields = thing.snapshot(), fields | written_down.keys()
    new = [field for field in fields if field not in before]
    if new:
        before = before | (leant_on := defaults.missing(thing, before, near=fields))
        fields |= leant_on.keys()
    made = {part_at(field) for field in fields} - parts_of(thing, before) if new else set()
    ref, now = thing.ref, timezone.now()
    return [
        Change(
            thing=ref,
            field=field,
            before=before.get(field),
            after=after.get(field),
            at=now,
            makes=part_at(field) in made,
        )
        for field in sorted(fields)
        if before.get(field) != after.get(field)
    ]


def differing(before: Values, after: Values) -> set[str]:
    changed = {field for field, value in after.items() if before.get(field) != value}
    return changed | (before.keys() - after.keys())


def parts_of(thing: Tracked, values: Values) -> set[str]:
    stems = {field[: field.rfind(".") + 1] for field in values if not is_column(field)}
    # A campaign is there before it has any values. Anything else is made by being given some.
    return {"", *map(part_at, stems)} if stems or isinstance(thing, Campaign) else set()


def unit_of(viewer: Viewer) -> UnitOfWork:
    assert isinstance(viewer.store, UnitOfWork), "Only the writer can change a campaign."
    return viewer.store
