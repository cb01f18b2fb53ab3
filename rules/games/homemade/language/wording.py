"""Dice as players read them, before they are rolled and after."""

from math import floor
from typing import NamedTuple

from rules.dice.in_words import SYMBOLS, words
from rules.dice.tree import Call, Chain, Group, Node, Number, Value
from rules.games.homemade.language.binding import plain_number

NO_BRACES = str.maketrans("", "", "{}")


def said(node: Node) -> str:
    match node:
        case Number(value):
            return plain_number(floor(value)).words
        case Call("", inner):
            return said(inner)
        case Group(items, function="min" | "max" as function):
            limits = [each.value for each in items if isinstance(each, Number)]
            if len(items) == 2 and len(limits) == 1:
                dice = next(each for each in items if not isinstance(each, Number))
                return f"{said(dice)}, at {'most' if function == 'min' else 'least'} {limits[0]}"
            return words(node)[1:-1].translate(NO_BRACES)
    return words(node).translate(NO_BRACES)


class Result(NamedTuple):
    """What a piece of a formula came to, and each of its own pieces."""

    node: Node
    value: Value
    pieces: list["Result"]


def worked(result: Result) -> str:
    """“4 + 2”."""
    node, value, pieces = result
    match node:
        case Number():
            return node.words
        case Call(""):
            return worked(pieces[0])
        case Chain(_, rest):
            signs = ["", *(f" {SYMBOLS[sign]} " for sign, _ in rest)]
            terms = zip(signs, pieces, strict=True)
            return "".join(sign + plain_number(each.value).words for sign, each in terms)
        case Group(function="min" | "max"):
            return worked(next(each for each in pieces if each.value == value))
    return plain_number(value).words


def with_total(working: str, total: int) -> str:
    digits = plain_number(total).words
    return digits if working == digits else f"{working} = {digits}"
