from dataclasses import dataclass

from rules.fields import Choice, Counter, Items, Number, Option, Text
from rules.sheet import Sheet

RATINGS = ["Lousy", "Okay", "Superb", "Stupendous", "Unbelievable"]
SPECIES = ["Human", "Dwarf", "Elf"]
JOBS = ["Fighter", "Thief", "Black Wizard", "White Wizard", "Lawyer"]
LAWYERS = "Lawyers are human."


def rating(stat: int) -> str:
    return RATINGS[min((stat - 1) // 2, len(RATINGS) - 1)] if stat > 0 else ""


@dataclass(frozen=True, kw_only=True)
class Stat(Number):
    low: int = 0
    high: int = 99

    def note(self, value: int) -> str:
        return rating(value)


STATS = [
    Stat("brawn", "Brawn", hint="strength, melee"),
    Stat("guts", "Guts", hint="toughness, HP"),
    Stat("poise", "Poise", hint="agility, shooting"),
    Stat("cool", "Cool", hint="charm, leading"),
    Stat("smarts", "Smarts", hint="wits, learning"),
    Stat("soul", "Soul", hint="will, wisdom"),
]
LEVEL = Number("level", "Level", default=1, low=1, high=99)
HP = Counter("hp", "HP")
CASTING = Choice(
    "casting",
    "Casts with",
    options=[Option("none", "No magic"), Option("smarts", "Smarts"), Option("soul", "Soul")],
    default="none",
    is_headed=True,
)
SPELLS = Items(
    "spells",
    "Spells",
    singular="spell",
    columns=[
        Text("name", "Spell", required=True),
        Number("cost", "MP", default=1, low=0),
        Text("effect", "Effect", longest=200),
    ],
)
USES = [
    Option("ticked", "When ticked"),
    Option("all", "Every roll"),
    *(Option(stat.id, f"{stat.label} rolls") for stat in STATS),
    *(Option(use.lower(), use) for use in ("Melee", "Ranged", "Defence", "Initiative")),
]
MODIFIERS = Items(
    "modifiers",
    "Modifiers",
    singular="modifier",
    is_carried=True,
    columns=[
        Text("name", "Modifier", required=True),
        Number("dice", "Dice", low=-99, high=99),
        Number("flat", "Flat", low=-999, high=999),
        Choice("use", "Counts", options=USES, default="ticked"),
    ],
)

FIELDS = [
    *STATS,
    LEVEL,
    HP,
    Counter("mp", "MP"),
    Text("species", "Species"),
    Text("job", "Job"),
    CASTING,
    MODIFIERS,
    SPELLS,
]


def has_job(sheet: Sheet, job: str) -> bool:
    return str(sheet["job"]).casefold() == job.casefold()


def is_barred(sheet: Sheet) -> bool:
    """Whether their job is closed to their species."""
    return has_job(sheet, "Lawyer") and sheet["species"].casefold() != "human"


def maxima(sheet: Sheet) -> dict[str, int]:
    casting = 0 if sheet["casting"] == "none" else sheet[sheet["casting"]]
    return {"hp": 10 + sheet["guts"] * sheet["level"], "mp": casting * sheet["level"]}


def remarks(sheet: Sheet) -> list[str]:
    found = [f"{stat.label} is 0; a stat starts at 1." for stat in STATS if not sheet[stat.id]]
    found += [
        f"Maximum {pool.upper()} works out at {most} for these stats and this level."
        for pool, most in maxima(sheet).items()
        if sheet.maximum(pool) != most
    ]
    return [*found, LAWYERS] if is_barred(sheet) else found
