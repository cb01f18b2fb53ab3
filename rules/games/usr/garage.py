"""The GM's side of vehicles: adding, changing and removing them."""

from dataclasses import replace

from rules.combat import targets
from rules.errors import Refusal
from rules.fields import Choice, Field, Option, Text, Values
from rules.game import NAME
from rules.games.usr import vehicles
from rules.games.usr.editing import edit_move
from rules.games.usr.sheet import DAMAGED
from rules.games.usr.vehicles import CREW, FOES, GARAGE
from rules.moves import Move, Play
from rules.reports import Report
from rules.sheet import Sheet


def owner_input(play: Play) -> Choice:
    heroes = targets.options(play.world.party())
    options = [Option(CREW, "The whole crew"), *heroes, Option(FOES, "The foes")]
    if (owner := play.actor["owner"]) and all(each.id != owner for each in options):
        options.append(Option(owner, "A hero who is not in play"))
    return Choice("owner", "Belongs to", options=options, default=CREW, widget="menu")


def add_inputs(play: Play) -> list[Field]:
    return [
        Text("name", "Vehicle's name", longest=NAME.longest),
        Choice("model", "Kind", options=vehicles.MODEL_OPTIONS, default="medium", widget="menu"),
        owner_input(play),
        *(replace(field, tucked="For one with Hit Points") for field in vehicles.PERFORMANCE),
    ]


def park(shared: Sheet, model: str, values: Values) -> Sheet:
    if len(GARAGE.on(shared)) >= vehicles.MAX_IN_GARAGE:
        raise Refusal(f"The table can hold {vehicles.MAX_IN_GARAGE} vehicles. Remove one first.")
    shared.add(GARAGE.path, **vehicles.MODELS[model] | values)
    return GARAGE.on(shared)[-1]


def add(play: Play) -> Report:
    given = {key: value for key, value in play.choices.items() if key != "model" and value != ""}
    vehicle = park(play.actor, play.choices["model"], given)
    owner = owner_input(play).show(vehicle["owner"])
    return {"title": f"A new vehicle: {vehicle.name}", "outcome": owner}


def own_fields(play: Play) -> list[Field]:
    numbers = vehicles.NUMBERS if vehicles.is_character(play.actor) else [vehicles.BONUS, DAMAGED]
    return [NAME, owner_input(play), *numbers]


def remove(play: Play) -> Report:
    play.actor["removed"] = True
    return {"title": f"{play.actor.name} is gone"}


ADD = Move(
    "add_vehicle", "Add a vehicle", add, inputs=add_inputs, for_gm=True, folded=True, panel="tools"
)
EDIT = edit_move("edit_vehicle", own_fields)
REMOVE = Move("remove_vehicle", "Remove", remove, panel="edit", folded=True)
