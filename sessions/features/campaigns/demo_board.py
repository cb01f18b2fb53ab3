"""The demo's board: a clearing in plain sight, and a hive under fog."""

from collections.abc import Callable
from math import cos, sin, tau

from sessions.features.board.actions.boards import ChangeBoard
from sessions.features.board.actions.fog import ChangeFog
from sessions.features.board.actions.marks import AddMark
from sessions.features.board.actions.tokens import PlaceMarker, PlaceTokens
from sessions.features.board.shapes import Brush, Label, Marker, Point, Stroke

BLACK, GREEN, BLUE, YELLOW = "#26231f", "#2f8a4f", "#2a62c0", "#f2b824"


def line(colour: str, *points: Point) -> Stroke:
    return Stroke(colour=colour, size=9, stylus=True, points=[(x, y, 50) for x, y in points])


def blob(colour: str, x: int, y: int, reach: int, bumps: int) -> Stroke:
    def point(turn: float) -> Point:
        far = reach * (1 + 0.06 * sin(bumps * turn))
        return round(x + far * cos(turn)), round(y + 0.8 * far * sin(turn))

    return line(colour, *(point(tau * n / 60) for n in range(62)))


def label(colour: str, text: str, x: int, y: int) -> Label:
    return Label(text=text, colour=colour, size=46, x=x, y=y)


SKETCH = [
    *(blob(GREEN, x, y, 60, 9) for x, y in [(-240, -190), (-90, -230), (-250, 330), (290, -170)]),
    blob(BLUE, 20, 330, 160, 4),
    label(BLUE, "Swamp", 20, 330),
    *(line(BLACK, (300, y), (420, y - 12), (520, y + 8), (610, y)) for y in (0, 110)),
    blob(BLACK, 820, 50, 220, 6),
    label(BLACK, "The hive", 820, -50),
]


def lay_board(do: Callable[..., object], board: int, refs: list[str]) -> None:
    do(ChangeBoard, board=board, name="Bog End", has_grid=True)
    do(ChangeFog, board=board, shape="all", is_covered=True)
    clearing = Brush(line=[(40, -20), (70, 130)], reach=420)
    do(ChangeFog, board=board, shape=clearing, is_covered=False)
    for number, shape in enumerate(SKETCH):
        do(AddMark, board=board, name=str(number), shape=shape)
    do(PlaceTokens, board=board, refs=refs)
    do(PlaceMarker, board=board, marker=Marker(name="Honey", colour=YELLOW), x=850, y=50)
