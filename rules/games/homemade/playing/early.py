"""What is done to a half-made character's number, such as by a class, outlasts its start."""

from typing import Literal, NamedTuple

from rules.sheet import Sheet

EARLY = "_early"
Base = Literal["start", "zero", "maximum"]


class Done(NamedTuple):
    base: Base = "start"
    added: int = 0


def note(sheet: Sheet, key: str, added: int, base: Base | None = None) -> None:
    """With a `base` it is set outright, whatever was done to it before."""
    noted = sheet[EARLY] or {}
    done = Done(base) if base else Done(*noted.get(key, ()))
    sheet[EARLY] = noted | {key: [done.base, done.added + added]}


def take(sheet: Sheet, key: str) -> Done | None:
    left = dict(sheet[EARLY] or {})
    if done := left.pop(key, None):
        sheet[EARLY] = left or None
    return done and Done(*done)
