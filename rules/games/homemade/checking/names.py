"""The mistakes that a game's size and names can have."""

import json
from collections.abc import Sequence
from typing import Any

from rules.errors import Refusal
from rules.fields import Die, Number, maximum_key
from rules.game import Game
from rules.games.homemade import building, layout
from rules.games.homemade.building import Bases
from rules.games.homemade.checking.mistakes import Mistake, Mistakes, Place
from rules.games.homemade.definition import Definition
from rules.names import ident, listed, plain

MAX_CHARACTERS = 400_000
RESERVED = {"name", "notes", "secrets", "id", "removed", "target", "table", "total", "margin"}
ADDABLE = {"version", "name", "id", "extends", "field"}


def check_names(definition: Definition, bases: Bases, found: Mistakes) -> None:
    stored = building.as_stored(definition)
    if len(json.dumps(stored, ensure_ascii=False)) > MAX_CHARACTERS:
        raise Refusal(f"A game can hold {MAX_CHARACTERS:,} characters in all.")
    with found.at("extends"):
        if building.base_of(definition, bases) and (more := stored.keys() - ADDABLE):
            raise Refusal(f"Only fields can be added to a built-in game, and this has {min(more)}.")
    with found.at("id" if definition.id else "name"):
        if not plain(definition.name):
            raise Refusal("The game needs a name.")
        if not definition.extends and building.family_of(definition) in bases:
            raise Refusal("A built-in game has that name. Choose another.")
    for key in ("field", "creation", "move", "rule", "monster", "shared", "table"):
        check_unique(getattr(definition, key), (key,), found)
    for n, field in enumerate(definition.field):
        check_unique(field.column, ("field", n, "column"), found)
    for n, move in enumerate(definition.move):
        for key in ("ask", "part", "step"):
            check_unique(getattr(move, key), ("move", n, key), found)
    if any(len(name) > 60 for name in listed(definition.names)):
        found.append(Mistake(("names",), "A name can be 60 characters long at most."))


def numbers_of(base: Game | None) -> set[str]:
    """Every name that a formula or a typed roll has for one of a built-in game's numbers."""
    fields = (base.foe_fields | base.fields).values() if base else ()
    numbers = (each for each in fields if isinstance(each, Number | Die))
    return {plain(name) for each in numbers for name in (each.id, each.label)}


def check_added_names(definition: Definition, bases: Bases, found: Mistakes) -> None:
    taken = numbers_of(building.base_of(definition, bases))
    for n, field in enumerate(definition.field):
        if plain(field.name) in taken and not field.removed:
            problem = f"The game has a number called “{field.name}” already. Choose another name."
            found.append(Mistake(("field", n, "name"), problem))


def check_unique(parts: Sequence[Any], place: Place, found: Mistakes) -> None:
    names: set[str] = set()
    keys: set[str] = set()
    is_value = place[-1] in ("field", "column", "ask", "part", "shared")
    for n, part in enumerate(parts):
        if getattr(part, "removed", False):
            continue
        name = plain(part.name)
        key = ident(getattr(part, "id", "") or part.name)
        own = {key, maximum_key(key)} if getattr(part, "maximum", "") else {key}
        is_number = getattr(part, "kind", "") not in layout.ENDINGS
        with found.at(*place, n, "name"):
            if not name or not key:
                raise Refusal("This needs a name with a letter or a digit in it.")
            if is_value and "." in part.name:
                raise Refusal("This name can't have a full stop in it.")
            if is_value and is_number and {name, key} & RESERVED:
                raise Refusal(f"“{part.name}” has a meaning of its own. Choose another name.")
            if name in names or own & keys:
                raise Refusal(f"Another has the name or id of “{part.name}” already.")
        names.add(name)
        keys |= own
