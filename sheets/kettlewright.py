"""A character as Kettlewright exports it. A game's fields take what they have a name for."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, JsonValue

from rules import games, items
from rules.errors import Refusal
from rules.fields import USES, Computed, Counter, Items, Values, clean_all
from rules.fields import Field as SheetField
from rules.game import NAME, NOTES, Game
from rules.names import plain
from rules.sheet import Sheet
from rules.validation import as_refusal

MAX_BYTES = 200_000
SCORES = ("hp", "strength", "dexterity", "willpower")
BOOKKEEPING = (
    "id",
    "custom_image",
    "editable",
    "location",
    "carrying",
    "title",
    "slot",
    "armor_active",
)
COUNTS = ("uses", "use", "charges", "charge")  # tags that only say that an item has a count
CARRIED = "0"  # the container that is the character

Listed = BeforeValidator(lambda raw: [] if raw is None else raw)


class Loose(BaseModel):
    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True)
    __pydantic_extra__: dict[str, JsonValue]

    name: str

    def rest(self) -> Values:
        """All that has no place of its own here, and says something."""
        extra = self.__pydantic_extra__.items()
        return {k: v for k, v in extra if k not in BOOKKEEPING and v not in (None, "", "-", [])}


class Item(Loose):
    tags: Annotated[list[str], Listed] = []
    location: str = CARRIED


class Container(Loose):
    id: str = ""


class Character(Loose):
    items: Annotated[list[Item], Listed, Field(max_length=500)]
    containers: Annotated[list[Container], Listed, Field(max_length=100)] = []


def is_one(raw: object) -> bool:
    return isinstance(raw, dict) and "format" not in raw and {"items", "hp_max"} <= raw.keys()


def read(raw: object, game: Game | None) -> tuple[Game, Values]:
    """With no game, it is for the one in the library that has fields for the most of it."""
    with as_refusal("This Kettlewright file"):
        character = Character.model_validate(raw)
    given = character.rest()
    game = game or max(games.LIBRARY.values(), key=lambda each: len(called(each).keys() & given))
    if missing := [each for each in SCORES if each not in called(game)]:
        raise Refusal(
            f"This is a Kettlewright character, and {game.title} has no field called: "
            f"{', '.join(missing)}."
        )
    sheet = game.sheet({})
    notes = [*pack(character, game, sheet)]
    sheet[NAME.id] = NAME.clean(chosen(character.name, given, "name")[: NAME.longest])
    given["background"] = chosen(given.get("background", ""), given, "background")
    notes = [*fill(given, game, sheet), *notes]
    sheet[NOTES.id] = NOTES.clean("\n\n".join(notes))
    if game.follow:
        game.follow(game.sheet({}), sheet)
    return game, sheet.values


def called(game: Game) -> dict[str, SheetField]:
    fields = [*game.own_fields, *game.computed]
    others = {plain(name): each for each in fields for name in each.also}
    return others | {plain(each.label): each for each in fields}


def chosen(usual: Any, given: Values, key: str) -> str:
    """What was typed in place of a name or background from the list, if anything was."""
    if usual in ("", "Custom", given.get(f"custom_{key}")):
        return str(given.pop(f"custom_{key}", usual))
    return str(usual)


def fill(given: Values, game: Game, sheet: Sheet) -> Iterator[str]:
    """Gives a note for each value that no field takes."""
    fields = called(game)
    for key in SCORES:
        if isinstance(field := fields[key], Counter):
            if (most := given.pop(f"{key}_max", given.get(key))) is None:
                raise Refusal(f"This Kettlewright file has no “{key}”.")
            scores = {field.id: given.pop(key, most), field.maximum.id: most}
            sheet.update(clean_all([field, field.maximum], scores))
    if "://" not in str(given.get("image_url")):  # one of Kettlewright's own pictures
        given.pop("image_url", None)
    for key, value in given.items():
        if not takes(fields.get(plain(key)), value, sheet) and value is not False and value != "":
            label = key.replace("_", " ").capitalize()
            yield label if value is True else f"{label}: {value}"


def takes(field: SheetField | None, value: Any, sheet: Sheet) -> bool:
    if isinstance(field, Computed):
        return str(field.work(sheet)) == str(value)
    if field is not None and not isinstance(field, Items):
        with suppress(Refusal):
            sheet[field.id] = field.clean(value)
            return True
    return False


def pack(character: Character, game: Game, sheet: Sheet) -> Iterator[str]:
    """What is on a mule or a cart is not carried, and so is only noted."""
    lists = [each for each in game.lists if each.is_carried]
    left: dict[str, list[Item]] = {each.id: [] for each in character.containers}
    for item in character.items:
        if item.location != CARRIED or not lists:
            left.setdefault(item.location, []).append(item)
        elif rest := carry(item, lists, sheet):
            yield f"{item.name}: {in_words(rest)}"
    names = {each.id: described(each) for each in character.containers}
    for key, held in left.items():
        if held or key != CARRIED:
            yield f"{names.get(key, 'Elsewhere')}: {'; '.join(map(described, held)) or 'empty'}"


def carry(item: Item, lists: Sequence[Items], sheet: Sheet) -> Values:
    """It goes to a list that one of its tags names, or else the first. Returns what is left."""
    named = {plain(name): each for each in lists for name in (each.label, *each.also)}
    listing = next((named[plain(tag)] for tag in item.tags if plain(tag) in named), lists[0])
    if len(sheet.items(listing.id)) >= listing.most:
        raise listing.refusal(f"can hold {listing.most} items")
    naming, *columns = listing.columns
    tags = (tag for tag in item.tags if plain(tag) not in (*named, *COUNTS))
    cells = {tag: items.cell(tag, columns) for tag in tags}
    words = ", ".join(tag for tag, found in cells.items() if not found)
    values = {key: value for found in cells.values() for key, value in found.items()}
    values[naming.id] = naming.clean(f"{item.name} ({words})" if words else item.name)
    rest = item.rest()
    if count := next((key for key in COUNTS if str(rest.get(key)).isdecimal()), None):
        now = rest.pop(count)
        counts = {USES.id: now, USES.maximum.id: rest.pop(f"max_{count.rstrip('s')}s", now)}
        values |= clean_all([USES, USES.maximum], counts)
    sheet.add(listing.id, **values)
    return rest


def described(thing: Item | Container) -> str:
    tags = [each for each in thing.tags if each not in COUNTS] if isinstance(thing, Item) else []
    details = ", ".join(filter(None, [*tags, in_words(thing.rest())]))
    return f"{thing.name} ({details})" if details else thing.name


def in_words(values: Values) -> str:
    return ", ".join(
        str(value) if key == "description" else f"{key.replace('_', ' ')} {value}"
        for key, value in values.items()
    )
