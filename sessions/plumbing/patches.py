"""How one text differs from another, in time that follows their length. difflib's does not."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from operator import eq

Splice = tuple[int, int, str]  # where a stretch of the old text starts and stops, and its successor

LANDMARK = 24  # characters, few enough to survive an edit and enough to be found only once
MAX_DEPTH = 8


def between(old: str, new: str) -> list[Splice]:
    return list(splices(old, new, 0, MAX_DEPTH))


def applied(old: str, patch: Sequence[Splice]) -> str:
    for start, stop, text in reversed(patch):
        old = old[:start] + text + old[stop:]
    return old


def same_start(one: str, other: str) -> int:
    return sum(takewhile(bool, map(eq, one, other)))


def splices(old: str, new: str, offset: int, depth: int) -> Iterator[Splice]:
    """Leave out what both start and end with. Then cut both where they still agree, if anywhere."""
    head = same_start(old, new)
    old, new, offset = old[head:], new[head:], offset + head
    if tail := same_start(old[::-1], new[::-1]):
        old, new = old[:-tail], new[:-tail]
    if depth and (cuts := landmark(old, new)):
        in_old, in_new = cuts
        yield from splices(old[:in_old], new[:in_new], offset, depth - 1)
        yield from splices(old[in_old:], new[in_new:], offset + in_old, depth - 1)
    elif old or new:
        yield offset, offset + len(old), new


def landmark(old: str, new: str) -> tuple[int, int] | None:
    """Where a stretch of the old text is in each. The nearest, since a text may repeat itself."""
    for quarter in (2, 1, 3) if len(old) >= 4 * LANDMARK else ():
        place = len(old) * quarter // 4
        stretch = old[place : place + LANDMARK]
        found = {new.find(stretch, place), new.rfind(stretch, 0, place + LANDMARK)} - {-1}
        if found:
            return place, min(found, key=lambda each: abs(each - place))
    return None
