"""Formulas and conditions, each of which can hold the other."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from math import inf
from typing import Protocol

from lark import Token

from rules.dice.syntax import read_syntax
from rules.dice.text import fold
from rules.dice.tree import Node
from rules.errors import Refusal
from rules.games.homemade.language.binding import Bound, Pool, bind
from rules.games.homemade.language.clauses import NAME, Clause, Ends, clauses_in, ends_in, tidy
from rules.games.homemade.language.names import FACES, OWN, Names
from rules.names import path, plain

COUNT = re.compile(rf"count\( ?{NAME.pattern},? ?(.+)\)")
ROW = re.compile(r"(?i)row\(([^,]+),(.+)\)")


class Input(Protocol):
    """Something that a formula needs a number for."""

    names: list[str]

    def __call__(self, names: Names) -> int: ...


def all_names(inputs: Iterable[Input | None]) -> list[str]:
    return list(dict.fromkeys(name for each in inputs if each for name in each.names))


class Formula:
    def __init__(self, text: str) -> None:
        self.text = text
        self.syntax = read_syntax(fold(text), "game")
        tokens = self.syntax.scan_values(lambda each: isinstance(each, Token))
        self.inputs = {
            str(token): INPUTS[token.type](text[token.start_pos : token.end_pos])
            for token in tokens
            if isinstance(token, Token) and token.type in INPUTS
        }
        self.names = all_names(self.inputs.values())
        self.has_dice = any(self.syntax.find_data("term"))
        self.lone_name = self.names[0] if NAME.fullmatch(text) else ""

    def bound(self, names: Names, pool: Pool | None = None) -> Bound:
        return with_values(self, tuple([each(names) for each in self.inputs.values()]), pool)

    def __call__(self, names: Names) -> int:
        return int(names(self.lone_name)) if self.lone_name else self.bound(names).number

    def standing_for(self, names: Names, trees: Mapping[str, Node], pool: Pool | None) -> Bound:
        """With some of its names standing for dice that are still to be rolled."""
        values: dict[str, int | Node] = {key: each(names) for key, each in self.inputs.items()}
        values |= {key: trees[plain(key)] for key in values if plain(key) in trees}
        return with_values(self, tuple(values.values()), pool)


@lru_cache(maxsize=16384)
def with_values(formula: Formula, values: tuple[int | Node, ...], pool: Pool | None) -> Bound:
    """No count is doubted, since `3d6<=@Skill` must roll when Skill is 6 too."""
    given = dict(zip(formula.inputs, values, strict=True))
    return bind(formula.text, formula.syntax, given, pool, doubts=False)


@lru_cache(maxsize=8192)
def formula(text: str) -> Formula:
    return Formula(text.strip())


class Name:
    def __init__(self, typed: str) -> None:
        self.names = [typed[1:].strip("{}")]

    def __call__(self, names: Names) -> int:
        return names(self.names[0])


class Span:
    """The numbers that pass a test."""

    def __init__(self, ends: Ends) -> None:
        self.low, self.high = (formula(each) if each else None for each in ends[:2])
        self.gap = int(bool(ends.strict))
        self.names = all_names([self.low, self.high])
        self.is_fixed = not any(each and each.inputs for each in (self.low, self.high))
        self.fixed: tuple[float, float] | None = None  # most are, and are then worked out once

    def ends(self, names: Names) -> tuple[float, float]:
        low = self.low(names) + self.gap if self.low else -inf
        ends = low, self.high(names) - self.gap if self.high else inf
        self.fixed = ends if self.is_fixed else None
        return ends

    def holds(self, value: int, names: Names) -> bool:
        low, high = self.fixed or self.ends(names)
        return low <= value <= high


@lru_cache(maxsize=1024)
def span(text: str) -> Span:
    return Span(ends_in(tidy(text)))


class Count:
    def __init__(self, typed: str) -> None:
        if not (found := COUNT.fullmatch(tidy(typed))):
            raise Refusal("Say what to count, as in count(@roll 4+) or count(@Risk under @total).")
        self.part, self.span = found[1].strip("{}"), span(found[2])
        self.names = [self.part, *self.span.names]

    def __call__(self, names: Names) -> int:
        return sum(self.span.holds(face, names) for face in names.fall(self.part).faces)


class Row:
    def __init__(self, typed: str) -> None:
        if not (found := ROW.fullmatch(typed)):
            raise Refusal("Name a table and a number, as in row(Modifiers, @Might).")
        self.table, self.number = found[1].strip(), formula(found[2])
        self.names = self.number.names

    def __call__(self, names: Names) -> int:
        return names.row(self.table, self.number(names))


class Test:
    def __init__(self, clause: Clause, is_outcome: bool) -> None:
        self.clause = clause
        self.span = Span(clause.ends)
        self.of = formula(clause.of or "0")
        of_roll = {"total": ["total"], "margin": ["margin"], "value": [], "name": []}
        self.names = [*of_roll.get(clause.measure, [FACES]), *self.of.names, *self.span.names]
        self.name = self.of.lone_name if clause.measure in ("value", "name") else ""
        self.name = clause.measure if clause.measure in ("total", "margin") else self.name
        self.may_be_total = is_outcome and clause.measure == "name"

    def __call__(self, names: Names) -> bool:
        value = names(self.name) if self.name else self.measured(names)
        # As an outcome's condition, a number by itself is the total that it takes.
        if self.may_be_total and not isinstance(value, bool):
            return names("total") == value
        low, high = self.span.fixed or self.span.ends(names)
        return (low <= value <= high) != self.clause.is_denied

    def measured(self, names: Names) -> int:
        match self.clause.measure:
            case "value":
                return self.of(names)
            case "showing":
                return names.fall(OWN).faces.count(self.of(names))
            case "not showing":
                faces = names.fall(OWN).faces  # with none, they don't all show it
                return sum(face != self.of(names) for face in faces) if faces else 1
        return names.fall(OWN).measure(self.clause.measure)


class Condition:
    def __init__(self, text: str, is_outcome: bool) -> None:
        self.either = [[Test(each, is_outcome) for each in every] for every in clauses_in(text)]
        self.tests = [test for every in self.either for test in every]
        self.names = all_names(self.tests)

    def __call__(self, names: Names) -> bool:
        for every in self.either:
            for test in every:
                if not test(names):
                    break
            else:
                return True
        return False


@lru_cache(maxsize=8192)
def condition(text: str, is_outcome: bool = False) -> Condition:
    return Condition(text, is_outcome)


def holds(text: str, names: Names) -> bool:
    try:
        return not text or condition(text)(names)
    except Refusal:  # such as a division by a value that is 0 just now
        return False


def names_in(text: str) -> list[str]:
    """For any text, even one that can't be read."""
    return list(dict.fromkeys(name.strip("{}") for name in NAME.findall(text)))


def roots_in(*texts: str) -> set[str]:
    """How the names in them start, as `@target.HP` does with “target”."""
    return {path(name)[0] for text in texts for name in names_in(text)}


INPUTS: dict[str, Callable[[str], Input]] = {
    "NAME": Name,
    "COUNT": Count,
    "ROW": Row,
    "IF": lambda typed: condition(typed[len("if") : -len("then")]),
}
