"""What a formula means. Spellings and dialects are settled before this, so readers ignore them."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rules.dice.errors import Span

Dialect = Literal["roll20", "foundry"]
Value = int | Fraction


@dataclass(frozen=True)
class Number:
    """Arithmetic with no dice in it, already worked out."""

    value: Value
    words: str


@dataclass(frozen=True)
class Comparison:
    sign: str  # One of = < <= > >=, each meaning what it says.
    target: "Node | None"  # None is the die's highest face.


@dataclass(frozen=True)
class Again:
    """Throws another die for each that meets any of the comparisons."""

    kind: Literal["reroll", "explode", "compound", "penetrate"]
    when: tuple[Comparison, ...]
    once: bool
    limit: "Node | None" = None  # The most dice that it may throw.

    @property
    def explodes(self) -> bool:
        return self.kind != "reroll"


@dataclass(frozen=True)
class Select:
    kind: Literal["keep", "drop"]
    end: Literal["highest", "lowest"]
    count: "Node"


@dataclass(frozen=True)
class Clamp:
    kind: Literal["min", "max"]
    bound: "Node"


@dataclass(frozen=True)
class Judge:
    """Marks the dice that meet a comparison. All but "critical" and "fumble" also score them.

    "successes" and "failures" score 1 for a match and 0 for the rest. After that, "subtract" takes
    1 from a match's score, and "deduct" replaces the score with −1.
    """

    kind: Literal["successes", "failures", "subtract", "deduct", "critical", "fumble"]
    when: Comparison

    @property
    def counts(self) -> bool:
        return self.kind in ("successes", "failures")


@dataclass(frozen=True)
class Sort:
    """Changes only the order in which the dice are shown."""

    kind: Literal["ascending", "descending"]


Modifier = Again | Select | Clamp | Judge | Sort


@dataclass(frozen=True)
class Term:
    """Dice of one size, such as 4d6kh3. Modifiers are in the order in which they act."""

    count: "Node"
    sides: "Node | Literal['F']"
    modifiers: tuple[Modifier, ...]
    span: Span


@dataclass(frozen=True)
class Group:
    """Whole rolls in braces, which modifiers treat as if each were a die."""

    items: tuple["Node", ...]
    modifiers: tuple[Modifier, ...]
    span: Span
    function: str = ""  # "min" or "max", if that is how keeping one of them was written.
    by_die: bool = False  # The items are terms, and modifiers take all of their dice one by one.


@dataclass(frozen=True)
class Chain:
    """A sum or a product, left to right. It is flat so that a long formula is not a deep tree."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]
    span: Span


@dataclass(frozen=True)
class Call:
    function: str  # A name such as "floor", "-" for negation, or "" for plain parentheses.
    argument: "Node"


@dataclass(frozen=True)
class Labelled:
    node: "Node"
    label: str


Node = Number | Term | Group | Chain | Call | Labelled


@dataclass(frozen=True)
class Goal:
    kind: str  # "vs" or "under"
    target: Node


@dataclass(frozen=True)
class Formula:
    text: str
    comment: str
    reading: str
    tree: Node
    goal: Goal | None
    least_dice: int
    offset: int = 0  # Where in what was typed the spans count from.

    @property
    def counts_successes(self) -> bool:
        modifiers = (each for pool in pools_in(self.tree) for each in pool.modifiers)
        return any(each.kind == "successes" for each in modifiers)


@dataclass(frozen=True)
class RollLine:
    """One roll or several, as typed together. A repeated roll is there once for each time."""

    text: str
    comment: str
    formulas: tuple[Formula, ...]


def outer_pools(node: Node) -> list[Term | Group]:
    """The terms and groups whose results go straight into a node's value."""
    match node:
        case Term() | Group():
            return [node]
        case Chain(first, rest):
            return outer_pools(first) + [pool for _, each in rest for pool in outer_pools(each)]
        case Call(_, inner) | Labelled(inner):
            return outer_pools(inner)
    return []


def pools_in(node: Node) -> list[Term | Group]:
    """Those, and the ones inside the groups."""
    found: list[Term | Group] = []
    for pool in outer_pools(node):
        items = pool.items if isinstance(pool, Group) else ()
        found += [pool, *(inner for item in items for inner in pools_in(item))]
    return found
