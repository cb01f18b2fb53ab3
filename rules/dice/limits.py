"""What keeps every roll quick. Each check runs at parse time if it can, or else while rolling."""

from rules.dice.errors import FormulaError, Span
from rules.dice.tree import Value

MAX_LENGTH = 500
MAX_DICE = 1_000
MAX_ROLLS = 100  # On one line.
MAX_SIDES = 1_000_000
MAX_DEPTH = 20
MAX_MODIFIERS = 20  # On one term. Each is a pass over all of its dice.
MAX_NUMBER = 10**15  # Browsers read whole numbers up to this size exactly.


def check_dice(count: int, span: Span) -> None:
    if count > MAX_DICE:
        raise FormulaError(
            f"That is too many dice: {MAX_DICE:,} at most, explosions and rerolls included.", *span
        )


def as_count(value: Value, span: Span) -> int:
    if value < 0:
        raise FormulaError(f"A number of dice can't be negative, and this is {value}.", *span)
    return as_whole(value, span)


def as_sides(value: Value, span: Span) -> int:
    if not 1 <= value <= MAX_SIDES:
        raise FormulaError(f"A die has from 1 to {MAX_SIDES:,} sides, not {value}.", *span)
    return as_whole(value, span)


def as_whole(value: Value, span: Span) -> int:
    if value.denominator != 1:
        raise FormulaError(
            f"This needs a whole number, not {value}. Try floor(), ceil() or round().", *span
        )
    return int(value)


def bounded(value: Value, span: Span) -> Value:
    if abs(value.numerator) > MAX_NUMBER or value.denominator > MAX_NUMBER:
        raise FormulaError("That makes a number with too many digits: 15 at most.", *span)
    return value.numerator if value.denominator == 1 else value
