"""A game's own part of the table, such as a chase track: a live panel, and the pieces on it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.fields import Values
from rules.moves import Move, Play
from rules.sheet import Sheet


@dataclass(frozen=True)
class Pieces:
    """A list on the table's shared sheet. Each item is a sheet, for which the GM makes moves."""

    path: str
    defaults: Values
    moves: Sequence[Move]
    are_foes: bool = False  # so their health is kept from the players

    def on(self, shared: Sheet) -> list[Sheet]:
        return shared.parts(self.path, self.defaults)


@dataclass(frozen=True)
class Tabletop:
    # What templates/games/ID/panel.html draws from, for each viewer in turn.
    show: Callable[[Play], Values]
    pieces: Sequence[Pieces] = ()
    # How the keys of the shared sheet start that hold foes' numbers. Players' exports lack them.
    secrets: tuple[str, ...] = ()

    @property
    def moves(self) -> list[Move]:
        return [move for kind in self.pieces for move in kind.moves]

    def find(self, shared: Sheet, ref: str) -> tuple[Pieces, Sheet] | None:
        found = ((kind, piece) for kind in self.pieces for piece in kind.on(shared))
        return next(((kind, piece) for kind, piece in found if piece.ref == ref), None)
