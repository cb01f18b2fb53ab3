"""From a formula's syntax, and numbers for its names, to ordinary dice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import floor
from typing import Any, NamedTuple

from lark import ParseTree, Token, Tree, v_args
from lark.tree import Meta

from rules.dice.modifiers import ONE, Spelled, spell
from rules.dice.parser import interpreted
from rules.dice.transformer import Interpreter, span_of
from rules.dice.tree import Chain, Group, Node, Number, Select, Value
from rules.errors import Refusal


class Pool(NamedTuple):
    """A change to a formula's first dice."""

    more: int = 0
    drop: int = 0  # so many more again, of which as many of the lowest are dropped; or the highest


@dataclass(frozen=True, eq=False)
class Bound:
    """A formula with numbers for its names."""

    tree: Node
    has_empty_pool: bool = False

    @property
    def number(self) -> int:
        if not isinstance(self.tree, Number):
            raise Refusal("No dice can be rolled here.")
        return floor(self.tree.value)


def plain_number(value: Value) -> Number:
    return Number(value, str(value).replace("-", "−"))


def summed(first: Node, rest: Sequence[tuple[str, Node]]) -> Node:
    """“2d6 + −1 + 0” is “2d6 − 1”. Numbers alone are added up, and keep their working."""
    terms: list[tuple[str, Node]] = []
    for sign, node in rest:
        if not isinstance(node, Number):
            terms.append((sign, node))
        elif value := node.value * (-1 if sign == "-" else 1):
            terms.append(("+" if value > 0 else "-", plain_number(max(value, -value))))
    numbers = [(sign, node) for sign, node in terms if isinstance(node, Number)]
    if not isinstance(first, Number) or len(numbers) < len(terms):
        return Chain(first, tuple(terms), (0, 0)) if terms else first
    total = first.value + sum(n.value if sign == "+" else -n.value for sign, n in numbers)
    steps = (f"{sign.replace('-', '−')} {node.words}" for sign, node in numbers)
    return Number(total, " ".join([first.words, *steps]))


def highest_of(trees: Sequence[Node]) -> Node:
    return Group(tuple(trees), (Select("keep", "highest", ONE),), (0, 0), "max")


def bind(
    text: str, syntax: ParseTree, values: Mapping[str, int | Node], pool: Pool | None, doubts: bool
) -> Bound:
    """`values` has one for each name, `if`, `count` and `row`, by its token."""
    syntax = chosen(syntax, values)
    binder = Binder(text, syntax, values, pool, doubts)
    tree, goal = interpreted(syntax, binder)
    if goal:
        raise Refusal(f"Leave out “{goal.kind}”: the outcomes say what the roll needs.")
    return Bound(tree, binder.has_empty_pool)


def chosen(syntax: Any, values: Mapping[str, int | Node]) -> Any:
    """Without the branches that are not taken, which may well divide by zero."""
    if not isinstance(syntax, Tree):
        return syntax
    if syntax.data == "choice":
        condition, yes, no = syntax.children
        return chosen(yes if values[str(condition)] else no, values)
    return Tree(syntax.data, [chosen(each, values) for each in syntax.children], syntax.meta)


@v_args(inline=True, meta=True)
class Binder(Interpreter):
    def __init__(
        self,
        text: str,
        syntax: ParseTree,
        values: Mapping[str, int | Node],
        pool: Pool | None,
        doubts_counts: bool,
    ) -> None:
        super().__init__(text, "roll20", dict, doubts_counts)
        self.values = values
        self.pool = pool  # until it has been used
        self.has_empty_pool = False
        pieces = (each for term in syntax.find_data("term") for each in term.children)
        inner = (t for each in pieces if isinstance(each, Tree) for t in each.find_data("term"))
        self.inner = {span_of(each.meta) for each in inner}  # as the d4 is in (d4)d6

    def atom(self, meta: Meta, part: Token | Node) -> Node:
        if isinstance(part, Token) and part in self.values:
            value = self.values[part]
            return plain_number(int(value)) if isinstance(value, int) else value
        return simple(super().atom(meta, part))

    operand = atom

    def sum(self, meta: Meta, first: Node, *others: Any) -> Node:
        return summed(first, list(zip(map(str, others[::2]), others[1::2], strict=True)))

    def product(self, meta: Meta, first: Node, *others: Any) -> Node:
        return simple(super().sum(meta, first, *others))

    def signed(self, meta: Meta, *parts: Any) -> Node:
        return simple(super().signed(meta, *parts))

    def call(self, meta: Meta, function: Token, argument: Node) -> Node:
        return simple(super().call(meta, function, argument))

    def extreme(self, meta: Meta, function: Token, *items: Node) -> Node:
        node: Node = super().extreme(meta, function, *items)
        if not isinstance(node, Number):
            return node
        return next(i for i in reversed(items) if isinstance(i, Number) and i.value == node.value)

    def term(self, meta: Meta, count: Node | None, sides: Node | str, *spelled: Spelled) -> Node:
        if isinstance(sides, Number) and sides.value < 1:
            return plain_number(0)  # as with a die size of “none”
        count = count or ONE
        if self.pool and span_of(meta) not in self.inner:
            (more, drop), self.pool = self.pool, None
            if isinstance(count, Number):
                size = max(0, floor(count.value) + more)
                self.has_empty_pool, count = size == 0, plain_number(size + abs(drop))
                word = "dl" if drop > 0 else "dh"
                dropping = spell(word, plain_number(abs(drop)), span_of(meta))
                spelled = (dropping, *spelled) if drop else spelled
        node: Node = super().term(meta, count, sides, *spelled)
        return node


def simple(node: Node) -> Node:
    return plain_number(node.value) if isinstance(node, Number) else node
