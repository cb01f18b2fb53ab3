"""A line of a campaign file is a record. Each kind is declared in a feature's `records`."""

from collections.abc import Iterator
from functools import cache
from graphlib import TopologicalSorter
from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from rules.fields import Values
from sessions.files.sides import Export, Import
from sessions.plumbing import features

Number = Annotated[int, Field(ge=0, le=10**9)]
Short = Annotated[str, Field(max_length=600)]
Name = Annotated[str, Field(pattern=r"^[\w.:/-]{1,120}$")]
Flat = dict[Name, JsonValue]
Players = Annotated[list[Number], Field(max_length=200)]


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    line: ClassVar[str]  # the one key of its lines
    most: ClassVar[int]  # in one file
    needs: ClassVar[tuple[str, ...]] = ("player",)  # the kinds of line that it names
    is_last: ClassVar[bool] = False  # it may name any
    # The models that it carries. A test finds any under a campaign that no record does.
    carries: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def export(cls, out: Export) -> Iterator[Values]:
        """The fields of each that the exporter may see."""
        raise NotImplementedError

    def store(self, into: Import) -> None:
        raise NotImplementedError


@cache
def kinds() -> dict[str, type[Record]]:
    """By their lines' key, each after those that it names."""
    features.modules("records")
    found = {kind.line: kind for kind in features.descendants(Record)}
    order = TopologicalSorter({line: found[line].needs for line in sorted(found)})
    return {
        line: found[line]
        for line in sorted(order.static_order(), key=lambda line: found[line].is_last)
    }
