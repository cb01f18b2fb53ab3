"""A game's own random tables."""

from collections.abc import Sequence
from functools import partial

from rules.dice.source import Dice
from rules.fields import Choice, Option
from rules.games.homemade.definition import Table
from rules.games.homemade.playing.throws import faces_in
from rules.moves import Move, Play
from rules.names import find, ident, plain
from rules.random_tables import Drawer, RandomTable
from rules.reports import Line, Report


def called(tables: Sequence[Table], name: str) -> Table:
    return find({plain(each.name): each for each in tables}, name, "table")


def mentioned(tables: Sequence[Table], name: str) -> RandomTable | None:
    return next((each.read() for each in tables if plain(each.name) == plain(name)), None)


def drawn(tables: Sequence[Table], name: str, dice: Dice) -> Line:
    table = called(tables, name)
    drawer = Drawer(partial(mentioned, tables), "roll20", dice)
    rolls, pieces = drawer.draw(table.name, table.read())
    text = "".join(each if isinstance(each, str) else str(each["total"]) for each in pieces)
    text = text.replace("**", "").replace("\n", "; ")  # A sheet and a move's line are plain.
    return {"faces": [face for each in rolls for face in faces_in(each)], "text": text}


def move(tables: Sequence[Table]) -> Move:
    by_id = {ident(each.name): each for each in tables}
    options = [Option(key, table.name) for key, table in by_id.items()]
    which = Choice.at_first("table", "Table", options)

    def rule(play: Play) -> Report:
        table = by_id[play.choices[which.id]]
        return {"title": table.name, "lines": [drawn(tables, table.name, play.dice)]}

    return Move("draw", "Roll on a table", rule, inputs=lambda play: [which], for_gm=True)
