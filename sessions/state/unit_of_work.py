"""Keeps the things that were loaded, and works out afterwards what was done to them."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

from rules.fields import Values
from sessions.models import Campaign, Change
from sessions.models.log import part_at
from sessions.state import defaults
from sheets.models import Tracked

T = TypeVar("T", bound=Tracked)
Row = TypeVar("Row")


class UnitOfWork:
    def __init__(self) -> None:
        self.things: dict[str, tuple[Tracked, Values]] = {}
        self.queries: dict[str, list[Any]] = {}

    def track(self, thing: T) -> T:
        """The one copy of this thing, so that two rules never change different ones."""
        if thing.ref not in self.things:
            self.things[thing.ref] = thing, thing.snapshot()
        return cast(T, self.things[thing.ref][0])

    def load(self, name: str, query: Callable[[], Iterable[T]]) -> list[T]:
        return self.read(name, lambda: map(self.track, query()))

    def read(self, name: str, query: Callable[[], Iterable[Row]]) -> list[Row]:
        """Rows that are not tracked. Screens that are drawn together ask for them only once."""
        if name not in self.queries:
            self.queries[name] = list(query())
        return self.queries[name]

    def loaded(self, kind: type[T]) -> list[T]:
        return [thing for thing, _ in self.things.values() if isinstance(thing, kind)]

    def revert(self) -> None:
        for thing, before in self.things.values():
            for field in before.keys() | thing.snapshot():
                thing.put(field, before.get(field))
        self.things, self.queries = {}, {}

    def save(self) -> list[Change]:
        changes = []
        for thing, before in self.things.values():
            if thing.snapshot() != before and (found := changes_to(thing, before)):
                thing.save(update_fields=["values", *thing.tracked])
                changes += found
        return changes


def changes_to(thing: Tracked, before: Values) -> list[Change]:
    """Every value is stored, but writing down a default is no change."""
    defaults.store_all(thing)
    before, after = before | defaults.missing(thing, before), thing.snapshot()
    fields = sorted(f for f in before.keys() | after if before.get(f) != after.get(f))
    had = set(map(part_at, before))
    # A campaign is there before it has any values. Anything else is made by being given some.
    had |= {""} if before or isinstance(thing, Campaign) else set()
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
