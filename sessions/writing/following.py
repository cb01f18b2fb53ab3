"""What a game's standing rules make of an edit. In a move, the rules see to that themselves."""

from rules.reports import Line
from sessions.state.table import Table
from sessions.state.unit_of_work import unit_of
from sessions.writing.action import Entry
from sheets.models import Character


def followed(entry: Entry, table: Table) -> Entry:
    unit = unit_of(table)
    for character in unit.loaded(Character):
        game, sheet = character.game, character.sheet
        if game.follow and not game.making.due(sheet):
            entry = leading_to(entry, game.follow(game.sheet(unit.before[character.ref]), sheet))
    return entry


def leading_to(entry: Entry, lines: list[Line]) -> Entry:
    told = [entry.fact.follows, *(f"{line['text']}." for line in lines)]
    return entry.saying(follows=" ".join(told).strip()) if lines else entry
