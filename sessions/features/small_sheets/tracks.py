from rules.small_sheets import AMOUNT, NUMBERS
from rules.tracks import Track
from sessions.state.viewer import Viewer


def tracks(table: Viewer) -> list[Track]:
    """The numbers of each sheet that the whole table may change."""
    return [
        Track(f"{number.name} ({small})", number, AMOUNT.id, number[AMOUNT.maximum.id] or 0)
        for small in table.small_sheets()
        if not table.keeper_of(small)
        for number in small.sheet.parts(NUMBERS.id, {})
    ]
