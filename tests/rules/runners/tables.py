from collections import Counter

from rules.random_tables import read_table
from rules.random_tables.dice import spread_of


def chances_of(table):
    chances = Counter()
    for row in table.rows:
        chances[row.text] += spread_of(table.formula).chance(row.low, row.high)
    return chances


def read(given, dice):
    chances = chances_of(read_table(given["text"]))
    return {"chances": {text: str(chance) for text, chance in chances.items()}}
