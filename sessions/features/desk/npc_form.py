"""A kept NPC's values as one short form, in which a list is a line of names."""

from collections.abc import Mapping

from rules.fields import Counter, Field, Items, Notes, Text, Values, clean_all
from rules.game import Game
from rules.items import typed
from rules.names import listed
from rules.sheet import Sheet
from sessions.features.combat.foes import overruling


def fields(game: Game, sheet: Sheet) -> list[Field]:
    """An NPC is kept unhurt, so of a pool only the maximum is asked for."""
    asked = [field for field in game.foe_fields.values() if not isinstance(field, Counter | Notes)]
    computed = game.computed if game.is_homemade and game.combat else ()
    return [
        *(as_line(field) if isinstance(field, Items) else field for field in asked),
        *(overruling(each, sheet) for each in computed),
    ]


def as_line(items: Items) -> Text:
    return Text(items.id, items.label, hint="Their names, with commas between", longest=200)


def read(game: Game, sheet: Sheet) -> Values:
    values = {
        field.id: sheet[field.id] for field in fields(game, sheet) if field.id in game.foe_fields
    }
    for items in lists(game):
        values[items.id] = ", ".join(item[items.naming.id] for item in sheet.items(items.id))
    return values


def write(game: Game, sheet: Sheet, choices: Mapping[str, object]) -> None:
    values = clean_all([field for field in fields(game, sheet) if field.id in choices], choices)
    for items in lists(game):
        if items.id in values:
            set_names(sheet, items, values.pop(items.id))
    counters = [field for field in game.foe_fields.values() if isinstance(field, Counter)]
    full = [counter for counter in counters if sheet[counter.id] == sheet[counter.maximum.id]]
    sheet.update(values)
    for counter in full:  # one that counts up, such as wounds, stays empty
        sheet[counter.id] = sheet[counter.maximum.id]
    if game.combat:
        game.combat.tailor(sheet)


def lists(game: Game) -> list[Items]:
    return [field for field in game.foe_fields.values() if isinstance(field, Items)]


def set_names(sheet: Sheet, items: Items, line: str) -> None:
    """An item that is still named keeps its other values, and a new one is read as typed."""
    column = items.naming.id
    names = listed(line)
    for item in sheet.items(items.id):
        if item[column] in names:
            names.remove(item[column])
        else:
            sheet.remove(items.id, item["id"])
    for name in names:
        sheet.add(items.id, **items.new(typed(name, items)))
