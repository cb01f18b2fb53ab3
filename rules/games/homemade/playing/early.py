"""What is done to a half-made character's number, such as by a class, outlasts its start."""

from typing import NamedTuple

from rules.sheet import Sheet

EARLY = "_early"


class Done(NamedTuple):
    set_to: str = ""  # a formula, if it was set outright
    added: int = 0  # since then


def note(sheet: Sheet, key: str, added: int = 0, set_to: str = "") -> None:
    noted = sheet[EARLY] or {}
    done = Done(set_to) if set_to else Done(*noted.get(key, ()))
    sheet[EARLY] = noted | {key: [done.set_to, done.added + added]}


def take(sheet: Sheet, key: str) -> Done:
    left = dict(sheet[EARLY] or {})
    if done := left.pop(key, ()):
        sheet[EARLY] = left or None
    return Done(*done)
