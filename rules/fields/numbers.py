import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules.fields.base import Field, Values


def with_sign(number: int) -> str:
    return f"{number:+}".replace("-", "−")


@dataclass(frozen=True, kw_only=True)
class Number(Field):
    kind = "number"

    default: int = 0
    low: int = -9999
    high: int = 9999
    signed: bool = False

    def show(self, value: Any) -> str:
        return with_sign(value) if self.signed else str(value)

    def clean(self, raw: object) -> int:
        try:
            number = int(unicodedata.normalize("NFKC", str(raw)).replace("−", "-"))
        except ValueError:
            raise self.refusal("must be a whole number") from None
        if not self.low <= number <= self.high:
            raise self.refusal(f"must be from {self.low} to {self.high}")
        return number

    def within(self, number: int) -> int:
        return max(self.low, min(number, self.high))


@dataclass(frozen=True, kw_only=True)
class Counter(Number):
    """A pool that moves by steps, from nothing up to a maximum that is stored beside it."""

    kind = "counter"

    low: int = 0
    most: int = 0  # the maximum of a sheet that has none of its own
    counts_up: bool = False  # from nothing, as stress does

    @cached_property
    def maximum(self) -> Number:
        label = f"Maximum {self.label}"
        return Number(maximum_key(self.id), label, low=0, high=self.high, default=self.most)


@dataclass(frozen=True, kw_only=True)
class Gauge(Counter):
    """A counter that need not have a maximum. With 0 for one, it has none."""


@dataclass(frozen=True, kw_only=True)
class Tally(Number):
    """Moves by steps as a counter does, but has no maximum: gold, or experience."""

    low: int = 0
    high: int = 999_999


@dataclass(frozen=True, kw_only=True)
class Computed(Field):
    """A number that is worked out from a sheet, and never stored on it."""

    kind = "computed"

    work: Callable[[Any], int]
    signed: bool = False

    def show(self, value: Any) -> str:
        return with_sign(value) if self.signed else str(value)


class NamedNumbers(Mapping[str, int]):
    """Fields' numbers. Each is found by its label or its id, but is listed only once."""

    def __init__(self, numbers: Sequence[tuple[Field, int]]) -> None:
        self.listed = {field.id: field.label.replace(" ", "_").casefold() for field, _ in numbers}
        # A label wins, since after two fields swap names each has the other's for its id.
        self.spellings = {field.id.casefold(): number for field, number in numbers} | {
            name.casefold(): number
            for field, number in numbers
            for name in (field.label, field.label.replace(" ", "_"))
        }

    def __getitem__(self, name: str) -> int:
        return self.spellings[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.listed.values())

    def __len__(self) -> int:
        return len(self.listed)


def maximum_key(counter: str) -> str:
    return f"{counter}_max"


def full(counter: str, maximum: int) -> Values:
    """The values of a counter that is at its maximum."""
    return {counter: maximum, maximum_key(counter): maximum}


def with_maxima(fields: Sequence[Field]) -> list[Field]:
    """The fields, and after each counter its maximum."""
    pairs = ((each, each.maximum) if isinstance(each, Counter) else (each,) for each in fields)
    return [each for pair in pairs for each in pair]
