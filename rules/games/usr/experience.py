"""What comes between adventures: rest, XP and levels."""

from rules.combat import targets
from rules.errors import Refusal
from rules.fields import Choice, Field, Option, Several, Text
from rules.games.usr import settings
from rules.games.usr.sheet import (
    BEST_SPECIALISM,
    LEVELS_WITH_A_SPECIALISM,
    NEW_SPECIALISM,
    TOP_LEVEL,
)
from rules.moves import Move, Play
from rules.reports import Report

XP_A_LEVEL, HITS_A_LEVEL = 5, 5
AMOUNTS = [Option(str(xp), f"{xp} XP") for xp in (1, 2, 3)]


def rest(play: Play) -> Report:
    for hero in play.world.party():
        hero.refill("hits")
    return {"title": "The heroes rest, and get all their Hit Points back"}


def award_inputs(play: Play) -> list[Field]:
    heroes = targets.options(play.world.party())
    return [
        Choice("xp", "XP", options=AMOUNTS, default="2"),
        Several("to", "Who gets it", options=heroes, default=[hero.id for hero in heroes]),
    ]


def award(play: Play) -> Report:
    heroes = [hero for hero in play.world.party() if hero.ref in play.choices["to"]]
    if not heroes:
        raise Refusal("Pick at least one hero.")
    for hero in heroes:
        hero["xp"] += int(play.choices["xp"])
    told = f"{play.choices['xp']} XP to {', '.join(hero.name for hero in heroes)}"
    return {"title": told, "recap": f"{told}."}


def is_due(play: Play) -> bool:
    return bool(play.actor["level"] < min(TOP_LEVEL, 1 + play.actor["xp"] // XP_A_LEVEL))


def level_inputs(play: Play) -> list[Field]:
    raisable = [
        Option(each["id"], each["name"], f"+{each['bonus']} → +{each['bonus'] + 1}")
        for each in play.actor.items("specialisms")
        if each["bonus"] < BEST_SPECIALISM
    ]
    fields: list[Field] = []
    if raisable:
        fields.append(Choice.at_first("raise", "Specialism", raisable))
    if play.actor["level"] + 1 in LEVELS_WITH_A_SPECIALISM:
        ideas = settings.suggestions(play)["specialisms"]
        fields.append(Text("new", "New Specialism", required=True, suggestions=ideas))
    return fields


def level_up(play: Play) -> Report:
    hero = play.actor
    known = {each["name"].casefold() for each in hero.items("specialisms")}
    if play.choices.get("new", "").casefold() in known - {""}:
        raise Refusal(f"{hero.name} has that Specialism already.", "new")
    gains = [f"+{HITS_A_LEVEL} Hit Points"]
    hero["level"] += 1
    hero.set_maximum("hits", hero.maximum("hits") + HITS_A_LEVEL)
    if hero["hits"] > 0:
        hero.step("hits", HITS_A_LEVEL)
    if item := hero.item("specialisms", play.choices.get("raise", "")):
        hero[f"specialisms.{item['id']}.bonus"] += 1
        gains.append(f"{item['name']} +{item['bonus'] + 1}")
    if name := play.choices.get("new"):
        hero.add("specialisms", name=name, bonus=NEW_SPECIALISM)
        gains.append(f"{name} +{NEW_SPECIALISM}")
    told = f"{hero.name} reaches level {hero['level']}"
    return {
        "title": told,
        "lines": [{"text": ", ".join(gains)}],
        "recap": f"{told}.",
        "fanfare": True,
    }


REST = Move("rest", "Rest", rest, for_gm=True, offered=targets.is_peace)
AWARD = Move(
    "award",
    "Award XP",
    award,
    inputs=award_inputs,
    offered=lambda play: bool(play.world.party()) and not play.world.fight,
    for_gm=True,
)
LEVEL_UP = Move(
    "level_up",
    "Go up a level",
    level_up,
    hint=f"A new level is due: +{HITS_A_LEVEL} Hit Points, and +1 to a Specialism.",
    inputs=level_inputs,
    offered=is_due,
)
