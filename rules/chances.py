"""Exact odds of a rule, found by running the rule itself on every way that its dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from itertools import combinations_with_replacement, islice, product
from math import factorial, prod
from typing import TypeVar

from rules.dice.source import Dice, Sides, faces_of

T = TypeVar("T", bound=Hashable)
Throws = tuple[tuple[int, ...], ...]
# Each way that so many dice can fall, with how many times it stands for.
Ways = Callable[[range, int], Iterator[tuple[tuple[int, ...], int]]]


class TooManyWays(Exception):
    pass


class OutOfThrows(Exception):
    def __init__(self, count: int, sides: Sides) -> None:
        self.count = count
        self.faces = faces_of(sides)


class ThrownDice:
    def __init__(self, throws: Throws) -> None:
        self.throws = iter(throws)

    def roll(self, count: int, sides: Sides) -> list[int]:
        if (throw := next(self.throws, None)) is None:
            raise OutOfThrows(count, sides)
        return list(throw)


def in_order(faces: range, count: int) -> Iterator[tuple[tuple[int, ...], int]]:
    return ((way, 1) for way in product(faces, repeat=count))


def in_any_order(faces: range, count: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """For a rule that never asks which die is which. It makes 462 ways of 6d6's 46,656."""
    if count > 50 or len(faces) > 1000:
        raise TooManyWays
    for way in combinations_with_replacement(faces, count):
        yield way, factorial(count) // prod(map(factorial, Counter(way).values()))


def chances(
    rule: Callable[[Dice], T], ways: Ways = in_order, most: int = 10**9
) -> dict[T, Fraction]:
    """Each result of a rule that throws a few dice, with its probability."""
    tally: dict[tuple[T, int], int] = defaultdict(int)
    unexplored: list[tuple[Throws, int, int]] = [((), 1, 1)]
    while unexplored:
        throws, times, out_of = unexplored.pop()
        try:
            tally[rule(ThrownDice(throws)), out_of] += times
        except OutOfThrows as more:
            found = list(islice(ways(more.faces, more.count), most + 1))
            if (most := most - len(found)) < 0:
                raise TooManyWays from None
            out_of *= len(more.faces) ** more.count
            unexplored += [((*throws, way), times * n, out_of) for way, n in found]
    results: dict[T, Fraction] = defaultdict(Fraction)
    for (result, out_of), times in tally.items():
        results[result] += Fraction(times, out_of)
    return dict(results)


def chance(rule: Callable[[Dice], bool]) -> Fraction:
    return chances(rule).get(True, Fraction(0))
