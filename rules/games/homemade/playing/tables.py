"""A game's own random tables."""

from rules.dice.source import Dice
from rules.fields import Choice, Option
from rules.games.homemade.layout import Layout
from rules.moves import Move, Play
from rules.names import find, ident, listed, plain
from rules.random_tables import Drawer, RandomTable
from rules.reports import Line, Report


def names_in(text: str, layout: Layout) -> list[str]:
    """With commas between, unless one table has that whole name."""
    return [text] if plain(text) in layout.tables else listed(text)


def drawn(layout: Layout, name: str, dice: Dice, number: int | None = None) -> Line:
    """With a `number`, that row is looked up, or else the one at the nearer end."""

    def mentioned(other: str) -> RandomTable | None:
        return layout.table(other) if plain(other) in layout.tables else None

    table = find(layout.tables, name, "table")
    if number is not None:
        number = max(table.rows.rows[0].low, min(number, table.rows.rows[-1].high))
    rolls, pieces = Drawer(mentioned, "roll20", dice).draw(table.name, table.rows, number)
    text = "".join(each if isinstance(each, str) else str(each["total"]) for each in pieces)
    text = text.replace("**", "").replace("\n", "; ")  # A sheet and a move's line are plain.
    faces = [face for each in rolls for part in each["parts"] for face in part.get("faces", [])]
    return {"faces": faces, "text": text}


def move(layout: Layout) -> Move:
    by_id = {ident(each.name): each for each in layout.tables.values()}
    options = [Option(key, table.name) for key, table in by_id.items()]
    which = Choice.at_first("table", "Table", options, widget="menu" if options[8:] else "chips")

    def rule(play: Play) -> Report:
        table = by_id[play.choices[which.id]]
        return {"title": table.name, "lines": [drawn(layout, table.name, play.dice)]}

    return Move("draw", "Roll on a table", rule, inputs=lambda play: [which], for_gm=True)
