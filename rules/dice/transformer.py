"""From the grammar's tree to ours: looks up names, works out plain arithmetic, checks terms."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from lark import Token, Transformer, v_args
from lark.tree import Meta

from rules.dice.arithmetic import FUNCTIONS, calculate, check_divisor
from rules.dice.checks import check_group, check_term
from rules.dice.errors import FormulaError, Span
from rules.dice.in_words import words
from rules.dice.limits import bounded, check_dice
from rules.dice.modifiers import ONE, Spelled, in_order, interpret, spell
from rules.dice.text import fold
from rules.dice.tree import (
    Call,
    Chain,
    Dialect,
    Goal,
    Group,
    Judge,
    Labelled,
    Node,
    Number,
    Select,
    Term,
)

# The roller's sheet numbers by casefolded name. A function, since fetching them costs a query.
Numbers = Callable[[], Mapping[str, int]]

SPACED_X = re.compile(r"x\s+[\d(@]")


@v_args(inline=True, meta=True)
class Interpreter(Transformer[Token, Any]):
    """Has a method for each rule in notation.lark, which is given that rule's finished parts."""

    def __init__(self, text: str, dialect: Dialect, numbers: Numbers, doubts_counts: bool) -> None:
        super().__init__()
        self.text = text
        self.dialect = dialect
        self.numbers = numbers
        self.doubts_counts = doubts_counts
        self.least_dice = 0

    def formula(self, _: Meta, *parts: Any) -> tuple[Node, Goal | None]:
        tree, word, target = parts
        return tree, Goal("vs" if word.startswith("vs") else "under", target) if word else None

    def sum(self, meta: Meta, first: Node, *others: Any) -> Node:
        rest = tuple(zip(map(str, others[::2]), others[1::2], strict=True))
        chain = Chain(first, rest, span_of(meta))
        value = first.value if isinstance(first, Number) else None
        for sign, operand in rest:
            if isinstance(operand, Number):
                check_divisor(sign, operand.value, chain.span)
            if isinstance(operand, Number) and value is not None:
                value = calculate(value, sign, operand.value, chain.span)
            else:
                value = None
        return chain if value is None else Number(value, words(chain))

    product = sum

    def signed(self, _: Meta, *parts: Any) -> Node:
        node: Node = parts[-1]
        return applied("-", node) if parts.count("-") % 2 else node

    negative = signed

    def labelled(self, _: Meta, node: Node, *labels: Token) -> Node:
        return with_label(node, *map(self.typed, labels))

    def call(self, _: Meta, function: Token, argument: Node) -> Node:
        return applied(str(function), argument)

    def extreme(self, meta: Meta, function: Token, *items: Node) -> Node:
        if len(items) < 2:
            message = f"{function}() picks among two or more, as in {function}(1, 1d6 - 2)."
            raise FormulaError(message, *span_of(meta))
        keep = Select("keep", "highest" if function == "max" else "lowest", ONE)
        group = Group(items, (keep,), span_of(meta), str(function))
        values = [item.value for item in items if isinstance(item, Number)]
        if len(values) < len(items):
            return group
        return Number(max(values) if function == "max" else min(values), words(group))

    def atom(self, meta: Meta, part: Token | Node) -> Node:
        if not isinstance(part, Token):
            return applied("", part)
        if part.type == "NAME":
            return self.look_up(self.typed(part)[1:].strip("{}｛｝").strip(), span_of(meta))
        return Number(bounded(Fraction(part), span_of(meta)), str(part))

    operand = atom

    def modifier(self, meta: Meta, word: Token, number: Node | None) -> Spelled:
        return spell(str(word), number, span_of(meta))

    def term(self, meta: Meta, count: Node | None, sides: Node | str, *spelled: Spelled) -> Node:
        count = count or ONE
        if sides == "%":
            sides = Number(100, "100")
        if spelled and (factor := factor_in(spelled[-1], sides)):
            dice = self.term(meta, count, sides, *spelled[:-1])
            return Chain(dice, (("*", factor),), span_of(meta))
        for each in spelled:
            if each.word == "x" and SPACED_X.match(fold(self.text), each.span[0]):
                message = "To multiply, use *. To explode on a face, leave out the space, as in x6."
                raise FormulaError(message, *each.span)
        modifiers = interpret(list(spelled), self.dialect)
        term = Term(count, "F" if isinstance(sides, str) else sides, modifiers, span_of(meta))
        check_term(term, self.doubts_counts)
        if isinstance(count, Number):
            self.least_dice += int(count.value)
            check_dice(self.least_dice, term.span)
        return term

    def group(self, meta: Meta, *parts: Node | Spelled) -> Node:
        items = tuple(part for part in parts if not isinstance(part, Spelled))
        spelled = [part for part in parts if isinstance(part, Spelled)]
        group = Group(items, interpret(spelled, self.dialect), span_of(meta))
        check_group(group)
        if self.dialect == "roll20" and len(items) == 1 and spelled:
            return roll20_lone_roll(group, self.doubts_counts)
        return group

    def typed(self, token: Token) -> str:
        return self.text[token.start_pos : token.end_pos]

    def look_up(self, typed: str, span: Span) -> Number:
        numbers = self.numbers()
        for name in (typed.casefold(), fold(typed).casefold()):
            if name in numbers:
                value = bounded(numbers[name], span)
                return Number(value, f"({name} {value})")
        known = ", ".join(numbers)
        hint = f"It has: {known}." if known else "You have no sheet numbers here."
        raise FormulaError(f"Your sheet has no number called “{typed}”. {hint}", *span)


