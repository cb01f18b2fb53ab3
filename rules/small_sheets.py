"""What is on a sheet that is no character's: a stash, a ship, a hireling."""

import re
from dataclasses import replace

from rules.fields import Field, Gauge, Items, Number, Text, Values
from rules.game import Game

HIRELING = "_hireling"  # it has a monster's numbers, and can act
SLOTS = Number("sheet-slots", "Slots", hint="0 for no count", low=0, high=100)
AMOUNT = Gauge("amount", "Amount")
NUMBERS = Items(
    "sheet-numbers",
    "Numbers",
    singular="number",
    columns=[Text("name", "What", required=True), AMOUNT],
    most=20,
)
# For a game in which nothing is carried. Its id is of a kind that no game's list can have.
THINGS = Items(
    "sheet-things",
    "Things",
    singular="item",
    columns=[Text("name", "Item", required=True, longest=400)],
    is_carried=True,
)
LUGGAGE = re.compile(
    "gear|inventory|item|equip|pack|belong|thing|kit|load|tool|carr", re.IGNORECASE
)
NUMBERED = re.compile(r"(?P<name>.+?)[ :]+(?P<now>\d+)(?: ?(?:/|of) ?(?P<most>\d+))?")


def main_list(game: Game) -> Items | None:
    """Where a thing goes when nothing says which list it is for."""
    carried = [each for each in game.lists if each.is_carried]
    likely = [each for each in carried if each.slots or LUGGAGE.search(each.label)]
    return min(likely, key=lambda each: not each.slots) if likely else None


def layout(game: Game, is_hireling: bool) -> Game:
    """The game, with this sheet's fields in place of a character's. Its main list comes first."""
    main = replace(main_list(game) or THINGS, slots=lambda sheet: sheet[SLOTS.id])
    others = [each for each in (*game.lists, THINGS) if each.is_carried and each.id != main.id]
    lists = [main, *(replace(each, slots=None) for each in others)]
    foe_fields = game.combat.foe_fields if is_hireling and game.combat else ()
    own: list[Field] = [each for each in foe_fields if each.id not in {x.id for x in lists}]
    return replace(
        game,
        own_fields=[*own, NUMBERS, *lists, SLOTS],
        sections=(),
        computed=game.computed if foe_fields else (),
        remarks=lambda sheet: [],
    )


def number(text: str) -> Values:
    """“Hull 5/8” has a maximum, and “Coins 40” has none."""
    found = NUMBERED.fullmatch(text.strip())
    name, now, most = found.groups("0") if found else (text, "0", "0")
    return {
        "name": NUMBERS.columns[0].clean(name),
        AMOUNT.id: AMOUNT.clean(now),
        AMOUNT.maximum.id: AMOUNT.maximum.clean(most),
    }
