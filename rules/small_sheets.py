"""What is on a sheet that is no character's: a stash, a ship, a hireling."""

import re
from dataclasses import replace

from rules.dice.source import Dice
from rules.fields import Die, Field, Gauge, Items, Number, Text, Toggle, Values, with_maxima
from rules.game import Game
from rules.sheet import Sheet

HIRELING = "_hireling"  # it has numbers, and can act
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
THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
NUMBERED = re.compile(r"(?P<name>.+?)[ :]+(?P<now>\d+)(?: ?(?:/|of) ?(?P<most>\d+))?")


def main_list(game: Game) -> Items | None:
    """Where a thing goes when nothing says which list it is for."""
    carried = [each for each in game.lists if each.is_carried]
    likely = [each for each in carried if each.slots or LUGGAGE.search(each.label)]
    return min(likely, key=lambda each: not each.slots) if likely else None


def hireling_fields(game: Game) -> list[Field]:
    """A monster's. But a home-made game's monsters are secret, so there it is a character's."""
    if game.is_homemade:
        return [each for each in game.own_fields if isinstance(each, Number | Die)]
    return list(game.combat.foe_fields) if game.combat else []


def start_hireling(game: Game, sheet: Sheet, dice: Dice) -> None:
    sheet[HIRELING] = True
    if game.is_homemade:
        game.making.start_new(sheet, game.fields.keys() - hireling_keys(game), dice)
    elif game.combat and game.combat.foes:
        weakest = game.combat.foes[0].values
        sheet.update({key: weakest[key] for key in weakest if "." not in key})  # without its gear
        game.combat.tailor(sheet)


def update_hireling(game: Game, earlier: Game, sheet: Sheet, dice: Dice) -> None:
    """Their game has passed to another edition."""
    new = hireling_keys(game) - hireling_keys(earlier)
    game.making.start_new(sheet, game.fields.keys() - new, dice)
    game.follow_maxima(sheet, earlier)


def hireling_keys(game: Game) -> set[str]:
    return {each.id for each in with_maxima(hireling_fields(game))}


def layout(game: Game, is_hireling: bool) -> Game:
    """The game, with this sheet's fields in place of a character's. Its main list comes first."""
    main = replace(main_list(game) or THINGS, slots=lambda sheet: sheet[SLOTS.id])
    others = [each for each in (*game.lists, THINGS) if each.is_carried and each.id != main.id]
    lists = [main, *(replace(each, slots=None) for each in others)]
    numbers = hireling_fields(game) if is_hireling else []
    own = [each for each in numbers if each.id not in {x.id for x in lists}]
    ruled = {each.id for each in (*own, *game.computed)}  # a stash holds any class's things
    marks = marks_of(game) if is_hireling else {}

    def shows(field: Field, sheet: Sheet) -> bool:
        if field.id in marks:
            return is_set(field, sheet) and game.shows(field, sheet)
        return field.id not in ruled or game.shows(field, sheet)

    return replace(
        game,
        own_fields=[*own, NUMBERS, *lists, SLOTS, *marks.values()],
        sections=(),
        shows=shows,
        computed=game.computed if is_hireling else (),
        remarks=lambda sheet: [],
    )


def marks_of(game: Game) -> dict[str, Field]:
    """What a move may write on a hireling, such as an injury. It is shown until it is cleared."""
    fields = game.own_fields if game.is_homemade else ()
    lists = (each for each in fields if isinstance(each, Items) and not each.is_carried)
    words = (each for each in fields if type(each) in (Toggle, Text))
    return {each.id: each for each in (*words, *lists)}


def is_set(field: Field, sheet: Sheet) -> bool:
    return bool(
        sheet.items(field.id) if isinstance(field, Items) else sheet[field.id] or field.default
    )


def number(text: str) -> Values:
    """“Hull 5/8” has a maximum, and “Coins 40” has none."""
    found = NUMBERED.fullmatch(THOUSANDS.sub("", text.strip()))
    name, now, most = found.groups("0") if found else (text, "0", "0")
    return {
        "name": NUMBERS.naming.clean(name),
        AMOUNT.id: AMOUNT.clean(now),
        AMOUNT.maximum.id: AMOUNT.maximum.clean(most),
    }
