from itertools import permutations

from rules.errors import Refusal
from rules.fields import Choice, Field, Option, Text, Toggle, Values
from rules.games.usr import settings
from rules.games.usr.sheet import (
    GEAR_POINTS,
    HEROIC,
    NEW_SPECIALISM,
    SPECIALISMS,
    STATS,
    SUPERHEROIC,
    WEIGHTS,
    narrative_points,
)
from rules.making import Making, Step
from rules.moves import Button, Move, Play
from rules.reports import Report, line

SUPERHEROES = Toggle("superheroes", "Superheroes", hint="New heroes get a d8, a d10 and a d12.")
CLASSIC = Toggle(
    "classic_hits",
    "Classic Hit Points",
    hint="New heroes roll their Action and Wits dice for them.",
)

SLOTS = [f"specialism_{n}" for n in range(1, SPECIALISMS + 1)]
# Each with its label, its kind and the bonus that it starts at.
GEAR = {
    "weapon": ("Weapon", "weapon", 2),
    "armour": ("Armour", "armour", 1),
    "second": ("Second weapon", "weapon", 0),
    "third": ("Third weapon", "weapon", 0),
}
COSTS = [Option("0", "None"), *(Option(str(n), name, f"+{n}") for n, name in WEIGHTS.items())]


def arrangements(play: Play) -> list[Option]:
    is_super = play.world.house_rules.get(SUPERHEROES.id) or settings.has_superheroes(play)
    return [
        Option(
            "-".join(map(str, dice)),
            " · ".join(f"{stat.label} d{die}" for stat, die in zip(STATS, dice, strict=True)),
        )
        for dice in permutations(SUPERHEROIC if is_super else HEROIC)
    ]


def dice_inputs(play: Play) -> list[Field]:
    options = arrangements(play)
    return [Choice.at_first("dice", "Dice", options)]


def dice_button(play: Play) -> Button:
    action, wits, _ = map(int, play.choices["dice"].split("-"))
    if play.world.house_rules.get(CLASSIC.id):
        return Button("Next", remark=f"and roll d{action} + d{wits} for Hit Points")
    return Button("Next", remark=f"with {action + wits} Hit Points")


def assign(play: Play) -> Report | None:
    hero = play.actor
    for stat, sides in zip(STATS, play.choices["dice"].split("-"), strict=True):
        hero[stat.id] = int(sides)
    if not play.world.house_rules.get(CLASSIC.id):
        hero.fill("hits", hero["action"] + hero["wits"])
        return None
    faces = {stat: play.dice.roll(1, hero[stat]) for stat in ("action", "wits")}
    hero.fill("hits", sum(map(sum, faces.values())))
    lines = [line(hero[stat], rolled, stat.title()) for stat, rolled in faces.items()]
    return {"title": hero.name, "lines": lines, "outcome": f"{hero['hits']} Hit Points"}


def specialism_inputs(play: Play) -> list[Field]:
    ideas = settings.suggestions(play)["specialisms"]
    return [Text(slot, slot.replace("_", " ").title(), suggestions=ideas) for slot in SLOTS]


def write_specialisms(play: Play) -> None:
    named: dict[str, str] = {}
    for name in filter(None, (play.choices[slot] for slot in SLOTS)):
        named.setdefault(name.casefold(), name)
    for name in named.values():
        play.actor.add("specialisms", name=name, bonus=NEW_SPECIALISM)


def random_specialisms(play: Play) -> Values:
    ideas = settings.suggestions(play)["specialisms"]
    picked: Values = {}
    for slot in SLOTS:
        picked[slot] = play.pick([idea for idea in ideas if idea not in picked.values()])
    return picked


def gear_inputs(play: Play) -> list[Field]:
    ideas = settings.suggestions(play)
    fields: list[Field] = []
    for slot, (label, kind, bonus) in GEAR.items():
        fold = "" if bonus else "More weapons"
        fields += [
            Text(slot, label, suggestions=ideas[kind], tucked=fold),
            Choice(
                f"{slot}_bonus", f"{label}'s weight", options=COSTS, default=str(bonus), tucked=fold
            ),
        ]
    return fields


def spent(play: Play) -> int:
    if (cost := sum(int(play.choices[f"{slot}_bonus"]) for slot in GEAR)) > GEAR_POINTS:
        raise Refusal(f"That costs {cost} gear points, and you have {GEAR_POINTS}.")
    return cost


def gear_button(play: Play) -> Button:
    cost = spent(play)
    told = f"{cost} of {GEAR_POINTS} spent, so {narrative_points(cost)} Narrative Points"
    return Button("Finish", remark=told)


def buy_gear(play: Play) -> Report:
    play.actor.fill("narrative", narrative_points(spent(play)))
    for slot, (_, kind, _) in GEAR.items():
        name = play.choices[slot]
        bonus = int(play.choices[f"{slot}_bonus"])
        if name or bonus:
            play.actor.add("gear", name=name or f"{WEIGHTS[bonus]} {kind}", kind=kind, bonus=bonus)
    return {"title": f"{play.actor.name} is ready"}


def random_gear(play: Play) -> Values:
    weapon = play.pick(list(WEIGHTS))
    bonuses = {"weapon": weapon, "armour": play.pick(range(GEAR_POINTS - weapon + 1))}
    picked = {f"{kind}_bonus": str(bonus) for kind, bonus in bonuses.items()}
    for kind, bonus in bonuses.items():
        picked[kind] = play.pick(settings.ideas_for(play)).gear(kind)[bonus - 1] if bonus else ""
    return picked


MAKING = Making(
    [
        Step(
            "Assign your dice",
            Move(
                "assign",
                "Next",
                assign,
                hint=" ".join(f"{stat.label} is for {stat.hint}." for stat in STATS),
                inputs=dice_inputs,
                button=dice_button,
            ),
            by_chance=lambda play: {"dice": play.pick(arrangements(play)).id},
        ),
        Step(
            "Specialisms",
            Move(
                "specialisms",
                "Next",
                write_specialisms,
                hint="Up to three things that you are good at. One adds +2 when it applies.",
                inputs=specialism_inputs,
            ),
            by_chance=random_specialisms,
        ),
        Step(
            "Gear",
            Move(
                "gear",
                "Finish",
                buy_gear,
                hint="You have four points, and each item costs its bonus. "
                "Any that you keep become Narrative Points.",
                inputs=gear_inputs,
                button=gear_button,
            ),
            by_chance=random_gear,
        ),
    ]
)
