from typing import NamedTuple

from rules.sheet import Sheet


class Track(NamedTuple):
    """A number of the table's that a move can tick: a card's, or one on a shared sheet."""

    name: str
    sheet: Sheet
    key: str
    size: int  # 0 if it has no end
    step: int = 1  # how much one mark fills
    per_box: int = 1
