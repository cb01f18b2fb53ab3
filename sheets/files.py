"""The sheet file. It needs no Django, so that reading one can be left to another process."""

import json
from base64 import b64encode
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, JsonValue

from rules import games
from rules.errors import Refusal
from rules.fields import Values
from rules.game import Game
from rules.validation import as_refusal, printable
from sheets import kettlewright, nesting
from sheets.pictures.drawing import Drawing
from sheets.pictures.process import restore

FORMAT, VERSION = "napkin-character", 1
MAX_BYTES = 30 * 1024 * 1024  # a full warband, with the largest drawings, takes 27
MAX_UNKNOWN = 1_000_000  # characters of JSON. Fields that a game has removed are among them
BESIDE = "_beside"  # where a character keeps the unknown values from outside its file's “sheet”
UNREAD = (BESIDE, nesting.UNKNOWN)


@dataclass(frozen=True)
class Contents:
    """All that a character is, apart from whose it is and where."""

    game_id: str
    values: Values
    portrait: bytes | None = None
    drawing: Values | None = None
    # List items' pictures and their strokes, by a path such as `units.3`.
    pictures: dict[str, tuple[bytes, Values | None]] = field(default_factory=dict)
    definition: Values | None = None  # of a home-made game
    origin: str = ""  # the program that wrote the file, if it was not Napkin


Rolled = Annotated[int, Field(ge=-(10**15), le=10**15)]
Words = Annotated[str, Field(max_length=2000, pattern=r"^[^\x00]*$")]


class ItemPicture(BaseModel):
    picture: Base64Bytes
    drawing: Drawing | None


class Unfinished(BaseModel):
    """Where a half-made character has got to, and what its later steps must know."""

    model_config = ConfigDict(extra="forbid")

    step: Annotated[Words, Field(max_length=200)]
    rolled: list[Rolled] | None = Field(None, max_length=100)
    points: Rolled | None = None
    early: dict[Words, list[Rolled | Words]] | None = Field(None, max_length=2000)


class Document(BaseModel):
    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, JsonValue]

    format: Literal["napkin-character"]
    version: Literal[1]
    game: str = Field(max_length=80)
    game_definition: dict[str, JsonValue] | None = None
    sheet: dict[str, JsonValue]
    making: Unfinished | None = None
    portrait: Base64Bytes | None
    drawing: Drawing | None
    pictures: dict[str, ItemPicture] = {}


def places(game: Game, values: Values) -> dict[str, str]:
    """Each item that may have a picture: its path on the sheet, and its place in a file."""
    lists = [each.id for each in game.lists if each.pictured]
    return {
        f"{list_id}.{item['id']}": f"{list_id}.{number}"
        for list_id in lists
        for number, item in enumerate(game.sheet(values).items(list_id), 1)
    }


def to_document(contents: Contents, game: Game) -> Values:
    pictures = {
        place: {"picture": b64encode(found[0]).decode(), "drawing": nesting.in_order(found[1])}
        for path, place in places(game, contents.values).items()
        if (found := contents.pictures.get(path))
    }
    notes = {key: contents.values.get(f"_{key}") for key in Unfinished.model_fields}
    making = {key: value for key, value in notes.items() if value is not None}
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": contents.game_id,
        "sheet": nesting.nest(game, contents.values),
        **({"making": making} if "step" in making else {}),
        **nesting.in_order(contents.values.get(BESIDE, {})),
        **({"game_definition": nesting.in_order(game.definition)} if game.definition else {}),
        "portrait": contents.portrait and b64encode(contents.portrait).decode(),
        "drawing": nesting.in_order(contents.drawing),
        **({"pictures": pictures} if pictures else {}),
    }


