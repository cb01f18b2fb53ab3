"""What has been read of a campaign. Nothing is read twice, and there is one copy of each thing."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache
from itertools import compress
from operator import ne
from typing import Any, TypeVar, cast

from django.apps import apps

from rules.fields import Values
from sheets.models import Tracked

Thing = TypeVar("Thing", bound=Tracked)
T = TypeVar("T")


@cache
def models_by_kind() -> dict[str, type[Tracked]]:
    models = apps.get_models()
    return {each.kind: each for each in models if issubclass(each, Tracked)}


def differing(before: Values, after: Values) -> set[str]:
    """The keys of what has changed. With no loop in Python, since a fight has thousands."""
    changed = compress(after, map(ne, map(before.get, after), after.values()))
    return {*changed, *(before.keys() - after.keys())}


class Store:
    def __init__(self) -> None:
        self.things: dict[str, Tracked] = {}  # by ref
        self.lists: dict[str, list[Any]] = {}
        self.topics: dict[str, dict[Hashable, Any]] = {}

    def track(self, thing: Thing) -> Thing:
        return cast(Thing, self.things.setdefault(thing.ref, thing))

    def load(self, name: str, query: Callable[[], Iterable[Thing]]) -> list[Thing]:
        """Which things the query finds may depend on their columns, or on their being made."""
        if name not in self.lists:
            self.lists[name] = list(map(self.track, query()))
        return self.lists[name]

    def loaded(self, kind: type[Thing]) -> list[Thing]:
        return [thing for thing in self.things.values() if isinstance(thing, kind)]

    def read(self, topic: str, query: Callable[[], T], name: Hashable = None) -> T:
        """Anything else. It holds until an action touches its topic."""
        known = self.topics.setdefault(topic, {})
        if name not in known:
            known[name] = query()
        return cast(T, known[name])

    # A projection does more in each of these.

    def own(self, thing: Thing, player_id: int) -> Thing:
        """With what is private to this player."""
        return thing

    def note(self, source: Hashable) -> None:
        """Something has been read that is neither a value nor a topic."""

    def derive(self, key: Hashable, player_id: int, work: Callable[[], T]) -> T:
        return work()
