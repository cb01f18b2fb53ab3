"""A delivery's pieces, read as one file."""

import io
from typing import Any

from sessions.features.transfer.models import Piece


class Pieces(io.RawIOBase):
    """Each is deleted once it is read, so the file and its campaign never both need the room."""

    def __init__(self, delivery_id: int) -> None:
        self.unread = Piece.objects.filter(delivery=delivery_id).order_by("start")
        self.piece = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if count := self.piece.readinto(buffer):
            return count
        if piece := self.unread.first():
            self.piece = io.BytesIO(piece.data)
            piece.delete()
        return self.piece.readinto(buffer)
