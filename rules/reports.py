"""What a rule did, as the log tells it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NotRequired

from typing_extensions import TypedDict

from rules.dice.source import Face, Sides
from rules.sheet import Sheet


class Line(TypedDict):
    text: str
    faces: NotRequired[list[Face]]
    working: NotRequired[str]  # where its numbers came from, in small print
    is_prose: NotRequired[bool]  # its text is Markdown
    good: NotRequired[bool]  # makes the line an outcome: good or bad for the actor
    is_mixed: NotRequired[bool]  # makes it one that is neither
    # The refs of all whose numbers it gives away. It is kept from those who may not see them.
    of: NotRequired[str]
    is_title: NotRequired[bool]  # of a move within the entry. Then only its working is kept back


class Report(TypedDict):
    title: str  # never holds a number from a foe's sheet: those go in the working or lines
    working: NotRequired[str]  # the actor's own numbers, shown after the title
    lines: NotRequired[list[Line]]
    outcome: NotRequired[str]
    success: NotRequired[bool]
    total: NotRequired[int]
    recap: NotRequired[str]  # a sentence for the session's recap
    fanfare: NotRequired[bool]


def line(
    sides: Sides, values: Sequence[int], text: str, of: Sheet | None = None, working: str = ""
) -> Line:
    told: Line = {"faces": [{"sides": sides, "value": value} for value in values], "text": text}
    if working:
        told["working"] = working
    return {**told, "of": of.ref} if of else told


def whose(told: Line) -> set[str]:
    return set(told.get("of", "").split())


def outcome(text: str, good: bool) -> Line:
    return {"text": text, "good": good}


def percent(chance: Fraction | float) -> str:
    """Never 0% for what can happen, or 100% for what can fail."""
    if 0 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1:
        return ">99%"
    return f"{int(chance * 100 + Fraction(1, 2))}%"


def for_the_other_side(lines: list[Line]) -> list[Line]:
    """What went well for a foe is bad news to the party, and the reverse."""
    return [{**line, "good": not line["good"]} if "good" in line else line for line in lines]
