from functools import partial

from rules.dice.source import Dice
from rules.random_tables import read_table
from rules.reports import line
from rules.scenes import Scene

LOCATIONS = [
    "A tavern",
    "A road through woods",
    "A boat on the ocean",
    "A swamp",
    "Running from bees",
    "Jail",
]
SITUATIONS = [
    ("An NPC is there", ""),
    ("Nobody in sight", ""),
    ("Nobody in sight", ""),
    ("Level 1 monsters", "level_1"),
    ("Level 2 monsters", "level_2"),
    ("Level 3 monsters", "level_3"),
]
TABLES = {
    "Locations": partial(read_table, "\n".join(LOCATIONS)),
    "Situations": partial(read_table, "\n".join(situation for situation, _ in SITUATIONS)),
}


def roll_scene(dice: Dice) -> Scene:
    (where,) = dice.roll(1, 6)
    (what,) = dice.roll(1, 6)
    location = LOCATIONS[where - 1]
    situation, foe = SITUATIONS[what - 1]
    lines = [line(6, [where], location), line(6, [what], situation)]
    return Scene(location, f"{situation}.", foe, lines)
