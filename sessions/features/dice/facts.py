from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from rules.dice.roller import Roll
from rules.dice.working import Part
from sessions.log.facts import AskedId, Colour, Fact
from sessions.plumbing.references import Digest, Number, PlayerIds, reference


class Said(Fact):
    """A post."""

    kind = "say"
    searched_as = "Talk"
    has_totals = True

    pieces: list[str | Roll] = Field(default_factory=list)
    emote: bool = False
    is_markdown: bool = False  # 0.1.0's posts were not
    mentions: PlayerIds = Field(default_factory=list)
    called: list[str] = Field(default_factory=list)  # the names by which they were mentioned
    picture: Digest | None = None
    edited: bool = False
    deleted: bool = False  # so only its rolls are left


class Rolled(Fact):
    """One roll, with a `total`, or several, with `totals` and `rolls`."""

    kind = "roll"
    searched_as = "Rolls"
    has_totals = True

    formula: str = ""
    comment: str = ""
    reading: str = ""
    parts: list[Part] = Field(default_factory=list)
    total: int | str | None = None
    goal: str = ""
    success: bool | None = None
    totals: list[int | str] = Field(default_factory=list)
    rolls: list[Roll] = Field(default_factory=list)


class Drawn(Rolled):
    """From a random table."""

    kind = "draw"

    name: str = ""
    looked_up: str = ""
    pieces: list[str | Roll] = Field(default_factory=list)


class Asked(TypedDict):
    id: AskedId
    name: str
    colour: Colour
    pending: NotRequired[Annotated[Number, reference("pending")]]


class Requested(Fact):
    kind = "request"
    searched_as = "Rolls"
    has_totals = True

    what: str = ""
    reason: str = ""
    asked: list[Asked] = Field(default_factory=list)


class Help(Fact):
    kind = "help"
