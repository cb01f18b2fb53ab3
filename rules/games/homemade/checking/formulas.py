"""The mistakes that a formula or a condition can have."""

import re
from collections.abc import Iterator
from contextlib import suppress

from rules.dice import FormulaError
from rules.errors import Refusal
from rules.games.homemade.language.binding import bind
from rules.games.homemade.language.formulas import (
    Condition,
    Count,
    Formula,
    Input,
    Row,
    condition,
    formula,
    names_in,
)
from rules.games.homemade.language.names import OWN, Names
from rules.games.homemade.reading import Circle

SPACED_NAME = re.compile(r"@([\w.]+(?: [^\W\d][\w.]*)+)")
# A formula is right if it works for some sheet, so these stand in for its names in turn.
STAND_INS = (4, 2, 1, 10)


def check_formula(text: str, names: Names, dice: bool = True) -> None:
    if not text:
        return
    check_names(text, names)
    read = formula(text)
    if not dice and read.has_dice:
        raise Refusal("No dice can be rolled here.")
    for each in read.inputs.values():
        check_input(each, names)
    for is_so in (True, False):
        refusals = list(refusals_of(read, is_so))
        if len(refusals) == len(STAND_INS):
            raise refusals[0]


def refusals_of(read: Formula, is_so: bool) -> Iterator[Refusal]:
    for number in STAND_INS:
        values = {
            key: is_so if isinstance(i, Condition) else number for key, i in read.inputs.items()
        }
        try:
            bind(read.text, read.syntax, values, None, doubts=True)
            return
        except Refusal as refusal:
            yield refusal


def check_input(each: Input, names: Names) -> None:
    if isinstance(each, Condition):
        check_tests(each, names)
    elif isinstance(each, Count | Row):
        with suppress(Circle, FormulaError):
            each(names)


def check_names(text: str, names: Names) -> None:
    for name in names_in(text):
        try:
            names(name)
        except (Circle, FormulaError):
            continue  # the name is known, and its own formula is checked in its own place
        except Refusal:
            check_spaces(text, names)
            raise


def check_spaces(text: str, names: Names) -> None:
    """A space ends a name, which is easy to forget with one such as “Hit points”."""
    for name in SPACED_NAME.findall(text):
        if is_known(name, names):
            raise Refusal(f"A space ends a name, so write @{name.replace(' ', '_')}.")


def is_known(name: str, names: Names) -> bool:
    with suppress(Refusal):
        names(name)
        return True
    return False


def check_when(text: str, names: Names) -> None:
    check_condition(text, names, True, "“10+”, “7-9”, “@Stat or less” or “two 6s”")


def check_condition(
    text: str, names: Names, is_outcome: bool = False, examples: str = "“@HP <= 0”"
) -> None:
    try:
        check_tests(condition(text, is_outcome), names)
    except FormulaError:
        check_names(text, names)
        raise Refusal(f"“{text}” can't be read. Write it like {examples}.") from None


def check_tests(read: Condition, names: Names) -> None:
    for test in read.tests:
        if test.clause.measure not in ("value", "name"):
            try:
                names.fall(OWN)
            except Refusal:
                raise Refusal("Compare a field with something, as in “@HP <= 0”.") from None
        for each in filter(None, (test.span.low, test.span.high, test.of)):
            check_formula(each.text, names, dice=False)