def from_document(raw: object, game: Game | None = None) -> Contents:
    """`game` is for a sheet inside a bigger file, which has said what game it is."""
    document = checked(raw)
    game = game or game_in(document.game, document.game_definition)
    values = nesting.flatten(game, document.sheet)
    if making := document.making:
        values |= {f"_{key}": value for key, value in making if value is not None}
    if document.model_extra:
        values[BESIDE] = document.model_extra
    check_unknown([value for key, value in values.items() if key.rpartition(".")[2] in UNREAD])
    if strays := document.pictures.keys() - places(game, values):
        raise Refusal(f"This file has a picture of “{printable(min(strays))}”, but no such item.")
    pictures = {
        path: restored(each.picture, each.drawing, f"pictures.{path}")
        for path, each in document.pictures.items()
    }
    if document.portrait is None:
        return Contents(game.id, values, pictures=pictures, definition=game.definition)
    portrait, drawing = restored(document.portrait, document.drawing, "portrait")
    return Contents(game.id, values, portrait, drawing, pictures, game.definition)


def game_in(game_id: str, definition: Values | None) -> Game:
    if definition is None:
        return games.game_called(game_id)
    try:
        return games.game_from(games.checked(definition))
    except Refusal as refusal:
        raise Refusal(f"The game in this file has a mistake. {refusal}") from None


def restored(picture: bytes, drawing: Drawing | None, place: str) -> tuple[bytes, Values | None]:
    try:
        return restore(picture), drawing.model_dump(mode="json") if drawing else None
    except Refusal as refusal:
        raise Refusal(f"This file is wrong at “{place}”: {refusal}") from None


def write(contents: Contents, game: Game) -> bytes:
    def member(key: str, value: Any) -> str:
        # A drawing's thousands of numbers stay on one line.
        indent = None if key in ("drawing", "pictures") else 2
        text = json.dumps({key: value}, ensure_ascii=False, indent=indent)
        return f"  {text[1:-1].strip()}"

    game = games.for_players(game)
    document = to_document(replace(contents, game_id=games.name_of(game)), game)
    members = ",\n".join(member(*pair) for pair in document.items())
    return f"{{\n{members}\n}}\n".encode()


def read(data: bytes, game_id: str = "", definition: Values | None = None) -> Contents:
    """Another program's file names no game, so it is read for this one, if one is given."""
    if not data:
        raise Refusal("That file is empty.")
    try:
        raw = json.loads(data, object_pairs_hook=each_once)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"This is not a sheet file: its JSON breaks at {place}.") from None
    except UnicodeDecodeError:
        raise Refusal("This is not a sheet file, or it was not saved as UTF-8.") from None
    except (ValueError, RecursionError):
        raise Refusal("This file holds a number too long or a list too deep to read.") from None
    if not kettlewright.is_one(raw):
        return from_document(raw)
    if len(data) > kettlewright.MAX_BYTES:
        raise Refusal(f"A Kettlewright file can be {kettlewright.MAX_BYTES // 1000} KB.")
    game, values = kettlewright.read(raw, game_in(game_id, definition) if game_id else None)
    return Contents(game.id, values, definition=game.definition, origin="Kettlewright")


def each_once(pairs: list[tuple[str, Any]]) -> Values:
    if len(values := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise Refusal(f"This file has “{printable(key)}” twice. Remove one of them.")
    return values


def checked(raw: object) -> Document:
    if not isinstance(raw, dict):
        raise Refusal("This is not a sheet file: it must be one JSON object.")
    if isinstance(version := raw.get("version"), int) and version > VERSION:
        raise Refusal(
            f"This file is version {version}, from a newer Napkin. This one reads version "
            f"{VERSION}: ask the host to update it."
        )
    with as_refusal("This file"):
        return Document.model_validate(raw)


def check_unknown(unknown: list[Any]) -> None:
    """No field has cleaned these, and a database takes only so much."""
    try:
        text = json.dumps(unknown, allow_nan=False, ensure_ascii=False)
        is_storable = b"\\u0000" not in text.encode()
    except ValueError:
        is_storable = False
    if not is_storable:
        raise Refusal("An unknown field of this file holds NaN, infinity or broken text.")
    if len(text) > MAX_UNKNOWN:
        raise Refusal(f"A file's unknown fields can hold {MAX_UNKNOWN:,} characters in all.")
