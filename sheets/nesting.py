"""A sheet's flat values as a person would write them down, with lists nested, and back again."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from rules.errors import Refusal
from rules.fields import GIVEN, Choice, Field, Items, Notes, Toggle, Values
from rules.game import Game

# Whatever a file held that the game has no field for. It is set aside under one key, so that it
# goes out again with the next export, and no rule ever reads what was never checked.
UNKNOWN = "_unknown"


def nest(game: Game, values: Values) -> Values:
    lists = {field.id for field in game.lists}
    outer = {key: value for key, value in values.items() if key.partition(".")[0] not in lists}
    for list_id in lists:
        outer[list_id] = game.sheet(values).items(list_id)
    return written(game.fields.values(), outer)


def written(fields: Iterable[Field], values: Values) -> Values:
    known: Values = {}
    for field in fields:
        known[field.id] = value = values.get(field.id, field.default)
        if isinstance(field, Items):
            items = [without(item, ["id", "removed"]) for item in value]
            known[field.id] = [written(field.cells, item) for item in items]
    # A key with an underscore is a rule's note to itself, such as the step that is due.
    strays = {key: value for key, value in values.items() if not key.startswith("_")}
    return {**known, **in_order(without(values.get(UNKNOWN, {}) | strays, known))}


def flatten(game: Game, nested: Values) -> Values:
    """Refuses, by name, a field that is missing or holds the wrong kind of value."""
    return read(game.fields.values(), nested, "sheet")


def read(fields: Iterable[Field], nested: object, place: str) -> Values:
    if not isinstance(nested, dict):
        raise Refusal(f"In this file, “{place}” must be an object, in curly brackets.")
    values: Values = {}
    unknown = dict(nested)
    for field in fields:
        path = f"{place}.{field.id}"
        if field.id not in nested:
            raise Refusal(f"This file has no “{path}” ({field.label}).")
        raw = unknown.pop(field.id)
        if isinstance(field, Items):
            values |= read_items(field, raw, path)
        else:
            values[field.id] = read_value(field, raw, path)
    return values | {UNKNOWN: unknown} if unknown else values


def read_items(field: Items, raw: object, path: str) -> Values:
    if not isinstance(raw, list) or len(raw) > field.most:
        raise Refusal(f"In this file, “{path}” must be a list of at most {field.most}.")
    return {
        f"{field.id}.{number}.{key}": value
        for number, item in enumerate(raw, 1)
        for key, value in read(field.cells, item, f"{path}.{number}").items()
    }


def read_value(field: Field, raw: object, path: str) -> Any:
    if isinstance(field, Choice) and raw == field.default:
        return raw  # an unfinished character may not have chosen yet
    if isinstance(raw, float) and raw.is_integer():
        raw = int(raw)  # 7.0 and 7 are one number in JSON
    try:
        return field.clean(raw)
    except Refusal as refusal:
        raise Refusal(f"This file is wrong at “{path}”: {refusal}") from None


def recover(game: Game, values: Values) -> None:
    """Put back whatever a file set aside that this edition of the game has a field for."""
    for holder in [key for key in values if key.rpartition(".")[2] == UNKNOWN]:
        left = dict(values[holder])
        for name, raw in values[holder].items():
            key = holder.removesuffix(UNKNOWN) + name
            with suppress(Refusal):
                values.setdefault(key, read_value(field_for(game, key), raw, key))
                del left[name]
        values[holder] = left


def field_for(game: Game, key: str) -> Field:
    if item := re.fullmatch(r"([^.]+)\.[1-9][0-9]{0,5}\.(.+)", key):
        if item[2] in ("removed", GIVEN) and isinstance(game.fields.get(item[1]), Items):
            return Toggle(item[2], "Removed")
        return game.field_at(key)
    field = game.fields.get(key)
    if field is None or isinstance(field, Items) or (isinstance(field, Notes) and field.private):
        raise Refusal("No single value goes there.")
    return field


def without(values: Mapping[str, Any], keys: Iterable[str]) -> Values:
    return {key: values[key] for key in values.keys() - keys}


def in_order(value: Any) -> Any:
    """With its keys sorted, because a database need not keep their order."""
    if isinstance(value, dict):
        return {key: in_order(value[key]) for key in sorted(value)}
    return [in_order(each) for each in value] if isinstance(value, list) else value
