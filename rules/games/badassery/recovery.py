"""Healing, resting, running away, and what 0 HITS means."""

from rules.combat import healing, targets
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.fields import Choice, Field, Toggle, Values
from rules.games.badassery import checks
from rules.moves import Button, Move, Play
from rules.reports import Report, outcome
from rules.sheet import Sheet


def is_dead(sheet: Sheet) -> bool:
    return sheet["hits"] <= 0 and not sheet["knocked_out"]


def down_as(sheet: Sheet) -> str:
    return "dead" if is_dead(sheet) else "knocked out"


def patients(play: Play) -> list[Sheet]:
    return [sheet for sheet in targets.friends(play) if not is_dead(sheet)]


def heal_inputs(play: Play) -> list[Field]:
    living = patients(play)
    default = next((sheet for sheet in living if not sheet.is_full("hits")), play.actor).ref
    patient = Choice("patient", "Patient", options=targets.options(living), default=default)
    return [patient, *checks.inputs(play.actor), Toggle("spell", "Healing spell", hint="×2")]


def check_energy(healer: Sheet, choices: Values) -> None:
    if choices["spell"] and healer["energy"] < 1 + choices["boost"]:
        raise Refusal(f"{healer.name} needs a point of ENERGY in hand to try the spell.", "spell")


def treat(healer: Sheet, choices: Values, dice: Dice) -> tuple[checks.Check, int]:
    """The check, and the HITS that it restores."""
    check_energy(healer, choices)
    check = checks.make_check(healer, choices, dice)
    if not check.success:
        return check, 0
    healer["energy"] -= int(choices["spell"])
    return check, (2 + check.margin) * (2 if choices["spell"] else 1)


def heal(play: Play) -> Report:
    patient = play.world.sheet(play.choices["patient"])
    check, healed = treat(play.actor, play.choices, play.dice)
    if healed and not patient.is_full("hits"):
        patient["knocked_out"] = False
    result = healing.restore(patient, "hits", healed) if healed else outcome("No good", good=False)
    how = "casts a healing spell on" if play.choices["spell"] else "gives first aid to"
    lines = [check.line(play.actor), result]
    return {"title": f"{play.actor.name} {how} {patient.name}", "lines": lines}


def heal_button(play: Play) -> Button:
    check_energy(play.actor, play.choices)
    patient = play.world.sheet(play.choices["patient"])
    return Button(f"Heal {patient.name}", checks.odds(play))


def flee(play: Play) -> Report:
    check = checks.make_check(play.actor, play.choices, play.dice)
    fight = play.world.fight
    if check.success and fight and (combatant := fight.of(play.actor)):
        combatant.place["out"] = "fled"
    result = outcome("Gets away" if check.success else "No way out", good=check.success)
    return {"title": f"{play.actor.name} runs for it", "lines": [check.line(play.actor), result]}


def knock_out(play: Play) -> Report:
    play.actor["knocked_out"] = True
    return {"title": f"{play.actor.name} is only knocked out"}


def rest(play: Play) -> Report:
    for sheet in play.world.party():
        if not is_dead(sheet):
            sheet.refill("hits")
            sheet.refill("energy")
            sheet["carried"] = sheet["knocked_out"] = False
    return {"title": "The party rests, and gets all its HITS and ENERGY back"}


def catch_breath(sheet: Sheet) -> None:
    sheet.step("energy", 1)
    sheet["carried"] = False


HEAL = Move(
    "heal",
    "Heal",
    heal,
    inputs=heal_inputs,
    button=heal_button,
    offered=lambda play: play.actor["hits"] > 0,
    remembers=checks.STANDING,
    folded=True,
)
FLEE = Move(
    "flee",
    "Flee",
    flee,
    inputs=lambda play: checks.inputs(play.actor),
    button=lambda play: Button("Run", checks.odds(play)),
    offered=lambda play: play.actor["hits"] > 0 and play.world.fight is not None,
    folded=True,
)
KNOCK_OUT = Move(
    "knock_out",
    "Only knocked out",
    knock_out,
    offered=lambda play: is_dead(play.actor),
    for_gm=True,
)
REST = Move("rest", "Rest", rest, for_gm=True, offered=targets.is_peace)
