from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any, ClassVar, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from accounts.models import Player
from accounts.tokens import new_token
from sessions.log.facts import Fact, Notice
from sessions.state.roster import Member, Right, Roster
from sessions.state.table import Table

Id = Annotated[int, Field(ge=1, lt=2**63)]
Scalar = bool | int | str
Choices = dict[str, Scalar | list[str]]
T = TypeVar("T")
Many = Annotated[list[T], Field(max_length=200)]


class Signal(NamedTuple):
    """Data for the scripts of open pages, sent once its event is stored. It is not kept."""

    data: Mapping[str, Any]
    to: Collection[int] | None = None  # players, or None for all


class Entry(NamedTuple):
    """What an action has to tell. The writer numbers it and makes it an event."""

    fact: Fact
    audience: list[int] | None = None
    secret: Fact | None = None  # what more its keepers see
    keepers: list[int] | None = None
    replay: Mapping[str, Any] | None = None
    result: Mapping[str, Any] | None = None  # for its actor, such as the id of what it made
    quiet: bool = False
    touches: Collection[str] = ()  # topics, or the ref of a thing that it saved by itself
    signals: Sequence[Signal] = ()
    undoable: bool = True  # if it changed anything
    reverts: bool = False

    def saying(self, **fields: Any) -> "Entry":
        return self._replace(fact=self.fact.but(**fields)) if fields else self


def note(text: str, *touches: str, quiet: bool = False, **result: Any) -> Entry:
    return Entry(Notice(text=text), touches=touches, quiet=quiet, result=result or None)


def private_note(table: Table, text: str, *touches: str, **result: Any) -> Entry:
    """A receipt for the actor alone, with no entry in the log."""
    return note(text, *touches, quiet=True, **result)._replace(audience=[table.me.id])


class Action(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    right: ClassVar[Right | None] = Right.PLAYER
    # False saves two queries. It is for an action that changes no thing, reads no event, and
    # can't be refused once it has written.
    needs_savepoint: ClassVar[bool] = True
    # False for one that changes more than game state, such as where a character is.
    undoable: ClassVar[bool] = True
    is_anonymous: ClassVar[bool] = False  # neither its actor nor its key is stored
    works_archived: ClassVar[bool] = False  # an archived campaign refuses all the others
    edits: ClassVar[bool] = False  # characters by hand, so their games' standing rules follow
    is_slow: ClassVar[bool] = False  # so `prepare` is called first, away from the writer

    key: str = Field(
        max_length=64,
        pattern=r"^[^\x00]*$",  # PostgreSQL can't store that character
        description="Unique for you. A resent key does nothing new.",
    )

    def performer(self, roster: Roster, player_id: int) -> Member:
        return roster.member(player_id)

    def prepare(self, table: Table) -> None:
        """The table can only be read, and may have changed by the time that this is run."""
        raise NotImplementedError

    def run(self, table: Table) -> Entry:
        raise NotImplementedError

    def call_off(self, table: Table, actor_id: int) -> list[str]:
        """It was waiting, and will never be run. Returns what to redraw."""
        return []


class InnerAction(Action):
    """One that only the server's own views make, from what they have checked."""

    undoable = False

    key: str = Field(default_factory=new_token)


class OutsiderAction(InnerAction):
    """One by somebody who has no seat yet."""

    right = None

    def performer(self, roster: Roster, player_id: int) -> Member:
        name = Player.objects.get(pk=player_id).name
        return roster.members.get(player_id) or Member(player_id, name, colour=0)
