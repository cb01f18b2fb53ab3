"""Da Game has no monster chart. These foes are Napkin's: one for each rating."""

from rules.games.dagame.sheet import HP, LEVEL, STATS, maxima, rating
from rules.sheet import Sheet
from rules.turns.combatant import Foe

FIELDS = [*STATS, LEVEL, HP]
OPTIONS = [field.id for field in (*STATS, HP.maximum)]
TOLD = "Da Game has no monster chart, so these are Napkin's own. Change any number that you like."


def row(name: str, stat: int, level: int) -> Foe:
    values = {"name": name, "level": level, **{each.id: stat for each in STATS}}
    sheet = Sheet(values, {"casting": "none"})
    sheet.fill(HP.id, maxima(sheet)[HP.id])
    return Foe(rating(stat).lower(), f"{rating(stat)} {name.lower()}", values)


CHART = [
    row("Pest", 2, level=1),
    row("Goon", 3, level=1),
    row("Brute", 5, level=2),
    row("Champion", 7, level=4),
    row("Horror", 9, level=6),
]


def describe(sheet: Sheet) -> str:
    return " · ".join(f"{stat.label} {sheet[stat.id]}" for stat in STATS[:3])
