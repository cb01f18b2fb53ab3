"""What anyone can do with a vehicle outside a chase: stunts, driving and repairs."""

from collections.abc import Callable
from dataclasses import replace

from rules.combat import targets
from rules.fields import Choice, Field
from rules.games.usr import checks, narrative, rolls, vehicles
from rules.games.usr.chase import Chase
from rules.games.usr.rolls import Roll
from rules.moves import Button, Move, Play
from rules.reports import Report, line, outcome
from rules.sheet import Sheet

REPAIR_DIFFICULTY = 7
Found = Callable[[Play], list[Sheet]]


def is_busy(play: Play) -> bool:
    """In a chase, these things are done by its own rules."""
    return bool(Chase(play.world).side_of(play.actor) or play.actor["hits"] <= 0)


def at_leisure(play: Play) -> list[Sheet]:
    return [] if is_busy(play) else vehicles.usable(play)


def vehicle_input(found: list[Sheet]) -> Choice:
    return Choice.at_first("vehicle", "Vehicle", targets.options(found))


def picked(play: Play, found: Found) -> Sheet:
    return next(vehicle for vehicle in found(play) if vehicle.ref == play.choices["vehicle"])


def roll_inputs(play: Play, found: Found) -> list[Field]:
    return [vehicle_input(found(play)), *rolls.inputs(play.actor), *narrative.sure_input(play)]


def repair_move(move_id: str, at_hand: Found) -> Move:
    def broken(play: Play) -> list[Sheet]:
        return list(filter(vehicles.needs_repair, at_hand(play)))

    def roll(play: Play) -> Roll:
        return rolls.ready(play.actor, play.choices, "wits")

    return Move(
        move_id,
        "Repair",
        lambda play: repair(play, roll(play), picked(play, broken)),
        inputs=lambda play: roll_inputs(play, broken),
        button=lambda play: checks.attempt_button(play, "Repair", roll(play), REPAIR_DIFFICULTY),
        offered=lambda play: bool(broken(play)),
        folded=True,
        panel="garage",
    )


def repair(play: Play, roll: Roll, vehicle: Sheet) -> Report:
    works, told = checks.attempt(play, roll, REPAIR_DIFFICULTY)
    if not works:
        result = [outcome("No good", good=False)]
    elif vehicles.is_character(vehicle):
        faces = play.dice.roll(1, 6)
        mended = vehicle.step("hits", faces[0])
        result = [{**line(6, faces, f"{vehicle.name} gets {mended} back"), "good": True}]
    else:
        result = [outcome(f"{vehicle.name} works again", good=True)]
    if works:
        vehicle["damaged"] = False
    return {"title": f"{play.actor.name} works on {vehicle.name}", "lines": [told, *result]}


def drivable(play: Play) -> list[Sheet]:
    return [v for v in at_leisure(play) if vehicles.is_character(v) and not vehicles.is_wrecked(v)]


def stunt(play: Play) -> Report:
    vehicle = picked(play, drivable)
    roll = rolls.ready(play.actor, play.choices)
    title = f"{play.actor.name} tries a stunt in {vehicle.name}"
    return checks.verdict(title, *checks.attempt(play, roll, vehicle["handling"]))


def stunt_button(play: Play) -> Button:
    roll = rolls.ready(play.actor, play.choices)
    return checks.attempt_button(play, "Try it", roll, picked(play, drivable)["handling"])


def take_wheel(play: Play) -> Report:
    vehicles.seat(play.actor, vehicle := picked(play, drivable), play.world)
    return {"title": f"{play.actor.name} takes the wheel of {vehicle.name}"}


def get_out(play: Play) -> Report:
    vehicles.seat(play.actor, None, play.world)
    return {"title": f"{play.actor.name} gets out"}


def is_driving(play: Play) -> bool:
    return vehicles.driven_by(play.actor, play.world) is not None


STUNT = Move(
    "stunt",
    "Stunt",
    stunt,
    inputs=lambda play: roll_inputs(play, drivable),
    button=stunt_button,
    offered=lambda play: bool(drivable(play)),
)
TAKE_WHEEL = Move(
    "take_wheel",
    "Take the wheel",
    take_wheel,
    hint="Its armour adds to your defence, and foes can aim at it.",
    inputs=lambda play: [vehicle_input(drivable(play))],
    offered=lambda play: bool(drivable(play)) and not is_driving(play),
)
GET_OUT = Move(
    "get_out", "Get out", get_out, offered=lambda play: is_driving(play) and not is_busy(play)
)
MOVES = [
    replace(move, folded=True, for_npcs=True, panel="garage")
    for move in (STUNT, TAKE_WHEEL, GET_OUT, repair_move("repair", at_leisure))
]
