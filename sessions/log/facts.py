"""What an event says. Each kind has one model, declared in the core or in a feature's `facts`.

Only the fields that were given are stored. An entry may be seen in part, so all have defaults.
A list's is a factory, because pydantic would deep-copy a plain one for each event.
"""

from functools import cache
from typing import Annotated, Any, ClassVar, Literal, NotRequired, Required, Self

from pydantic import BaseModel, ConfigDict, Field, with_config
from typing_extensions import TypedDict

from rules.dice.roller import Roll
from rules.dice.working import Part
from rules.fields import Values
from rules.reports import Line
from sessions.models import Seat
from sessions.plumbing import features
from sessions.plumbing.references import Number, PlayerId, reference

# On a field that a button acts on. It stays on this server, so that a file holds nothing that acts.
LOCAL = "local"

# Players too, but a file numbers them by their place in their request, since they may have left.
AskedId = Annotated[Number, reference("asked")]
Colour = Annotated[int, Field(ge=0, lt=Seat.COLOURS)]


class Person(TypedDict):
    id: PlayerId  # 0 for someone who has no seat now
    name: str
    colour: Colour


@with_config(extra="allow")
class Again(TypedDict):
    """An action, with its other fields."""

    action: str
    to: NotRequired[PlayerId]


class RerollOffer(TypedDict):
    throw: int
    of: str
    player: PlayerId
    label: str


class Told(TypedDict, total=False):
    """A rule's report, or as much of it as its reader may see."""

    title: str
    working: str
    lines: list[Line]
    outcome: str
    success: bool
    total: int | str
    recap: str
    fanfare: bool


class AllTold(Told, total=False):
    more: list[Told]


class Answer(Told, total=False):
    """One player's roll or move, in the entry that asked for it."""

    kind: Required[Literal["move", "roll"]]
    by: Person
    by_hand: bool
    undone: bool
    formula: str
    comment: str
    reading: str
    parts: list[Part]
    goal: str
    totals: list[int | str]
    rolls: list[Roll]


class Status(BaseModel):
    """What has become of an event. It is stored apart and but for a post is all that changes."""

    undone: bool = False
    rerolled: bool = False
    revealed: bool = False
    answered: list[AskedId] = Field(default_factory=list)
    called_off: list[AskedId] = Field(default_factory=list)
    answers: dict[Annotated[str, Field(pattern=r"^[0-9]{1,18}$"), reference("asked")], Answer] = (
        Field(default_factory=dict)
    )


class Fact(Status):
    model_config = ConfigDict(frozen=True, extra="forbid")

    kind: ClassVar[str]  # as it is stored, and the name of its template in templates/log/
    searched_as: ClassVar[str] = ""  # the choice in the search's filter that finds it
    is_quiet: ClassVar[bool] = False  # it never has an entry, and so has no template
    has_totals: ClassVar[bool] = False  # which are found by a search, though they are not words

    by: Person | None = None
    voice: str = ""  # whom they spoke or rolled as
    by_hand: bool = False
    exception: str = ""  # how it was not as play usually goes
    follows: str = ""  # what a game's standing rules made of an edit
    recap: str = ""  # a sentence for the session's recap
    # Who sees it, in words
    to: str = ""
    mode: Literal["gm", "blind", "self"] | None = None
    gm_title: str = ""
    by_gm: bool = False
    blind: bool = False
    hushed: bool = False  # behind the screen
    revealer: str = ""
    for_players: AllTold = Field(default_factory=AllTold)  # of a blind roll, if it is revealed
    # What can be done about it
    again: Annotated[Again | None, LOCAL] = None
    undoable: Annotated[bool, LOCAL] = False
    as_referee: Annotated[bool, LOCAL] = False
    rolled: Annotated[bool, LOCAL] = False
    rerolls: Annotated[list[RerollOffer], LOCAL] = Field(default_factory=list)
    replaces: Annotated[int | None, LOCAL] = None
    reveals: Annotated[int | None, LOCAL] = None  # the secret entry that this is a copy of
    request: Annotated[int | None, LOCAL] = None  # the entry that holds a copy, as an answer
    reroll: str = ""  # what was paid for it, and how the dice changed

    def but(self, **fields: Any) -> Self:
        if unknown := fields.keys() - type(self).model_fields:
            raise TypeError(f"A “{self.kind}” has no {min(unknown)}.")
        return self.model_copy(update=fields)

    def as_data(self) -> Values:
        return self.model_dump(mode="json", exclude_unset=True)

    @classmethod
    @cache
    def local_fields(cls) -> set[str]:
        return {name for name, field in cls.model_fields.items() if LOCAL in field.metadata}

    def summary(self) -> str:
        """To name it by, in a sentence about undoing it."""
        return ""


class Notice(Fact):
    kind = "note"
    searched_as = "Notices"

    text: str = ""
    teller: str = ""  # who takes over the telling of a scene
    undoes: Annotated[int | None, LOCAL] = None

    def summary(self) -> str:
        return self.text


class Heading(Fact):
    kind = "heading"
    searched_as = "Scenes and sessions"

    title: str = ""
    text: str = ""
    lines: list[Line] = Field(default_factory=list)
    scene: Number | None = None
    teller: str = ""
    session: Annotated[Number, reference("session")] | None = None

    def summary(self) -> str:
        return self.title


class Played(Fact):
    """One of a game's moves, or several foes' turns."""

    kind = "move"
    searched_as = "Rolls"
    has_totals = True

    title: str = ""
    working: str = ""
    lines: list[Line] = Field(default_factory=list)
    outcome: str = ""
    success: bool | None = None
    total: int | str | None = None
    fanfare: bool = False
    more: list[Told] = Field(default_factory=list)

    def summary(self) -> str:
        return self.title


class Waiting(Fact):
    kind = "wait"
    is_quiet = True

    pending: int = 0
    waits_for: PlayerId = 0
    question: Values = Field(default_factory=dict)


@cache
def kinds() -> dict[str, type[Fact]]:
    features.modules("facts")
    return {each.kind: each for each in features.descendants(Fact)}
