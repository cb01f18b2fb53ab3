"""What a game's standing rules make of an edit. In a move, the rules see to that themselves."""

from sessions.state.table import Table
from sessions.state.unit_of_work import unit_of
from sessions.writing.action import Entry
from sheets.models import Character


def followed(entry: Entry, table: Table) -> Entry:
    unit, told = unit_of(table), list[str]()
    for character in unit.loaded(Character):
        game, sheet = character.game, character.sheet
        if game.follow and not game.making.due(sheet):
            lines = game.follow(game.sheet(unit.before[character.ref]), sheet)
            told += [line["text"] for line in lines]
    return entry.saying(follows=". ".join(told) + ".") if told else entry
