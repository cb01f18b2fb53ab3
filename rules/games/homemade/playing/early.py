"""What is done to a half-made character's number, such as by a class, outlasts its start."""

from collections.abc import Iterable

from rules.sheet import Sheet

EARLY = "_early"
Done = int | str  # an amount that was added, or a formula that it was set to


def note(sheet: Sheet, key: str, done: Done) -> None:
    noted = sheet[EARLY] or {}
    sheet[EARLY] = noted | {key: [*noted.get(key, ()), done]}


def reads_sheet(sheet: Sheet, keys: Iterable[str]) -> bool:
    """Whether any of these was set from other numbers, which may have been started since."""
    return any("@" in str((sheet[EARLY] or {}).get(key)) for key in keys)


def take(sheet: Sheet, key: str) -> list[Done]:
    left = dict(sheet[EARLY] or {})
    if done := left.pop(key, []):
        sheet[EARLY] = left or None
    return list(done)
