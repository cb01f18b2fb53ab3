"""Results that are kept until something that they were worked out from changes.

Nothing lists what a result depends on: whatever is read while it is worked out says so.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")

WHO = "who is asking"  # a result that has read this is kept for that one reader


@dataclass(eq=False, slots=True)
class Result:
    name: tuple[Hashable, int | None]  # its key, and its reader if it is not for all
    reader: int
    work: Callable[[], Any]
    value: Any
    reads: set[Hashable]


class Memo:
    def __init__(self) -> None:
        self.results: dict[Hashable, Result] = {}
        self.dependents: defaultdict[Hashable, set[Result]] = defaultdict(set)
        self.reads: set[Hashable] = set()  # of the result that is being worked out

    def clear(self) -> None:
        """One by one, so that other threads get their turns."""
        for kept in (self.dependents, self.results):
            while kept:
                kept.popitem()

    def note(self, source: Hashable) -> None:
        self.reads.add(source)

    def get(self, key: Hashable, reader: int, work: Callable[[], T]) -> T:
        result = self.result(key, reader, work)
        self.reads.add(result.name)
        if result.name[1] is not None:
            self.reads.add(WHO)
        value: T = result.value
        return value

    def result(self, key: Hashable, reader: int, work: Callable[[], Any]) -> Result:
        kept = self.results.get((key, None)) or self.results.get((key, reader))
        return kept or self.work_out(key, reader, work)

    def work_out(self, key: Hashable, reader: int, work: Callable[[], Any]) -> Result:
        outer, reads = self.reads, set[Hashable]()
        self.reads = reads
        try:
            value = work()
        except BaseException:
            outer |= reads  # for whoever makes do without it
            raise
        finally:
            self.reads = outer
        name = key, reader if WHO in reads else None
        self.results[name] = result = Result(name, reader, work, value, reads)
        for source in reads:
            self.dependents[source].add(result)
        return result

    def forget(self, sources: Iterable[Hashable]) -> set[Hashable]:
        """These have changed. Returns the keys of the results that must be asked for again.

        One that others depend on is worked out at once. If it comes out the same, they stand.
        """
        forgotten = set()
        stale = self.drop_dependents(sources)
        while stale:
            old = stale.pop()
            if not self.dependents.get(old.name):
                forgotten.add(old.name[0])
            elif not self.comes_out_the_same(old):
                stale += self.drop_dependents([old.name])
        return forgotten

    def drop_dependents(self, sources: Iterable[Hashable]) -> list[Result]:
        stale = {each for source in sources for each in self.dependents.get(source, ())}
        for result in stale:
            del self.results[result.name]
            for source in result.reads:
                self.dependents[source].discard(result)
        return list(stale)

    def comes_out_the_same(self, old: Result) -> bool:
        try:
            new = self.result(old.name[0], old.reader, old.work)
        except Exception:  # it may be about something that has gone. Whoever needs it will find out
            return False
        return bool(new.name == old.name and new.value == old.value)
