"""The assets of a Datasworn file, read as options for a list."""

import json
import re
from collections import Counter
from textwrap import indent
from typing import Annotated, Any

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from rules.errors import Refusal
from rules.games.homemade.definition.parts import Name, Prose, Words, as_text
from rules.games.homemade.layout import item_name
from rules.names import plain
from rules.random_tables.exports import objects_in, unlinked

MAX_BYTES = 8 * 1024 * 1024
MAX_ASSETS = 300  # as many as a list has room for
COMMONS = re.compile(r"https?://creativecommons\.org/licenses/([a-z-]+)/(\d\.\d)/?")
EMBED = re.compile(r"\{\{table\w*[:>][^{}]*?(\w+)\}\}")
NO_LICENCE = "No licence given"


class Asset(BaseModel):
    """One as it was read."""

    name: Annotated[str, Field(min_length=1, max_length=80), as_text(" ")]
    text: Prose
    meters: dict[Name, int]  # what each starts at
    licence: Words
    credit: Words


ASSETS = TypeAdapter(Annotated[list[Asset], Field(max_length=MAX_ASSETS)])


class Author(BaseModel):
    name: str


class Source(BaseModel):
    title: str = "Untitled"
    authors: list[Author] = []
    url: str | None = None
    license: str | None = None

    @property
    def licence(self) -> str:
        if found := COMMONS.fullmatch(self.license or ""):
            return f"CC {found[1].upper()} {found[2]}"
        return self.license or NO_LICENCE

    @property
    def credit(self) -> str:
        by = ", ".join(each.name for each in self.authors)
        work = linked(self.title, self.url) + f" by {by}" * bool(by)
        return f"Assets from {work}, reformatted. {linked(self.licence, self.license)}."


class Ability(BaseModel):
    name: str | None = None
    text: str
    enabled: bool = False

    def item(self, number: int) -> str:
        """Of a numbered list, within which its own lists and paragraphs must stay."""
        name = f"**{self.name}:** " if self.name else ""
        start = "*(From the start.)* " if self.enabled else ""
        lead = f"{number}. "
        return lead + indent(start + name + made_plain(self.text), " " * len(lead)).lstrip()


class Control(BaseModel):
    label: str = ""
    max: int | None = None
    value: Any = None


class DataswornAsset(BaseModel):
    name: str
    category: str = ""
    requirement: str | None = None
    abilities: list[Ability]
    controls: dict[str, Control] = {}
    source: Source | None = Field(None, alias="_source")

    def read(self, name: str, book: Source) -> Asset:
        """Its own licence counts, which can be stricter than the file's."""
        meters = {c.label.capitalize() or key: c for key, c in self.controls.items() if c.max}
        kind = [self.category, *(f"{label} {each.max}" for label, each in meters.items())]
        head = [" · ".join(f"*{each}*" for each in kind if each), self.requirement or ""]
        abilities = (each.item(number) for number, each in enumerate(self.abilities, 1))
        return Asset(
            name=name,
            text="\n\n".join(filter(None, [*map(made_plain, head), *abilities])),
            meters={label: each.value or 0 for label, each in meters.items()},
            licence=(self.source or book).licence,
            credit=(self.source or book).credit,
        )


def linked(words: str, address: str | None) -> str:
    return f"[{words}]({address})" if re.fullmatch(r"https?://[^\s()]+", address or "") else words


def made_plain(text: str) -> str:
    def named(embed: re.Match[str]) -> str:
        return f"(See the table “{embed[1].replace('_', ' ').capitalize()}”.)"

    return unlinked(EMBED.sub(named, text))


def read(data: bytes) -> list[Asset]:
    if len(data) > MAX_BYTES:
        raise Refusal(f"That file is too big: a Datasworn file can be {MAX_BYTES >> 20} MB.")
    try:
        root = json.loads(data)
        found = [each for each, _ in objects_in(root) if each.get("type") == "asset"]
    except (ValueError, RecursionError) as error:
        raise Refusal(f"A Datasworn file is JSON, and this can't be read as it: {error}.") from None
    if not found:
        raise Refusal("That file has no Datasworn assets in it.")
    if len(found) > MAX_ASSETS:
        raise Refusal(f"That file has {len(found):,} assets, and a list can have {MAX_ASSETS}.")
    counts = Counter(item_name(str(each.get("name"))) for each in found)
    return [one(each, root if isinstance(root, dict) else {}, counts) for each in found]


def one(raw: dict[str, Any], root: dict[str, Any], counts: Counter[str]) -> Asset:
    try:
        asset = DataswornAsset.model_validate(raw)
        # In a list, what is in brackets is no part of a name.
        name = " ".join(asset.name.replace(" (", ", ").replace(")", "").split())
        is_shared = counts[item_name(asset.name)] > 1 and name == asset.name
        name = f"{asset.category}: {name}" if is_shared else name
        return asset.read(name if plain(name) else "", Source.model_validate(root))
    except ValidationError as error:
        first = error.errors()[0]
        name = str(raw.get("name", "with no name"))[:80].encode(errors="replace").decode()
        place = ".".join(map(str, first["loc"]))
        raise Refusal(f"The asset “{name}” can't be read at “{place}”: {first['msg']}.") from None