def with_label(node: Node, *labels: str) -> Node:
    bare = (each[1:-1].strip() if fold(each[0]) in "[(" else each for each in labels)
    labelled = Labelled(node, ", ".join(bare))
    return Number(node.value, words(labelled)) if isinstance(node, Number) else labelled


def span_of(meta: Meta) -> Span:
    return meta.start_pos, meta.end_pos


def applied(function: str, argument: Node) -> Node:
    call = Call(function, argument)
    if isinstance(argument, Number):
        return Number(FUNCTIONS[function](argument.value), words(call))
    return call


def roll20_lone_roll(group: Group, doubts_counts: bool) -> Node:
    """With one roll in the braces, Roll20 keeps and counts its dice rather than its total."""
    match group.items[0]:
        case Term() as term:
            modifiers = in_order([*term.modifiers, *group.modifiers], "roll20")
            term = replace(term, modifiers=modifiers, span=group.span)
            check_term(term, doubts_counts)
            return term
        case Chain(Term(count=Number(1), modifiers=()), rest) if all(
            isinstance(operand, Number) for _, operand in rest
        ):
            return group  # As in {1d20+5}>15, where the one die is the whole roll.
        case Chain(first, rest) if all(sign == "+" for sign, _ in rest):
            terms = (first, *(operand for _, operand in rest))
            if all(map(is_loose_dice, terms)):
                return replace(group, items=terms, by_die=True)
    raise FormulaError(
        "Braces keep or count among dice alone, as in {2d6+2d8}k3, or among whole rolls with "
        "commas between them, as in {1d8+2,1d6}kh1.",
        *group.span,
    )


def is_loose_dice(node: Node) -> bool:
    """Dice that have been counted are a number of successes, and can't be ranked any more."""
    return isinstance(node, Term) and not any(isinstance(each, Judge) for each in node.modifiers)


def factor_in(spelled: Spelled, sides: Node | str) -> Number | None:
    """A book's 3d6x10 is a product, since a d6 has no 10 to explode on."""
    match spelled.word, spelled.number, sides:
        case "x", Number(face) as factor, Number(highest) if face > highest:
            return factor if factor.words.isdigit() else None  # x@skill is always a face
    return None
