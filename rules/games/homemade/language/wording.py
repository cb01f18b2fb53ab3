"""Dice as players read them, before they are rolled and after."""

from collections.abc import Mapping

from rules.dice.in_words import SYMBOLS, words
from rules.dice.tree import Call, Chain, Group, Node, Number, Value
from rules.games.homemade.language.binding import plain_number

NO_BRACES = str.maketrans("", "", "{}")


def said(node: Node) -> str:
    match node:
        case Number(value):
            return plain_number(value).words
        case Call("", inner):
            return said(inner)
        case Group(items, function="min" | "max" as function):
            limits = [each.value for each in items if isinstance(each, Number)]
            if len(items) == 2 and len(limits) == 1:
                dice = next(each for each in items if not isinstance(each, Number))
                return f"{said(dice)}, at {'most' if function == 'min' else 'least'} {limits[0]}"
            return words(node)[1:-1].translate(NO_BRACES)
    return words(node).translate(NO_BRACES)


def worked(node: Node, values: Mapping[int, Value]) -> str:
    """“4 + 2”, given what each piece of the tree came to, by its `id`."""
    match node:
        case Number():
            return node.words
        case Call("", inner):
            return worked(inner, values)
        case Chain(first, rest):
            steps = (f"{SYMBOLS[sign]} {shown(each, values)}" for sign, each in rest)
            return " ".join([shown(first, values), *steps])
        case Group(items, function="min" | "max"):
            return worked(next(i for i in items if values[id(i)] == values[id(node)]), values)
    return shown(node, values)


def shown(node: Node, values: Mapping[int, Value]) -> str:
    return plain_number(values[id(node)]).words


def with_total(working: str, total: int) -> str:
    digits = plain_number(total).words
    return digits if working == digits else f"{working} = {digits}"
