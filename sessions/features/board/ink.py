"""Marks as pages get them: whole for a referee, and cut off at the fog for anyone else."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from math import dist
from typing import Any

from sessions.features.board import fog
from sessions.features.board.models import Board, Mark
from sessions.features.board.shapes import Box, Label, Stroke, points_in
from sessions.state.table import Table

Data = dict[str, Any]
Points = Sequence[Sequence[int]]

STEP = 8  # units between the places at which a line is tried against the fog
MOST_STEPS = 1_000


def new_mark(board: Board, shape: Stroke | Label, **fields: Any) -> Mark:
    fields |= shape.box._asdict()
    return Mark(board=board, points=points_in(shape), shape=shape.model_dump(mode="json"), **fields)


def as_seen(table: Table, board: Board, marks: Iterable[Mark]) -> list[Data]:
    return whole(marks) if table.is_referee else for_players(board, marks)


def whole(marks: Iterable[Mark]) -> list[Data]:
    return [as_data(mark, mark.shape, mark.box) for mark in marks]


def for_players(board: Board, marks: Iterable[Mark]) -> list[Data]:
    """Of one that is secret or covered they hear nothing, not even that it was erased."""
    seen = (in_the_clear(board, mark) for mark in marks if not mark.is_secret)
    return [each for each in seen if each]


def in_the_clear(board: Board, mark: Mark) -> Data | None:
    area = None if mark.is_over_fog else fog.on(board)
    if area is None or not area.touches(box := mark.box.grown(1, 1)):
        return as_data(mark, mark.shape, mark.box)
    if "points" not in mark.shape or area.covers(box):
        return None
    steps = list(along(mark.shape["points"]))
    covered = area.holds([point for point, _ in steps])
    pieces = [
        piece([step for step, _ in run])
        for is_covered, run in groupby(zip(steps, covered, strict=True), lambda each: each[1])
        if not is_covered
    ]
    if not pieces:
        return None
    shape = {"pieces": [mark.shape | {"points": each} for each in pieces]}
    return as_data(mark, shape, Box.around(point for each in pieces for point in each))


def along(points: Points) -> Iterator[tuple[Sequence[int], bool]]:
    """A line's points and more between them, each with whether it is one of its own."""
    lengths = [dist(a[:2], b[:2]) for a, b in pairwise(points)]
    step = max(STEP, sum(lengths) / MOST_STEPS)
    yield points[0], True
    for (a, b), length in zip(pairwise(points), lengths, strict=True):
        count = int(length / step)
        for n in range(1, count):
            yield [round(p + (q - p) * n / count) for p, q in zip(a, b, strict=True)], False
        yield b, True


def piece(steps: list[tuple[Sequence[int], bool]]) -> Points:
    ends = 0, len(steps) - 1
    return [point for n, (point, is_own) in enumerate(steps) if is_own or n in ends]


def as_data(mark: Mark, shape: Data, box: Box) -> Data:
    return {
        "id": mark.pk,
        "name": mark.name,
        "author": mark.author_id,
        "is_erased": mark.is_erased,
        "is_secret": mark.is_secret,
        "shape": None if mark.is_erased else shape,
        "box": None if mark.is_erased else box,
    }
