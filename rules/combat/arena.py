from collections.abc import Callable, Hashable, Mapping, Sequence
from random import Random
from typing import Any

from rules.asking import Question
from rules.dice.source import Dice, Sides, faces_of
from rules.fields import Values, defaults_of
from rules.sheet import Sheet, remembered
from rules.tracks import Track


class Arena:
    """A world in which nobody is ever asked."""

    def __init__(self, house_rules: Mapping[str, Any], seed: int, keeps_log: bool = False) -> None:
        self.keeps_log = keeps_log
        self.house_rules = house_rules
        self.shared = Sheet({}, {})
        self.random = Random(seed)
        self.known: dict[tuple[str, str], Values] = {}

    def roll(self, count: int, sides: Sides) -> list[int]:
        faces, random = faces_of(sides), self.random.random
        return [faces[int(random() * len(faces))] for _ in range(count)]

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

    def as_at_first(self, what: str, now: Values) -> Values:
        return now

    def party(self) -> Sequence[Sheet]:
        return ()

    def hirelings(self) -> Sequence[Sheet]:
        return ()

    def tracks(self) -> Sequence[Track]:
        return ()


class Remembering(dict[str, Any]):
    """A fighter's values, for one fight after another. Its lists seldom change."""

    def __init__(self, start: Values) -> None:
        super().__init__(start)
        self.start = start
        self.at_start: dict[Hashable, Any] = {}
        self.of_lists = self.at_start

    def start_again(self) -> None:
        self.clear()
        super().update(self.start)
        self.of_lists = self.at_start

    def __setitem__(self, key: str, value: Any) -> None:
        super().__setitem__(key, value)
        if "." in key:
            self.of_lists = {}


@remembered.register
def _(values: Remembering, name: Hashable, work: Callable[[], Any]) -> Any:
    if name not in values.of_lists:
        values.of_lists[name] = work()
    return values.of_lists[name]
