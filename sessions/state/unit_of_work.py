"""The writer's store: it works out afterwards what an action did to the things that it loaded."""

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
            for field in self.before[ref].keys() | thing.snapshot():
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
    defaults.store_all(thing)
    after = thing.snapshot()
    if after.keys() - before.keys():
        before = before | defaults.missing(thing, before)
    fields = sorted(f for f in before.keys() | after if before.get(f) != after.get(f))
    had = {part_at(field) for field in before if not is_column(field)}
    # A campaign is there before it has any values. Anything else is made by being given some.
    had |= {""} if had or isinstance(thing, Campaign) else set()
    return [
        Change(
            thing=thing.ref,
            field=field,
            before=before.get(field),
            after=after.get(field),
            makes=part_at(field) not in had,
        )
        for field in fields
    ]


def unit_of(viewer: Viewer) -> UnitOfWork:
    assert isinstance(viewer.store, UnitOfWork), "Only the writer can change a campaign."
    return viewer.store
