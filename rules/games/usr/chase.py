"""The chase that is on the table, as it is kept on the shared sheet."""

from dataclasses import dataclass
from functools import cached_property

from rules.fields import defaults_of, with_maxima
from rules.game import NAME
from rules.games.usr import foes, vehicles
from rules.games.usr.track import CAUGHT, ESCAPED, PURSUER_WINS, RUNNING, TARGET_WINS, TIED, Track
from rules.moves import Play
from rules.sheet import Sheet
from rules.tabletop import Pieces
from rules.world import World

HEROES, RIVALS = "heroes", "rivals"
PURSUE, FLEE, RACE = "pursue", "flee", "race"  # what the heroes do
CHASES = "chases"  # how many have begun
RIDERS = Pieces(
    "chase.riders", defaults_of(with_maxima([NAME, *foes.FIELDS])), moves=(), are_foes=True
)


@dataclass(frozen=True)
class Side:
    id: str
    record: Sheet  # `mark`, `support`, and the refs of its `driver`, `vehicle` and all `aboard`
    aboard: list[Sheet]
    vehicle: Sheet | None

    @property
    def driver(self) -> Sheet | None:
        """If they have left the table, the next in line takes over."""
        named = (sheet for sheet in self.aboard if sheet.ref == self.record["driver"])
        return next(named, next(iter(self.aboard), None))

    @property
    def name(self) -> str:
        named = self.vehicle or self.driver
        return named.name if named else "Nobody"

    @property
    def able(self) -> list[Sheet]:
        return [sheet for sheet in self.aboard if sheet["hits"] > 0]

    @property
    def halt(self) -> str:
        """Why it can't move, if it can't."""
        if self.vehicle and vehicles.is_wrecked(self.vehicle):
            return f"{self.vehicle.name} is wrecked"
        if not self.driver:
            return "Nobody is left"
        return f"{self.driver.name} is down" if self.driver["hits"] <= 0 else ""

    def is_driver(self, sheet: Sheet) -> bool:
        return self.driver is not None and self.driver.ref == sheet.ref

    def hand_wheel(self, sheet: Sheet, world: World) -> None:
        self.record["driver"] = sheet.ref
        vehicles.seat(sheet, self.vehicle, world)


class Chase:
    def __init__(self, world: World) -> None:
        self.world = world
        self.record = world.shared.part("chase", {})
        self.so_far = self.record.part("so_far", {})  # this round: who has acted, and support

    @property
    def is_on(self) -> bool:
        return bool(self.record["state"])

    @property
    def is_running(self) -> bool:
        return self.is_on and self.track.result == RUNNING

    @cached_property
    def sides(self) -> tuple[Side, Side]:
        """The pursuer, then the target."""
        people = {each.ref: each for each in (*self.world.party(), *RIDERS.on(self.world.shared))}
        garage = vehicles.everywhere(self.world)

        def side(side_id: str) -> Side:
            record = self.record.part(side_id, {"support": 0, "aboard": []})
            aboard = [people[ref] for ref in record["aboard"] if ref in people]
            return Side(side_id, record, aboard, garage.get(record["vehicle"]))

        heroes = side(HEROES)
        rivals = side(RIVALS)
        return (rivals, heroes) if self.record["kind"] == FLEE else (heroes, rivals)

    @property
    def heroes(self) -> Side:
        return next(side for side in self.sides if side.id == HEROES)

    def other(self, side: Side) -> Side:
        return next(each for each in self.sides if each.id != side.id)

    def side_of(self, sheet: Sheet) -> Side | None:
        """The side that this one is on, while the chase is running."""
        sides = self.sides if self.is_running else ()
        return next((side for side in sides if sheet.ref in side.record["aboard"]), None)

    @property
    def track(self) -> Track:
        pursuer, target = (side.record["mark"] for side in self.sides)
        return Track(self.record["marks"], pursuer, target, self.record["kind"] == RACE)

    @property
    def verdict(self) -> str:
        pursuer, target = (side.name for side in self.sides)
        return {
            CAUGHT: f"{pursuer} catches {target}",
            ESCAPED: f"{target} gets away from {pursuer}",
            PURSUER_WINS: f"{pursuer} wins the race",
            TARGET_WINS: f"{target} wins the race",
            TIED: "The race is a tie",
        }.get(self.track.result, "")

    def may_act(self, sheet: Sheet) -> bool:
        """Everyone aboard but the driver has one action a round."""
        side = self.side_of(sheet)
        is_free = side and not side.is_driver(sheet) and not self.so_far[f"acted.{sheet.ref}"]
        return bool(is_free and sheet["hits"] > 0)

    def acts(self, sheet: Sheet) -> None:
        self.so_far[f"acted.{sheet.ref}"] = True

    def next_round(self) -> None:
        wipe(self.so_far)
        for side in self.sides:
            side.record["support"] = None
        self.record["round"] += self.is_running

    def clear(self) -> None:
        for side in self.sides if self.is_on else ():
            if side.vehicle:
                side.vehicle["driver"] = None
                is_theirs = side.vehicle["owner"] == vehicles.FOES  # unless it was captured
                side.vehicle["removed"] = (is_theirs and side.vehicle["borrowed"]) or None
                side.vehicle["borrowed"] = None
        wipe(self.record)


def round_of(play: Play) -> str:
    return f"chase {play.world.shared[CHASES] or 0} round {Chase(play.world).record['round']}"


def wipe(record: Sheet) -> None:
    for key in record.own_values():
        record[key] = None
