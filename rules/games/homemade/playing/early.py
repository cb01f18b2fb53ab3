"""What is done to a half-made character's number, such as by a class, outlasts its start."""

from rules.sheet import Sheet

EARLY = "_early"
Done = int | str  # an amount that was added, or a formula that it was set to


def note(sheet: Sheet, key: str, done: Done) -> None:
    noted = sheet[EARLY] or {}
    sheet[EARLY] = noted | {key: [*noted.get(key, ()), done]}


def take(sheet: Sheet, key: str) -> list[Done]:
    left = dict(sheet[EARLY] or {})
    if done := left.pop(key, []):
        sheet[EARLY] = left or None
    return list(done)
