"""The lines of a campaign file. Each is `{"kind of record": {…}}`."""

from typing import Annotated, Literal

from pydantic import (
    Base64Bytes,
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    model_validator,
)
from typing_extensions import TypedDict

from rules.random_tables import Corrections
from sessions.features.board.shapes import MAX_BOARDS
from sessions.features.campaigns.actions.seats import MAX_SEATS
from sessions.features.characters.placement import MAX_CHARACTERS
from sessions.features.desk.actions.boundaries import MAX_BOUNDARIES
from sessions.features.desk.notes import MAX_NOTES
from sessions.features.dice.actions.random_tables import MAX_TABLES
from sessions.features.transfer.file.entries import Colour, Data, Kind, Number
from sessions.plumbing.moments import Moment
from sheets.pictures.drawing import Drawing

FORMAT, VERSION = "napkin-campaign", 1

Short = Annotated[str, Field(max_length=600)]
Key = Annotated[str, Field(pattern=r"^[\w.:/-]{1,120}$")]
Flat = dict[Key, JsonValue]
Players = Annotated[list[Number], Field(max_length=200)]


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Header(Record):
    format: Literal["napkin-campaign"]
    version: Literal[1]
    name: str
    game: Short
    game_definition: dict[str, JsonValue] | None
    house_rules: Flat
    exporter: Number


class SavedRoll(TypedDict):
    name: Short
    text: Short


class Player(Record):
    id: Number
    name: str
    colour: Colour
    role: Literal["player", "gm", "spectator"] | None  # none for an author who has left
    rolls: list[SavedRoll] = Field(max_length=50)
    preferences: dict[Key, bool | Short] = Field(max_length=50)


class Picture(Record):
    id: Number
    webp: Base64Bytes
    drawing: Drawing | None


class Character(Record):
    id: Number
    player: Number
    status: Literal["playing", "spare", "retired", "binned"]
    rule_notes: Flat  # such as the step that is due
    file: dict[str, JsonValue]
    removed_items: Flat = {}  # which the history can put back


class Change(Record):
    character: Number
    moment: Number  # the same for all that one action changed
    at: Moment
    player: Number | None
    field: Key
    before: JsonValue
    after: JsonValue
    makes: bool


class Npc(Record):
    id: Number
    values: Flat


class Fight(Record):
    id: Number
    is_prepared: bool
    values: Flat


class Session(Record):
    id: Number
    number: Number
    first_seq: Number
    started: Moment
    came: list[Short] = Field(max_length=1000)
    last_seq: Number | None = None
    recap: str | None = Field(None, max_length=1_000_000)


class Scene(Record):
    number: Number
    title: Short
    text: str = Field(max_length=20_000)
    foe: Short


class Plan(Record):
    at: Moment
    hours: int = Field(ge=1, le=24)
    place: Short
    uid: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")] | None = None


class State(Record):
    sessions: Number | None = None
    session: Number | None = None
    scenes: Number | None = None
    scene: Scene | None = None
    teller: Number | None = None
    order: Players | None = None
    has_told: bool | None = None
    fight: Number | None = None
    paused: bool | None = None
    next_session: Plan | None = None
    open_tables: Annotated[list[Short], Field(max_length=200)] | None = None
    shared: Flat


class RollTable(Record):
    name: str
    text: str
    corrections: Corrections = Corrections()
    is_open: bool = False
    # How the text was read. Without them, it means what it did in the first release.
    formula: Short | None = None
    rows: list[tuple[int, int, str] | tuple[int, int, str, Short]] = []


class Boundary(Record):
    kind: Literal["line", "veil"]
    text: str


class Note(Record):
    id: Number
    author: Number
    is_journal: bool
    is_public: bool
    readers: Players
    is_held: bool = False
    title: str
    text: str
    written: Moment
    pictures: dict[Annotated[str, Field(pattern=r"^[0-9a-f]{12}$")], Number]


class Entry(Record):
    seq: Annotated[Number, Field(ge=1)]
    at: Moment
    kind: Kind
    data: Data
    audience: Players | None = None
    secret: Data | None = None
    keepers: Players | None = None

    @model_validator(mode="after")
    def _has_what_is_read_later(self) -> "Entry":
        for part in (self.data, self.secret or {}):
            for key, needed in {"mode": ["by"], "scene": ["title", "text", "teller"]}.items():
                if key in part and not {*self.data, *part}.issuperset(needed):
                    raise ValueError(f"“{key}” needs {', '.join(needed)}")
        return self


# How many of each a file may have.
MAX_RECORDS = {
    "campaign": 1,
    "player": 500,
    "picture": 100_000,
    "character": MAX_SEATS * MAX_CHARACTERS,
    "change": 2_000_000,
    "npc": 2000,
    "fight": 2000,
    "session": 10_000,
    "state": 1,
    "table": MAX_TABLES,
    "boundary": MAX_BOUNDARIES,
    "note": MAX_SEATS * MAX_NOTES,
    "board": MAX_BOARDS,
    "entry": 2_000_000,
    "end": 1,
}
