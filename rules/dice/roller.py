"""Rolls a formula, and writes out the working as it goes."""

from functools import partial
from typing import NotRequired

from typing_extensions import TypedDict

from rules.dice.arithmetic import COMPARISONS, FUNCTIONS, calculate
from rules.dice.condition import Condition, check_ends
from rules.dice.errors import FormulaError, Span
from rules.dice.in_words import COMPARISONS as GOALS
from rules.dice.in_words import SYMBOLS, line_reading
from rules.dice.limits import MAX_NUMBER, as_count, as_sides, as_whole, bounded, check_dice
from rules.dice.pool import Entry, Pool
from rules.dice.source import Dice, Face, Sides, faces_of
from rules.dice.tree import (
    Again,
    Call,
    Chain,
    Clamp,
    Comparison,
    Formula,
    Group,
    Judge,
    Labelled,
    Modifier,
    Node,
    Number,
    RollLine,
    Select,
    Sort,
    Term,
    Value,
)
from rules.dice.working import Part, Working


class Roll(TypedDict):
    formula: str
    comment: str
    reading: str
    total: int | str  # A total that is not whole is a fraction such as "3/2".
    parts: list[Part]
    success: NotRequired[bool]
    goal: NotRequired[str]


class Rolls(TypedDict):
    formula: str
    comment: str
    reading: str
    totals: list[int | str]
    rolls: list[Roll]


def roll_line(line: RollLine, dice: Dice) -> Roll | Rolls:
    rolls = list(map(Roller(dice).roll, line.formulas))
    if len(rolls) == 1:
        return rolls[0]
    return {
        "formula": line.text,
        "comment": line.comment,
        "reading": line_reading(line),
        "totals": [each["total"] for each in rolls],
        "rolls": rolls,
    }


def roll(formula: Formula, dice: Dice) -> Roll:
    return Roller(dice).roll(formula)


class Roller:
    """The limit on dice covers everything that one roller rolls."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.thrown = 0
        self.steps = 0  # A rough measure of the work done, which simulations ration.
        self.working = Working()

    def roll(self, formula: Formula) -> Roll:
        self.working = Working()
        try:
            return self.result_of(formula)
        except FormulaError as error:
            raise error.shifted(formula.offset) from None

    def result_of(self, formula: Formula) -> Roll:
        total = self.value_of(formula.tree)
        result: Roll = {
            "formula": formula.text,
            "comment": formula.comment,
            "reading": formula.reading,
            "total": int(total) if total.denominator == 1 else str(total),
            "parts": self.working.parts,
        }
        if goal := formula.goal:
            target = self.aside("against", goal.target)
            result["success"] = COMPARISONS[goal.kind](total, target)
            result["goal"] = GOALS[goal.kind].format(target)
        return result

    def value_of(self, node: Node) -> Value:
        match node:
            case Term():
                return self.roll_term(node)
            case Number(value, words):
                self.working.write(words)
            case Chain(first, rest, span):
                value = self.value_of(first)
                for sign, operand in rest:
                    self.working.write(SYMBOLS[sign])
                    value = calculate(value, sign, self.value_of(operand), span)
            case Call(function, argument):
                self.working.write("−" if function == "-" else f"{function}(")
                value = FUNCTIONS[function](self.value_of(argument))
                self.working.write("" if function == "-" else ")")
            case Labelled(inner, label):
                value = self.value_of(inner)
                self.working.label(label)
            case Group():
                return self.roll_group(node)
        return value

    def aside(self, caption: str, node: Node) -> Value:
        """A value that steers the roll rather than adding to it. Only its dice are shown."""
        if isinstance(node, Number):
            return node.value
        self.working.write(f"({caption}:")
        value = self.value_of(
            node.argument if isinstance(node, Call) and not node.function else node
        )
        self.working.write(")")
        return value

    def roll_term(self, term: Term) -> Value:
        sides, faces = self.first_throw(term)
        if not term.modifiers:
            return sum(face["value"] for face in faces)
        return bounded(self.modified(term, sides, faces).total(), term.span)

    def first_throw(self, term: Term) -> tuple[Sides, list[Face]]:
        count = as_count(self.aside("dice", term.count), term.span)
        sides: Sides = "F"
        if not isinstance(term.sides, str):
            sides = as_sides(self.aside("sides", term.sides), term.span)
        faces = self.throw(sides, term.span, count)
        self.working.show(faces)
        return sides, faces

    def modified(self, term: Term, sides: Sides, faces: list[Face]) -> Pool:
        pool = Pool([Entry(face["value"], [face]) for face in faces])
        for modifier in term.modifiers:
            self.modify(pool, modifier, sides, term.span)
        faces[:] = pool.faces()
        self.working.explain(pool)
        return pool

    def roll_group(self, group: Group) -> Value:
        pool = Pool([])
        opening, closing = (f"{group.function}(", ")") if group.function else ("{", "}")
        for position, item in enumerate(group.items):
            self.working.write("," if position else opening)
            pool.entries += self.entries_of(item, group.by_die)
        self.working.write(closing)
        for modifier in group.modifiers:  # None of those that can follow braces looks at sides.
            self.modify(pool, modifier, 1, group.span)
        return bounded(pool.total(), group.span)

    def entries_of(self, item: Node, by_die: bool) -> list[Entry]:
        if by_die and isinstance(item, Term):
            return self.modified(item, *self.first_throw(item)).active()
        start = len(self.working.parts)
        value = self.value_of(item)
        return [Entry(value, self.working.faces_since(start))]

    def modify(self, pool: Pool, modifier: Modifier, sides: Sides, span: Span) -> None:
        self.steps += 5 + len(pool.entries)
        match modifier:
            case Select(kind, _, count):
                pool.select(modifier, as_count(self.aside(kind, count), span))
            case Sort():
                pool.sort(modifier)
            case Clamp(kind, bound):
                pool.clamp(modifier, as_whole(self.aside(kind, bound), span))
            case Judge(_, when):
                pool.judge(modifier, self.condition_of((when,), sides))
            case Again(_, comparisons, _, limit):
                most = as_count(self.aside("at most", limit), span) if limit else MAX_NUMBER
                condition = self.condition_of(comparisons, sides)
                check_ends(modifier, condition, faces_of(sides), span)
                pool.again(modifier, condition, most, partial(self.throw, sides, span))

    def condition_of(self, comparisons: tuple[Comparison, ...], sides: Sides) -> Condition:
        highest = faces_of(sides)[-1]
        return Condition(
            tuple(
                (each.sign, self.aside("target", each.target) if each.target else highest)
                for each in comparisons
            )
        )

    def throw(self, sides: Sides, span: Span, count: int) -> list[Face]:
        self.thrown += count
        self.steps += 8 + count
        check_dice(self.thrown, span)
        values = self.dice.roll(count, sides) if count else []
        return [{"sides": sides, "value": value} for value in values]
