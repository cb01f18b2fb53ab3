from typing import NamedTuple

from rules.combat.rules import id_from
from rules.fields import Choice, Number, Option, Toggle, full
from rules.fields.numbers import with_sign
from rules.games.usr.bonuses import Bonuses
from rules.games.usr.sheet import HITS, STATS
from rules.sheet import Sheet
from rules.turns.combatant import Foe


class Power(NamedTuple):
    name: str
    die: int
    bonus: int
    hits: int
    examples: list[str]


POWERS = [
    Power("I", 6, 0, 5, ["Giant rat", "Goblin"]),
    Power("II", 6, 1, 10, ["Guard", "Orc", "Thug", "Wolf"]),
    Power("III", 8, 2, 15, ["Ninja", "Security robot", "Soldier"]),
    Power("IV", 8, 3, 20, ["Bear", "Gang boss"]),
    Power("V", 10, 4, 25, ["Ogre", "Super-soldier"]),
    Power("VI", 10, 5, 30, ["Dragon", "Vampire lord"]),
]
QUIRKS = {"Vampire lord": {"main": "ego", "attacks": "Lure +5, Punch +2"}}

TRICKS = "Attacks, Specialisms and penalties"
MINION = Toggle("minion", "Minion", hint="1 HP")
FIELDS = [
    Choice("power", "Power Level", options=[Option(p.name, p.name) for p in POWERS], widget="menu"),
    Choice(
        "main",
        "Main stat",
        options=[Option(stat.id, stat.label) for stat in STATS],
        default="action",
        widget="menu",
    ),
    Number("bonus", "Combat Bonus", low=-99, high=99),
    *STATS,
    HITS,
    MINION,
    Bonuses("attacks", "Attacks", hint="If their bonuses differ: Lure +5, Punch +2", tucked=TRICKS),
    Bonuses("knacks", "Specialisms", hint="Such as: Sneaking +2, Tracking +1", tucked=TRICKS),
    Bonuses("penalties", "Penalties", hint="Such as: In sunlight −2", tucked=TRICKS),
]
OPTIONS = [*(stat.id for stat in STATS), "main", "bonus", HITS.maximum.id, MINION.id]


def row(foe_id: str, label: str, power: Power, name: str = "Monster") -> Foe:
    values = {
        "name": name,
        "power": power.name,
        **dict.fromkeys((stat.id for stat in STATS), power.die),
        "bonus": power.bonus,
        **full("hits", power.hits),
        **QUIRKS.get(name, {}),
    }
    return Foe(foe_id, label, values)


CHART = [
    *(row(f"level_{n}", f"Power {power.name}", power) for n, power in enumerate(POWERS, 1)),
    row("level_6_d12", "Power VI · Action d12", POWERS[-1]._replace(die=12)),
    *(row(id_from(name), name, power, name) for power in POWERS for name in power.examples),
]


def tailor(sheet: Sheet) -> None:
    """A minion has 1 Hit Point, and gets its own back if it is promoted."""
    if sheet["minion"] and sheet.maximum("hits") > 1:
        sheet["_full_hits"] = sheet.maximum("hits")
        sheet.set_maximum("hits", 1)
        sheet["hits"] = min(sheet["hits"], 1)
    elif not sheet["minion"] and sheet["_full_hits"]:
        if sheet.maximum("hits") == 1:  # or else the GM has just given it a number
            sheet.set_maximum("hits", sheet["_full_hits"])
            if sheet["hits"]:
                sheet.refill("hits")
        sheet["_full_hits"] = None


def describe(sheet: Sheet) -> str:
    dice = [f"{stat.label} {stat.show(sheet[stat.id])}" for stat in STATS]
    if not sheet["power"]:
        return " · ".join(dice)
    if len({sheet[stat.id] for stat in STATS}) == 1:
        dice = [f"{sheet['main'].title()} d{sheet[sheet['main']]}"]
    told = [
        f"Power {sheet['power']}{' minion' if sheet['minion'] else ''}",
        f"{', '.join(dice)}, {with_sign(sheet['bonus'])}",
        *(sheet[field] for field in ("attacks", "knacks", "penalties")),
    ]
    return " · ".join(filter(None, told))
