"""What “drop the lowest” and “with advantage” do. Each has to find the dice that it is about."""

import re
from dataclasses import dataclass, replace

from rules.dice.errors import FormulaError, Span
from rules.dice.modifiers import ONE, in_order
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
    outer_pools,
)

NUMERALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COUNTS = {word: count for count, word in enumerate(NUMERALS, start=1)}
DROPS = re.compile(r"drop|discard|remov|ignor|without|minus|-")
HIGH = re.compile(r"high|best|better|top|(?<![a-z])h(?![a-z])")
LOW = re.compile(r"low|wors|bottom|(?<![a-z])l(?![a-z])")

Pool = Term | Group


@dataclass(frozen=True)
class Phrase:
    words: str
    span: Span


def count_in(words: str) -> int:
    found = (word for word in re.findall(r"\d+|[a-z]+", words) if word.isdigit() or word in COUNTS)
    word = next(found, "one")
    return COUNTS.get(word) or int(word)


def with_selections(tree: Node, phrases: list[Phrase], dialect: Dialect) -> Node:
    """Each phrase is about the dice since the last one or, if there are none, the same dice."""
    since = 0
    for phrase in phrases:
        before = [pool for pool in outer_pools(tree) if pool.span[1] <= phrase.span[0]]
        meant = [pool for pool in before if pool.span[0] >= since] or before[-1:]
        select = selection(phrase.words)
        pool = chosen(meant, select, phrase)
        modifiers = in_order([*pool.modifiers, select], dialect)
        tree = swapped(tree, pool, replace(pool, modifiers=modifiers))
        since = phrase.span[1]
    return tree


def selection(words: str) -> Select:
    count = Number(count_in(words), str(count_in(words)))
    if DROPS.search(words):
        return Select("drop", "highest" if HIGH.search(words) else "lowest", count)
    return Select("keep", "lowest" if LOW.search(words) else "highest", count)


def chosen(pools: list[Pool], select: Select, phrase: Phrase) -> Pool:
    short = f"{select.kind[0]}{select.end[0]}{count_in(phrase.words)}"
    match pools:
        case [Term(count=Number(size))] if size <= count_in(phrase.words):
            problem = "needs more dice to choose among. If it is a comment, put # before it"
        case [pool]:
            return pool
        case []:
            problem = "has no dice before it"
        case _:
            problem = (
                f"could be about any of these dice. For one kind, put {short} right after them. "
                f"For whole rolls, use braces, as in {{1d8, 2d6}}{short}"
            )
    raise FormulaError(f"“{phrase.words}” {problem}.", *phrase.span)


def with_edge(tree: Node, goal: Goal | None, phrases: list[Phrase]) -> Node:
    """Advantage is about the only die or, as in d20+1d4, the only d20."""
    if not phrases:
        return tree
    phrase, *others = phrases
    if others:
        raise FormulaError("Say advantage or disadvantage just once.", *others[0].span)
    pools = outer_pools(tree)
    d20s = [pool for pool in pools if isinstance(pool, Term) and pool.sides == Number(20, "20")]
    wants_low = ("dis" in phrase.words) != bool(goal and goal.kind == "under")
    best = (Select("keep", "lowest" if wants_low else "highest", ONE),)
    match d20s or pools:
        case [Term(Number(size), modifiers=()) as die] if size == 1 or (d20s and size == 2):
            return swapped(tree, die, replace(die, count=Number(2, "2"), modifiers=best))
        case [Term(Number(1)) as die] if not any(map(keeps_or_counts, die.modifiers)):
            return swapped(tree, die, Group((die, die), best, die.span))
    short = "kl" if wants_low else "kh"
    raise FormulaError(
        f"With these dice, “{phrase.words}” could mean two things. For an extra die, type "
        f"3d6{short}2 in place of 2d6. To roll twice, type {{2d6, 2d6}}{short}.",
        *phrase.span,
    )


def keeps_or_counts(modifier: object) -> bool:
    return isinstance(modifier, Select) or (isinstance(modifier, Judge) and modifier.counts)


def swapped(node: Node, old: Node, new: Node) -> Node:
    match node:
        case _ if node is old:
            return new
        case Chain(first, rest, span):
            rest = tuple((sign, swapped(each, old, new)) for sign, each in rest)
            return Chain(swapped(first, old, new), rest, span)
        case Call(function, inner):
            return Call(function, swapped(inner, old, new))
        case Labelled(inner, label):
            return Labelled(swapped(inner, old, new), label)
    return node
