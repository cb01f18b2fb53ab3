"""What the table's panel shows: the chase, the vehicles and the settings."""

from rules.fields import Values
from rules.games.usr import driving, foes, garage, settings, vehicles
from rules.games.usr.chase import Chase, Side
from rules.games.usr.track import CAUGHT, PURSUER_WINS, STUCK, TARGET_WINS, TIED
from rules.moves import Play
from rules.sheet import Sheet

# The drawing, in its own units: as many marks to a row as a phone can show.
ACROSS, STEP, ROW = 11, 30, 92


def show(play: Play) -> Values:
    chase = Chase(play.world)
    return {
        "chase": chase_shown(play, chase) if chase.is_on else None,
        "vehicles": [vehicle_shown(play, each) for each in vehicles.GARAGE.on(play.actor)],
        "settings": settings.in_play(play.actor),
        "own_settings": play.actor["own_settings"],
    }


def spot(mark: int) -> Values:
    row, column = divmod(mark - 1, ACROSS)
    return {"mark": mark, "x": STEP * column + STEP // 2, "y": ROW * row + ROW // 2}


def chase_shown(play: Play, chase: Chase) -> Values:
    spots = [spot(mark) for mark in range(1, chase.track.marks + 2)]
    rows = [spots[start : start + ACROSS] for start in range(0, len(spots), ACROSS)]
    odds = driving.prospects(chase)
    return {
        **{key: chase.record[key] for key in ("round", "terrain")},
        "is_race": chase.track.is_race,
        "verdict": chase.verdict,
        "is_stuck": STUCK in odds,
        "odds": [(text, odds.get(result, 0)) for result, text in endings_told(chase).items()],
        "spots": spots,
        "roads": [(row[0], row[-1]) for row in rows],
        "size": (STEP * ACROSS, ROW * len(rows)),
        "sides": [side_shown(play, chase, side) for side in chase.sides],
    }


def endings_told(chase: Chase) -> dict[str, str]:
    if not chase.track.is_race:
        return {CAUGHT: "chance of a catch"}
    pursuer, target = chase.sides
    return {PURSUER_WINS: f"{pursuer.name} wins", TARGET_WINS: f"{target.name} wins", TIED: "a tie"}


def doing(chase: Chase, side: Side, sheet: Sheet) -> str:
    if sheet["hits"] <= 0:
        return "down"
    if side.is_driver(sheet):
        return "driving" if side.vehicle else "running"
    if chase.may_act(sheet):
        return "yet to act"
    return "has acted" if chase.is_running else ""


def side_shown(play: Play, chase: Chase, side: Side) -> Values:
    return {
        "id": side.id,
        "name": side.name,
        "initial": side.name.removeprefix("The ")[:1].upper(),
        "at": spot(side.record["mark"]),
        "halt": side.halt,
        "support": side.record["support"],
        "chance": driving.chance_to_move(chase, side),
        "vehicle": side.vehicle and vehicle_shown(play, side.vehicle),
        "aboard": [person_shown(chase, side, each) for each in side.aboard],
    }


def person_shown(chase: Chase, side: Side, sheet: Sheet) -> Values:
    return {
        "ref": sheet.ref,
        "name": sheet.name,
        "doing": doing(chase, side, sheet),
        "about": foes.describe(sheet) if sheet["power"] else "",
        "is_hurt": 0 < sheet["hits"] < sheet.maximum("hits"),
        "hits": (sheet["hits"], sheet.maximum("hits")),
    }


def vehicle_shown(play: Play, vehicle: Sheet) -> Values:
    heroes = {hero.ref: hero.name for hero in play.world.party()}
    owners = {option.id: option.label for option in garage.owner_input(play).options}
    return {
        "ref": vehicle.ref,
        "name": vehicle.name,
        "owner": owners.get(vehicle["owner"], ""),
        "driver": heroes.get(vehicle["driver"], ""),
        "about": vehicles.describe(vehicle),
        "trouble": vehicles.trouble(vehicle),
        "hits": (vehicle["hits"], vehicle.maximum("hits"))
        if vehicles.is_character(vehicle)
        else None,
    }
