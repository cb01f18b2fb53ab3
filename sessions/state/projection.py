"""The store of all that only reads: a campaign as one audience may see it.

It notes every value that is read, so that what was worked out from one is redone when it changes.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from copy import copy
from itertools import accumulate
from typing import Any, TypeVar, cast

from rules.fields import Values
from rules.sheet import remembered, starting_with
from sessions.plumbing.memo import WHO, Memo
from sessions.state.store import Store, Thing, differing
from sessions.state.visibility import Audience, project
from sheets.models import Tracked

T = TypeVar("T")


class Watched(Mapping[str, Any]):
    """A thing's values, which can only be read."""

    def __init__(self, thing: Tracked, audience: Audience, memo: Memo) -> None:
        self.thing, self.audience, self.memo = thing, audience, memo
        self.source = thing.ref, audience.player_id
        self.seen = project(thing, audience)

    def note(self, key_or_prefix: str) -> None:
        self.memo.reads.add((self.source, key_or_prefix))
        if self.audience.player_id is not None:
            self.memo.reads.add(WHO)

    def __getitem__(self, key: str) -> Any:
        self.note(key)
        return self.seen[key]

    def get(self, key: str, default: Any = None) -> Any:
        self.note(key)
        return self.seen.get(key, default)

    def __iter__(self) -> Iterator[str]:
        self.note("")
        return iter(self.seen)

    def __len__(self) -> int:
        self.note("")
        return len(self.seen)

    def refresh(self) -> Iterator[Hashable]:
        """After the thing has changed. Yields what a reader of the changes would have noted."""
        before, self.seen = self.seen, project(self.thing, self.audience)
        for key in differing(before, self.seen):
            prefixes = accumulate(f"{each}." for each in key.split(".")[:-1])
            yield from [(self.source, each) for each in ("", *prefixes, key)]


@starting_with.register
def _(values: Watched, prefix: str) -> Values:
    values.note(prefix)
    return starting_with(values.seen, prefix)


@remembered.register
def _(values: Watched, name: Hashable, work: Callable[[], Any]) -> Any:
    return values.memo.get((values.source, name), values.audience.player_id or 0, work)


class Projection(Store):
    def __init__(self, whole: Store, audience: Audience) -> None:
        super().__init__()
        self.whole, self.audience, self.memo = whole, audience, Memo()
        self.watched: dict[str, list[Watched]] = {}  # by ref
        self.private: dict[tuple[str, int], Tracked] = {}

    def track(self, thing: Thing) -> Thing:
        if thing.ref not in self.things:
            self.things[thing.ref] = self.copy(self.whole.track(thing), self.audience)
        return cast(Thing, self.things[thing.ref])

    def own(self, thing: Thing, player_id: int) -> Thing:
        if (name := (thing.ref, player_id)) not in self.private:
            audience = self.audience._replace(player_id=player_id)
            self.private[name] = self.copy(self.whole.track(thing), audience)
        return cast(Thing, self.private[name])

    def copy(self, thing: Tracked, audience: Audience) -> Tracked:
        seen = copy(thing)
        seen.values = Watched(thing, audience, self.memo)
        self.watched.setdefault(thing.ref, []).append(seen.values)
        return seen

    def load(self, name: str, query: Callable[[], Iterable[Thing]]) -> list[Thing]:
        return super().load(name, lambda: self.whole.load(name, query))

    def read(self, topic: str, query: Callable[[], T], name: Hashable = None) -> T:
        self.memo.note(topic)
        return self.whole.read(topic, query, name)

    def note(self, source: Hashable) -> None:
        self.memo.note(source)

    def derive(self, key: Hashable, player_id: int, work: Callable[[], T]) -> T:
        return self.memo.get(key, player_id, work)

    def refresh(self, refs: Iterable[str], topics: Iterable[str]) -> set[Hashable]:
        """These things have changed. Returns the keys of what must be derived again."""
        copies = (values for ref in refs for values in self.watched.get(ref, ()))
        return self.memo.forget(
            [*topics, *(each for values in copies for each in values.refresh())]
        )
