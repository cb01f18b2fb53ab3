from rules.fields import Choice, Counter, Items, Number, Option, Text, Toggle
from rules.sheet import Sheet

STATS = [
    Number("strong", "STRONG", hint="running, lifting, breaking"),
    Number("bad", "BAD", hint="crime and insults"),
    Number("crap", "CRAP", hint="everything else"),
]
STAT_OPTIONS = [Option(stat.id, stat.label) for stat in STATS]
LOWEST_STAT, HIGHEST_STAT, FEWEST_HITS = 3, 9, 5

FIELDS = [
    *STATS,
    Counter("hits", "HITS"),
    Counter("energy", "ENERGY"),
    Number("xp", "XP", low=0),
    Toggle("carried", "Carried +1"),
    Toggle("knocked_out", "Knocked out"),
    Toggle("won", "Has won"),
    Items(
        "talents",
        "Talents",
        singular="talent",
        columns=[
            Text("name", "Talent", required=True),
            Choice("stat", "Stat", options=STAT_OPTIONS, default="strong"),
        ],
    ),
    Text("weakness", "Weakness"),
    Items(
        "gear",
        "Gear",
        singular="item",
        is_carried=True,
        columns=[Text("name", "Item", required=True)],
    ),
]


def remarks(sheet: Sheet) -> list[str]:
    found = [
        f"{stat.label} is {sheet[stat.id]}; by the rules a stat is {LOWEST_STAT} to {HIGHEST_STAT}."
        for stat in STATS
        if not LOWEST_STAT <= sheet[stat.id] <= HIGHEST_STAT
    ]
    talents = sheet.items("talents")
    if len(talents) != 2 or talents[0]["stat"] == talents[1]["stat"]:
        found.append("The rules give two talents, each under a different stat.")
    if not sheet["weakness"]:
        found.append("Still to do: pick a weakness from the other characters' talents.")
    if sheet.maximum("hits") < FEWEST_HITS:
        found.append(f"The rules give at least {FEWEST_HITS} HITS.")
    # Experience raises a stat and a pool together, so the gap between them stays one die.
    stats = sum(sheet[stat.id] for stat in STATS)
    if not 1 <= sheet.maximum("hits") + sheet.maximum("energy") - stats <= 6:
        found.append(f"By the rules, HITS and ENERGY add up to {stats + 1} to {stats + 6}.")
    return found
