"""Starting a chase: who is after whom, in what, and where."""

from collections.abc import Sequence
from dataclasses import replace

from rules.combat import targets
from rules.errors import Refusal
from rules.fields import Choice, Field, Number, Option, Several, Text
from rules.game import NAME
from rules.games.usr import foes, garage, settings, vehicles
from rules.games.usr.chase import CHASES, FLEE, HEROES, PURSUE, RACE, RIDERS, RIVALS, Chase
from rules.games.usr.track import Track
from rules.moves import Move, Play
from rules.reports import Report
from rules.turns.combatant import Foe, lettered

KINDS = [Option(PURSUE, "Heroes pursue"), Option(FLEE, "Heroes flee"), Option(RACE, "A race")]
ON_FOOT = Option("foot", "On foot")
TERRAIN = Number(
    "terrain", "Terrain", hint="Open space 2, crowded street 7, lava 10", default=4, low=0, high=99
)
MARKS = Number("marks", "Marks", default=Track().marks, low=Track().target, high=30)
MAX_RIDERS = 12
MAX_NAME_LENGTH = NAME.longest - 2  # which leaves room for a letter
MORE = "More"


def menu(field_id: str, label: str, options: Sequence[Option], default: str = "") -> Choice:
    choice = Choice.at_first(field_id, label, options, widget="menu")
    return replace(choice, default=default) if default else choice


def foes_at_hand(play: Play) -> dict[str, Foe]:
    return {foe.id: foe for foe in (*foes.CHART, *play.world.kept_foes())}


def inputs(play: Play) -> list[Field]:
    heroes = targets.options(play.world.party())
    running = [v for v in vehicles.everywhere(play.world).values() if not vehicles.is_wrecked(v)]
    ours = targets.options([vehicle for vehicle in running if vehicle["owner"] != vehicles.FOES])
    theirs = [ON_FOOT, *targets.options(running), *vehicles.MODEL_OPTIONS]
    at_hand = [
        Option(f.id, f.label, f"d{f.values.get('action', 6)}") for f in foes_at_hand(play).values()
    ]
    ideas = settings.suggestions(play)["foe.name"]
    return [
        Choice("kind", "Kind", options=KINDS, default=PURSUE),
        menu("driver", "Heroes' driver", heroes),
        menu("vehicle", "Heroes' vehicle", [*ours, ON_FOOT]),
        menu("rival", "Rivals", [*at_hand, *heroes], default="thug"),
        menu("rival_vehicle", "Rivals' vehicle", theirs, default="medium" if ours else ""),
        Number("count", "How many rivals", default=1, low=1, high=MAX_RIDERS),
        TERRAIN,
        Several("aboard", "Who is aboard", options=heroes, default=[hero.id for hero in heroes]),
        Text("name", "Rivals' name", longest=MAX_NAME_LENGTH, suggestions=ideas, tucked=MORE),
        replace(MARKS, tucked=MORE),
        replace(foes.MINION, label="Minions", tucked=MORE),
    ]


def rivals(play: Play) -> list[str]:
    """Their refs, the driver's first."""
    choices = play.choices
    shared = play.world.shared
    if not (foe := foes_at_hand(play).get(choices["rival"])):
        if choices["rival"] == choices["driver"]:
            raise Refusal("One hero can't drive for both sides.", "rival")
        return [choices["rival"]]
    name = choices["name"] or foe.values["name"][:MAX_NAME_LENGTH]
    minions = {"minion": True} if choices["minion"] else {}
    for each in lettered(name, choices["count"], taken=[]):
        shared.add(RIDERS.path, **foe.values | {"name": each} | minions)
    for rider in RIDERS.on(shared):
        foes.tailor(rider)
    return [rider.ref for rider in RIDERS.on(shared)]


def rivals_vehicle(play: Play, driver: str) -> str:
    chosen: str = play.choices["rival_vehicle"]
    if chosen in vehicles.MODELS:
        vehicle = garage.park(play.actor, chosen, {"owner": vehicles.FOES, "borrowed": True})
        if not vehicles.is_character(vehicle):  # those have better names than “Light vehicle”
            vehicle["name"] = f"{play.world.sheet(driver).name}'s ride"[: NAME.longest]
        return vehicle.ref
    if chosen == play.choices["vehicle"] != ON_FOOT.id:
        raise Refusal("The heroes are in that one.", "rival_vehicle")
    return chosen


def start(play: Play) -> Report:
    chase = Chase(play.world)
    choices = play.choices
    track = Track()
    chase.clear()  # of what was done in one whose start was undone
    play.world.shared[CHASES] = (play.world.shared[CHASES] or 0) + 1
    chase.record.update({key: choices[key] for key in ("kind", "terrain", "marks")})
    chase.record.update({"state": "on", "round": 1})
    theirs = rivals(play)
    ours = [r for r in dict.fromkeys([choices["driver"], *choices["aboard"]]) if r not in theirs]
    crews = ((HEROES, ours, choices["vehicle"]), (RIVALS, theirs, rivals_vehicle(play, theirs[0])))
    for side_id, aboard, vehicle in crews:
        chase.record.part(side_id, {}).update({"aboard": aboard, "vehicle": vehicle})
    marks = (track.pursuer, track.pursuer if choices["kind"] == RACE else track.target)
    for side, mark in zip(chase.sides, marks, strict=True):
        side.record["mark"] = mark
        for rider in side.aboard:
            vehicles.seat(rider, None, play.world)  # whatever else they drove stays behind
        side.hand_wheel(side.aboard[0], play.world)
    pursuer, target = chase.sides
    return {"title": f"{pursuer.name} {'races' if chase.track.is_race else 'chases'} {target.name}"}


START = Move(
    "start_chase",
    "Start a chase",
    start,
    inputs=inputs,
    offered=lambda play: (
        not Chase(play.world).is_on and not play.world.fight and bool(play.world.party())
    ),
    folded=True,
    panel="tools",
)
