"""Anyone whom a rule acts on, as one flat dictionary of values.

A list item's values have keys such as `gear.3.name`. So every edit, to a list too, is a change to
single keys, and history, undo and merging need no notion of nesting. A part of a dictionary can be
a sheet by itself: a monster is part of its fight, and a unit is part of its warband.
"""

from collections.abc import Callable, Hashable, Mapping
from functools import singledispatch
from typing import Any, TypeVar

from rules.errors import Refusal
from rules.fields import Counter, Gauge, Number, Values, maximum_key

T = TypeVar("T")
PLACE = "_place"  # of an item that has been moved. Any other stands by its id


@singledispatch
def starting_with(values: Mapping[str, Any], prefix: str) -> Values:
    """A mapping that notes what is read from it can say that it was only these."""
    return {key: value for key, value in values.items() if key.startswith(prefix)}


@singledispatch
def remembered(values: Mapping[str, Any], name: Hashable, work: Callable[[], T]) -> T:
    """A mapping that knows when its lists change can keep what was worked out from them."""
    return work()


class Sheet:
    def __init__(
        self, values: Values, defaults: Mapping[str, Any], ref: str = "", prefix: str = ""
    ) -> None:
        self.values = values
        self.defaults = defaults
        self.ref = ref
        self.prefix = prefix

    def __getitem__(self, key: str) -> Any:
        value = self.values.get(self.prefix + key)
        return self.defaults.get(key) if value is None else value

    def __setitem__(self, key: str, value: Any) -> None:
        if value is None:
            self.values.pop(self.prefix + key, None)
        else:
            self.values[self.prefix + key] = value

    @property
    def name(self) -> str:
        return str(self["name"])

    def part(self, path: str, defaults: Mapping[str, Any]) -> "Sheet":
        return Sheet(self.values, defaults, f"{self.ref}/{path}", f"{self.prefix}{path}.")

    def parts(self, field: str, defaults: Mapping[str, Any]) -> list["Sheet"]:
        """Each item of a list, as a sheet."""
        return [self.part(f"{field}.{item['id']}", defaults) for item in self.items(field)]

    def own_values(self) -> Values:
        """A copy of this sheet's values alone, without the prefix."""
        start = len(self.prefix)
        return {k[start:]: v for k, v in starting_with(self.values, self.prefix).items()}

    def update(self, values: Mapping[str, Any]) -> None:
        for key, value in values.items():
            self.values[self.prefix + key] = value

    def items(self, field: str) -> list[Values]:
        """A list's items in order, each with its `id`."""
        items = sorted(self.items_ever(field).items(), key=lambda each: each[1].get(PLACE, each[0]))
        return [{**item, "id": str(number)} for number, item in items if not item.get("removed")]

    def of_lists(self, name: Hashable, work: Callable[[], T]) -> T:
        """Something that depends on its lists alone, which forecasts and live pages remember."""
        return remembered(self.values, (self.prefix, name), work)

    def item(self, field: str, item_id: str) -> Values | None:
        return next((item for item in self.items(field) if item["id"] == item_id), None)

    def cell(self, field: str, item_id: str, column: str = "name") -> Any:
        """One value of one item, or None if there is no such item. Much quicker than `item`."""
        if not item_id or self[f"{field}.{item_id}.removed"]:
            return None
        return self[f"{field}.{item_id}.{column}"]

    def add(self, field: str, **columns: Any) -> None:
        number = max(self.items_ever(field), default=0) + 1
        self.update({f"{field}.{number}.{key}": value for key, value in columns.items()})

    def remove(self, field: str, item_id: str) -> None:
        # Only marked, so that its id is never reused and a late edit to it is not lost.
        self[f"{field}.{item_id}.removed"] = True

    def swap(self, field: str, one: str, other: str) -> None:
        """Two items change places."""
        keys = {f"{field}.{each}.{PLACE}": int(each) for each in (one, other)}
        places = [self[key] or number for key, number in keys.items()]
        self.update(dict(zip(keys, reversed(places), strict=True)))

    def maximum(self, counter: str) -> int:
        return int(self[maximum_key(counter)])

    def set_maximum(self, counter: str, maximum: int) -> None:
        self[maximum_key(counter)] = maximum

    def is_full(self, counter: str) -> bool:
        return bool(self[counter] >= self.maximum(counter))

    def fill(self, counter: str, maximum: int) -> None:
        self[counter] = maximum
        self.set_maximum(counter, maximum)

    def refill(self, counter: str) -> None:
        self.step(counter, self.maximum(counter))

    def step(self, counter: str, by: int, low: int = 0) -> int:
        """Move a counter within its bounds, and return how far it went."""
        before: int = self[counter]
        ceiling = max(before, self.maximum(counter)) if by > 0 else before
        after: int = max(low, min(before + by, ceiling))
        self[counter] = after
        return after - before

    def move(self, key: str, field: Number, by: int) -> int:
        """Move any number within its bounds, and return how far it went."""
        if isinstance(field, Counter) and (not isinstance(field, Gauge) or self.maximum(key)):
            return self.step(key, by, field.low)
        before: int = self[key]
        self[key] = after = field.within(before + by)
        return after - before

    def spend(self, counter: str, points: int, label: str) -> None:
        if points > self[counter]:
            raise Refusal(f"That takes {points} {label}, and {self.name} has {self[counter]}.")
        self[counter] -= points

    def items_ever(self, field: str) -> dict[int, Values]:
        items: dict[int, Values] = {}
        start = f"{self.prefix}{field}."
        for key, value in starting_with(self.values, start).items():
            number, column = key.removeprefix(start).split(".", 1)
            items.setdefault(int(number), {})[column] = value
        return items
