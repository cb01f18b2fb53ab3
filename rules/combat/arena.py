from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from rules.asking import Question
from rules.dice.source import Dice, Sides, faces_of
from rules.fields import Values, defaults_of
from rules.sheet import Sheet
from rules.tracks import Track


class Arena:
    """A world in which nobody is ever asked."""

    def __init__(self, house_rules: Mapping[str, Any], seed: int) -> None:
        self.house_rules = house_rules
        self.shared = Sheet({}, {})
        self.random = Random(seed)
        self.known: dict[tuple[str, str], Values] = {}

    def roll(self, count: int, sides: Sides) -> list[int]:
        return self.random.choices(faces_of(sides), k=count)

    def dice(self, sheet: Sheet) -> Dice:
        return self

    def offer_reroll(self, sheet: Sheet, label: str) -> None:
        """Nobody takes it up."""

    def ask(self, sheet: Sheet, question: Question) -> Values:
        return defaults_of(question.inputs)

    def settled(self, sheet: Sheet, what: str, choose: Callable[[], Values]) -> Values:
        if (sheet.ref, what) not in self.known:
            self.known[sheet.ref, what] = choose()
        return self.known[sheet.ref, what]

    def party(self) -> Sequence[Sheet]:
        return ()

    def tracks(self) -> Sequence[Track]:
        return ()
