"""Vehicles, in their three forms.

One with Hit Points is a character, one with a bonus is equipment, and the rest are narration. A
hero's sheet can list the last two. The table's garage holds any of them.
"""

from rules.fields import Number, Option, Values, defaults_of, full
from rules.fields.numbers import with_sign
from rules.games.usr.bonuses import Bonus
from rules.games.usr.sheet import HITS, WEIGHTS
from rules.moves import Play
from rules.sheet import Sheet
from rules.small_sheets import HIRELING
from rules.tabletop import Pieces
from rules.turns.combatant import PARTY
from rules.world import BareWorld, World

CREW, FOES = "crew", "foes"
MAX_IN_GARAGE = 30
SERIOUS = 5  # the damage from one hit that wrecks a piece of equipment

BONUS = Number("bonus", "Bonus", low=0, high=99)
ARMOUR = Number("armour", "Armour", low=0, high=99)
PERFORMANCE = [
    Number("speed", "Top speed", hint="A chase bonus, 0 to 3", default=1, low=0, high=99),
    Number("armament", "Armament", hint="A weapon bonus", low=0, high=99),
    Number("handling", "Manoeuvrability", hint="To meet, for a stunt", default=4, low=0, high=99),
]
NUMBERS = [HITS, HITS.maximum, ARMOUR, *PERFORMANCE]  # those of a character
DEFAULTS = defaults_of((BONUS, *NUMBERS)) | {"damaged": False}
GARAGE = Pieces("vehicles", DEFAULTS, moves=())

PRESETS = {
    "Bike": (1, 10),
    "Small car": (2, 15),
    "Large car": (3, 20),
    "Small truck": (4, 25),
    "Large truck": (5, 30),
}
EXAMPLES = {1: "horse, motorcycle", 2: "car, fighter", 3: "truck, tank, starship"}
MODELS: dict[str, Values] = {
    "narration": {"name": "Vehicle"},
    **{name.lower(): {"name": f"{name} vehicle", "bonus": n} for n, name in WEIGHTS.items()},
    **{
        name.lower().replace(" ", "_"): {"name": name, "armour": armour, **full("hits", hp)}
        for name, (armour, hp) in PRESETS.items()
    },
}


def model_option(model_id: str, model: Values) -> Option:
    if "hits" in model:
        return Option(model_id, model["name"], f"armour +{model['armour']}, {model['hits']} HP")
    if "bonus" in model:
        return Option(model_id, f"{model['name']} +{model['bonus']}", EXAMPLES[model["bonus"]])
    return Option(model_id, "Narration", "a name and no rules")


MODEL_OPTIONS = [model_option(*model) for model in MODELS.items()]


def is_character(vehicle: Sheet) -> bool:
    return bool(vehicle.maximum("hits"))


def has_rules(vehicle: Sheet) -> bool:
    return is_character(vehicle) or bool(vehicle["bonus"])


def is_wrecked(vehicle: Sheet) -> bool:
    """Only a character can be stopped dead. Equipment limps on, and gives nothing."""
    return is_character(vehicle) and vehicle["hits"] <= 0


def trouble(vehicle: Sheet) -> str:
    if is_wrecked(vehicle):
        return "wrecked"
    return "seriously damaged" if vehicle["damaged"] else ""


def needs_repair(vehicle: Sheet) -> bool:
    return bool(vehicle["damaged"]) or not vehicle.is_full("hits")


def gives(vehicle: Sheet, number: str) -> Bonus:
    """A character's `speed`, `armament` or `armour`. Equipment has one bonus for them all."""
    amount = vehicle[number if is_character(vehicle) else "bonus"]
    is_useless = is_wrecked(vehicle) or vehicle["damaged"]
    return Bonus(vehicle.ref, vehicle.name, 0 if is_useless else amount)


def owned_by(sheet: Sheet) -> list[Sheet]:
    return GARAGE.on(sheet)


def everywhere(world: World) -> dict[str, Sheet]:
    owned = (vehicle for hero in world.party() for vehicle in owned_by(hero))
    return {vehicle.ref: vehicle for vehicle in (*GARAGE.on(world.shared), *owned)}


def is_foe(play: Play) -> bool:
    if (fight := play.world.fight) and (me := fight.of(play.actor)):
        return me.side != PARTY
    return bool(play.actor["power"] and not play.actor[HIRELING])


def usable(play: Play) -> list[Sheet]:
    owners = (play.actor.ref, FOES if is_foe(play) else CREW)
    shared = [vehicle for vehicle in GARAGE.on(play.world.shared) if vehicle["owner"] in owners]
    return [*owned_by(play.actor), *shared]


def as_specialisms(play: Play) -> list[Bonus]:
    equipment = [gives(vehicle, "bonus") for vehicle in usable(play) if not is_character(vehicle)]
    return [bonus for bonus in equipment if bonus.amount]


def guns(vehicles: list[Sheet]) -> list[Bonus]:
    return [bonus for vehicle in vehicles if (bonus := gives(vehicle, "armament")).amount]


def driven_by(sheet: Sheet, world: BareWorld) -> Sheet | None:
    """The vehicle with a sheet of its own whose wheel this one is at."""
    running = (v for v in GARAGE.on(world.shared) if is_character(v) and not is_wrecked(v))
    return next((vehicle for vehicle in running if vehicle["driver"] == sheet.ref), None)


def seat(sheet: Sheet, vehicle: Sheet | None, world: BareWorld) -> None:
    for each in GARAGE.on(world.shared):
        if vehicle and each.ref == vehicle.ref:
            each["driver"] = sheet.ref
        elif each["driver"] == sheet.ref:
            each["driver"] = None


def hurt(vehicle: Sheet, damage: int) -> str:
    """Deal it the damage, and say what came of that."""
    if is_character(vehicle):
        vehicle.step("hits", -damage)
        told = f"{vehicle.name} takes {damage}"
        return f"{told}, and is wrecked" if is_wrecked(vehicle) else told
    if damage < SERIOUS:
        return f"{vehicle.name} is only dented"
    vehicle["damaged"] = True
    return f"{vehicle.name} is seriously damaged"


def describe(vehicle: Sheet) -> str:
    if is_character(vehicle):
        added = [f"{n} {with_sign(vehicle[n])}" for n in ("speed", "armament", "armour")]
        return " · ".join([*added, f"manoeuvrability {vehicle['handling']}"])
    return f"equipment {with_sign(vehicle['bonus'])}" if vehicle["bonus"] else ""
