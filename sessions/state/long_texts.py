"""A change to a long text is stored as a patch, so that it takes room only for what it changed.

A series is a change that is stored in full, and those that patch its `after`, one upon another. No
row depends on the thing's present value, or on any row that comes later.
"""

from collections.abc import Iterable, Iterator
from secrets import randbits
from typing import NamedTuple

from sessions.models import Change
from sessions.plumbing import patches
from sessions.plumbing.sql import columns

LONG = 300  # characters
LONGEST_SERIES = 250  # since each edit, and each reader, goes through it from its start


class Step(NamedTuple):
    before: str
    after: str


def is_long(change: Change) -> bool:
    return isinstance(change.after, str) and len(change.after) >= LONG


def shortened(change: Change) -> Change:
    """The row to store for it. Those before it must be stored already."""
    if not is_long(change):
        return change
    row = Change(**{name: getattr(change, name) for name in columns(Change)})
    if series := series_ending_at(change):
        row.series, row.patch = series, patches.between(str(change.before), str(change.after))
        row.before = row.after = None
    else:
        row.series = randbits(62) + 1
    return row


def series_ending_at(change: Change) -> int | None:
    """The latest, if it has room and ends at this `before`. Not every write leaves a change."""
    if not isinstance(change.before, str):
        return None
    rows = Change.objects.filter(thing=change.thing, field=change.field, series__isnull=False)
    if (series := rows.order_by("-pk").values_list("series", flat=True).first()) is None:
        return None
    steps = list(replayed(series).values())
    return series if len(steps) < LONGEST_SERIES and steps[-1].after == change.before else None


def replayed(series: int) -> dict[int, Step]:
    """By the id of each of its changes."""
    rows = Change.objects.filter(series=series).order_by("pk")
    steps, text = {}, ""
    for pk, after, patch in rows.values_list("pk", "after", "patch"):
        steps[pk] = Step(text, str(after) if patch is None else patches.applied(text, patch))
        text = steps[pk].after
    return steps


def in_full(changes: Iterable[Change]) -> Iterator[Change]:
    """Stored changes, each with its `before` and `after`."""
    latest: dict[str, dict[int, Step]] = {}  # one series for each field, to bound the memory
    for change in changes:
        if change.series and change.patch is not None:
            if change.pk not in latest.get(change.field, ()):
                latest[change.field] = replayed(change.series)
            # It is missing if its thing has just been deleted.
            change.before, change.after = latest[change.field].get(change.pk, (None, None))
        yield change
