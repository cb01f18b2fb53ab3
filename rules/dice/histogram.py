"""Totals gathered into a few bars."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import accumulate, groupby, pairwise
from math import ceil
from typing import NamedTuple

from rules.dice.tree import Value

MAX_BARS = 24
TAIL = 1000  # The outer 1/1000 at each end joins the end bar, lest it squash the rest.

Verdict = Callable[[Value], bool | None]


class Bar(NamedTuple):
    label: str
    probability: float
    succeeds: bool | None


def histogram(weights: Mapping[Value, int], verdict: Verdict, endless: bool) -> tuple[Bar, ...]:
    totals = sorted(weights)
    whole = sum(weights.values())
    runs = [[total] for total in totals]
    if len(totals) > MAX_BARS:
        runs = equal_runs(totals, weights, verdict)
    return tuple(
        Bar(
            label_of(run, open_ended=endless and run is runs[-1]),
            sum(weights[total] for total in run) / whole,
            verdict(run[0]),
        )
        for run in runs
    )


def equal_runs(
    totals: list[Value], weights: Mapping[Value, int], verdict: Verdict
) -> list[list[Value]]:
    """Runs of equal width, placed so that none holds both successes and failures."""
    low, high = without_tails(totals, weights)
    # Lining up with the goal can cost one bar, and a goal out in a tail another.
    width: Value = Fraction(high - low) / (MAX_BARS - 2) or 1
    if width > 1 or all(total.denominator == 1 for total in totals):
        width = ceil(width)
    edge = next((b for a, b in pairwise(totals) if verdict(a) != verdict(b)), low)

    def place(total: Value) -> tuple[int, bool | None]:
        return (min(max(total, low), high) - edge) // width, verdict(total)

    return [list(run) for _, run in groupby(totals, place)]


def without_tails(totals: list[Value], weights: Mapping[Value, int]) -> tuple[Value, Value]:
    running = list(accumulate(weights[total] for total in totals))
    tail = running[-1] // TAIL
    first, last = bisect_right(running, tail), bisect_right(running, running[-1] - tail - 1)
    return totals[first], totals[last]


def label_of(run: list[Value], open_ended: bool) -> str:
    first, last = (str(total).replace("-", "−") for total in (run[0], run[-1]))
    if open_ended:
        return f"{first}+"
    if first == last:
        return first
    return f"{first}–{last}" if run[0] >= 0 else f"{first} to {last}"
