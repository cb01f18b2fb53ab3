from collections.abc import Sequence

from rules.combat.rules import id_from
from rules.fields import Choice, Counter, Items, Number, Option, Text, Toggle, Values, full
from rules.sheet import Sheet
from rules.turns.combatant import Foe

GRRR = Number("grrr", "GRRR")
HELPS = Choice("stat", "Helps with", options=[Option(GRRR.id, GRRR.label)], default=GRRR.id)
SPECIALS = ["Savage lunge", "Foul breath", "Earth-shaker"]

FIELDS = [
    GRRR,
    Counter("hits", "HP"),
    Counter("energy", "ENERGY"),
    Text("specials", "Specials", hint="Their names, with commas between", longest=200),
    Number("worth", "XP for beating it", low=0),
    Toggle("carried", "Carried +1"),
    Items("talents", "Talents", singular="talent", columns=[Text("name", "Talent"), HELPS]),
    Items("gear", "Gear", singular="item", columns=[Text("name", "Item")]),
]

TALENT = {"talents.1.name": "Brutality", "talents.1.stat": GRRR.id}
ITEM = {"gear.1.name": "Wicked weapon"}


def row(
    label: str, grrr: int, hp: int, energy: int, specials: int, xp: int, also: Values | None = None
) -> Foe:
    values = {
        "name": "Monster" if label.startswith("Level") else label,
        "level": label,
        "grrr": grrr,
        **full("hits", hp),
        **full("energy", energy),
        "specials": ", ".join(SPECIALS[:specials]),
        "worth": xp,
        **(also or {}),
    }
    return Foe(id_from(label), label, values)


CHART = [
    row("Level 1", 4, 10, 2, 0, xp=2),
    row("Level 2", 5, 12, 3, 0, xp=5),
    row("Level 3", 5, 12, 3, 1, xp=10),
    row("Level 4", 6, 14, 4, 1, xp=15),
    row("Level 5", 7, 15, 6, 2, xp=20),
    row("Mini-boss", 7, 21, 14, 2, xp=25, also=TALENT),
    row("Boss", 8, 32, 16, 3, xp=35, also=TALENT | ITEM),
]


def describe(sheet: Sheet) -> str:
    if sheet[GRRR.id]:
        return f"{sheet['level']} · GRRR {sheet[GRRR.id]}"
    return f"STRONG {sheet['strong']} · BAD {sheet['bad']} · CRAP {sheet['crap']}"


def reward(party: Sequence[Sheet], foes: Sequence[Sheet]) -> str:
    xp = max((foe["worth"] for foe in foes), default=0)
    for sheet in party:
        sheet["xp"] += xp
    return f"Each earns {xp} XP" if xp and party else ""
