from dataclasses import dataclass
from typing import Any

from rules.fields import Choice, Counter, Items, Number, Option, Text, Toggle
from rules.sheet import Sheet


@dataclass(frozen=True, kw_only=True)
class StatDie(Number):
    """A die, by its number of sides."""

    default: int = 6
    low: int = 2
    high: int = 30

    def show(self, value: Any) -> str:
        return f"d{value}"


STATS = [
    StatDie("action", "Action", hint="fighting, running, driving"),
    StatDie("wits", "Wits", hint="thinking, noticing, fixing"),
    StatDie("ego", "Ego", hint="charm, nerve, command"),
]
HEROIC = (10, 8, 6)
SUPERHEROIC = (12, 10, 8)
WEIGHTS = {1: "Light", 2: "Medium", 3: "Heavy"}
GEAR_POINTS, NARRATIVE_POINTS = 4, 3
SPECIALISMS, NEW_SPECIALISM, BEST_SPECIALISM = 3, 2, 5
TOP_LEVEL = 5
LEVELS_WITH_A_SPECIALISM = (3, 5)

HITS = Counter("hits", "Hit Points")
DAMAGED = Toggle("damaged", "Seriously damaged")
KINDS = [Option("weapon", "Weapon"), Option("armour", "Armour"), Option("other", "Other")]

FIELDS = [
    *STATS,
    Number("level", "Level", low=1, default=1),
    Number("xp", "XP", low=0),
    HITS,
    Counter("narrative", "Narrative Points"),
    Items(
        "specialisms",
        "Specialisms",
        singular="Specialism",
        columns=[
            Text("name", "Specialism", required=True),
            Number("bonus", "Bonus", default=NEW_SPECIALISM, low=-99, high=99),
        ],
    ),
    Items(
        "gear",
        "Gear",
        singular="item",
        is_carried=True,
        plain={"kind": "other", "bonus": 0},
        columns=[
            Text("name", "Item", required=True),
            Choice("kind", "Kind", options=KINDS, default="weapon"),
            Number("bonus", "Bonus", default=1, low=0, high=99),
        ],
    ),
    Items(
        "vehicles",
        "Vehicles",
        singular="vehicle",
        is_carried=True,
        columns=[
            Text("name", "Vehicle", required=True),
            Number("bonus", "Bonus", default=1, low=0, high=99),
            DAMAGED,
        ],
    ),
]


def narrative_points(spent: int) -> int:
    return NARRATIVE_POINTS + max(0, GEAR_POINTS - spent)


def remarks(sheet: Sheet) -> list[str]:
    specialisms = sheet.items("specialisms")
    most = SPECIALISMS + sum(sheet["level"] >= level for level in LEVELS_WITH_A_SPECIALISM)
    gear = [item["bonus"] for item in sheet.items("gear") if item["kind"] != "other"]
    bonuses = [*gear, *(v["bonus"] for v in sheet.items("vehicles"))]
    due = sum(gear)
    dice = tuple(sorted((sheet[stat.id] for stat in STATS), reverse=True))
    faults = {
        "The rules give a d6, a d8 and a d10 or, to a superhero, a d8, a d10 and a d12.": (
            dice not in (HEROIC, SUPERHEROIC)
        ),
        f"The rules stop at level {TOP_LEVEL}.": sheet["level"] > TOP_LEVEL,
        f"At this level, the rules give up to {most} Specialisms.": len(specialisms) > most,
        "A Specialism is there twice.": (
            len({each["name"].casefold() for each in specialisms}) < len(specialisms)
        ),
        f"By the rules, a Specialism is +{NEW_SPECIALISM} to +{BEST_SPECIALISM}.": any(
            not NEW_SPECIALISM <= each["bonus"] <= BEST_SPECIALISM for each in specialisms
        ),
        "By the rules, the heaviest gear or vehicle is +3.": max(bonuses, default=0) > max(WEIGHTS),
        f"This gear costs {due} points, and the rules give {GEAR_POINTS}.": due > GEAR_POINTS,
        f"With this gear, the rules give {narrative_points(due)} Narrative Points.": (
            sheet.maximum("narrative") != narrative_points(due)
        ),
    }
    return [remark for remark, applies in faults.items() if applies]
