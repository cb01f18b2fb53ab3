"""What is done to a half-made character's number, such as by a class, outlasts its start."""

from typing import NamedTuple

from rules.sheet import Sheet

EARLY = "_early"


class Done(NamedTuple):
    is_set: bool = False  # outright, and not just added to
    number: int = 0


def note(sheet: Sheet, key: str, how: str, amount: int) -> None:
    so_far = sheet[EARLY] or {}
    is_set, number = Done(True) if how == "becomes" else so_far.get(key, Done())
    sheet[EARLY] = so_far | {key: [is_set, number + (-amount if how == "loses" else amount)]}


def take(sheet: Sheet, key: str) -> Done | None:
    left = dict(sheet[EARLY] or {})
    if done := left.pop(key, None):
        sheet[EARLY] = left or None
    return done and Done(*done)
