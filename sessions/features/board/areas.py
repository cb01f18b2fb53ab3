"""Parts of the plane. Shapely is slow to import, so `fog.py` leaves that until there is fog."""

import threading
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from sessions.features.board.shapes import EVERYWHERE, Box, Brush, Polygon

Ring = Sequence[Sequence[float]]
Outline = Sequence[Sequence[Ring]]  # polygons, each its outer ring and then its holes


class Area:
    """Never changed, so threads share one."""

    def __init__(self, shape: BaseGeometry) -> None:
        self.shape = shape
        self.asking = threading.Lock()  # a prepared shape builds its index as it is asked
        shapely.prepare(shape)

    @classmethod
    def of(cls, shape: Brush | Polygon | Box) -> "Area":
        match shape:
            case Brush(line=line, reach=reach):
                stroke = shapely.LineString([line[0], *line]).simplify(reach / 10)
                return cls(stroke.buffer(reach, quad_segs=6))
            case Polygon(corners=corners):
                return cls.from_outline([[corners]])
        return cls(shapely.box(*shape))

    @classmethod
    def from_outline(cls, outline: Outline) -> "Area":
        """Its edges may cross."""
        shape = shapely.MultiPolygon([(outer, holes) for outer, *holes in outline])
        if shape.is_valid:
            return cls(shape)
        return cls(shapely.make_valid(shape, method="structure", keep_collapsed=False))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Area":
        return cls(shapely.from_wkb(data))

    def __bytes__(self) -> bytes:
        return self.shape.wkb

    def __bool__(self) -> bool:
        return not self.shape.is_empty

    def __or__(self, other: "Area") -> "Area":
        return Area(self.shape.union(other.shape))

    def __sub__(self, other: "Area") -> "Area":
        return Area(self.shape.difference(other.shape))

    @property
    def box(self) -> Box:
        return Box(*self.shape.bounds) if self else EVERYWHERE

    @property
    def corners(self) -> int:
        return int(shapely.get_num_coordinates(self.shape))

    @cached_property
    def outline(self) -> Outline:
        """In whole units, and always in the same order."""
        shape = shapely.set_precision(self.shape, 1).normalize()
        return [[ring.astype(int).tolist() for ring in rings] for rings in polygons(shape)]

    def outline_in(self, box: Box) -> Outline:
        part = self.shape.intersection(shapely.box(*box))
        return [[ring.tolist() for ring in rings] for rings in polygons(part)]

    def holds(self, points: Sequence[Sequence[float]]) -> list[bool]:
        with self.asking:
            return list(shapely.contains_xy(self.shape, [each[:2] for each in points]).tolist())

    def touches(self, box: Box) -> bool:
        with self.asking:
            return bool(self.shape.intersects(shapely.box(*box)))

    def covers(self, box: Box) -> bool:
        with self.asking:
            return bool(self.shape.covers(shapely.box(*box)))


def polygons(shape: BaseGeometry) -> Iterator[list[Any]]:
    """The largest first, so that one which lies in another's hole comes after it."""
    parts = (each for each in shapely.get_parts(shape) if each.area)
    for part in sorted(parts, key=lambda each: -each.envelope.area):
        yield [shapely.get_coordinates(ring) for ring in shapely.get_rings(part)]
