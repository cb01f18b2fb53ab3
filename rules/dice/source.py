"""Where faces come from. Rules take a source, so one function serves play, odds and tests."""

from random import Random
from typing import Literal, NotRequired, Protocol

from typing_extensions import TypedDict

Sides = int | Literal["F"]
Mark = Literal["dropped", "rerolled", "exploded", "success", "failure", "critical", "fumble"]


class Face(TypedDict):
    """One die as the log shows it."""

    sides: Sides
    value: int
    marks: NotRequired[list[Mark]]


class Dice(Protocol):
    def roll(self, count: int, sides: Sides) -> list[int]:
        """One throw. With real dice each call is a question, so throw together what you can."""


def faces_of(sides: Sides) -> range:
    return range(-1, 2) if sides == "F" else range(1, sides + 1)


class RandomDice:
    def __init__(self, random: Random) -> None:
        self.random = random

    def roll(self, count: int, sides: Sides) -> list[int]:
        faces = faces_of(sides)
        return [self.random.choice(faces) for _ in range(count)]
