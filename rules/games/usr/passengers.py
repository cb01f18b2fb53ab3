"""What everyone but the drivers does in a round of a chase."""

from dataclasses import replace

from rules.combat import targets
from rules.errors import Refusal
from rules.fields import Choice, Field, Option
from rules.games.usr import attacks, checks, motoring, vehicles
from rules.games.usr.attacks import Target
from rules.games.usr.bonuses import Bonus
from rules.games.usr.chase import Chase, Side, round_of
from rules.games.usr.rolls import Roll
from rules.moves import Move, Play, with_defaults
from rules.reports import Line, Report, for_the_other_side, outcome
from rules.sheet import Sheet
from rules.turns.lineup import opposite

DRIVING = "driving"


def as_passenger(move: Move) -> Move:
    """The move, as someone's one action of the round."""

    def rule(play: Play) -> Report | None:
        report = move.rule(play)
        Chase(play.world).acts(play.actor)
        return report

    def offered(play: Play) -> bool:
        return Chase(play.world).may_act(play.actor) and move.offered(play)

    return replace(move, rule=rule, offered=offered, panel="chase", round=round_of, folded=True)


def aboard(play: Play) -> tuple[Chase, Side]:
    chase = Chase(play.world)
    if not (side := chase.side_of(play.actor)):
        raise Refusal(f"{play.actor.name} is not in a chase.")
    return chase, side


def aimed_at(sheet: Sheet, side: Side) -> Target:
    car = side.vehicle if side.is_driver(sheet) else None
    return Target(sheet, cover=car if car and vehicles.is_character(car) else None)


def in_sight(play: Play) -> dict[str, Target]:
    chase, side = aboard(play)
    other = chase.other(side)
    found = [aimed_at(sheet, other) for sheet in other.able]
    if (car := other.vehicle) and other.driver and vehicles.has_rules(car):
        found += [] if vehicles.is_wrecked(car) else [Target(other.driver, car)]
    return {target.sheet.ref: target for target in found}


def own_vehicle(play: Play) -> list[Sheet]:
    _, side = aboard(play)
    return [side.vehicle] if side.vehicle else []


def guns(play: Play) -> list[Bonus]:
    return vehicles.guns(own_vehicle(play))


def shot_inputs(play: Play) -> list[Field]:
    options = targets.options([target.sheet for target in in_sight(play).values()])
    target = Choice.at_first("target", "Target", options, widget="targets")
    return [target, *attacks.own_inputs(play.actor, guns(play))]


def supported(chase: Chase, shooter: Sheet, roll: Roll) -> Roll:
    return roll.plus([Bonus("", "support", chase.so_far[f"support.{shooter.ref}"] or 0)])


def aim(play: Play) -> tuple[Roll, Target]:
    roll = attacks.roll_of(play.actor, play.choices, guns(play))
    return supported(Chase(play.world), play.actor, roll), in_sight(play)[play.choices["target"]]


def fire(play: Play, roll: Roll, target: Target) -> Report:
    report = attacks.strike(play.actor, roll, target, play.world)()
    if not target.vehicle and target.defender["hits"] <= 0:
        report["lines"].append(outcome(f"{target.defender.name} is {attacks.OUT}", good=True))
    return report


def support_inputs(play: Play) -> list[Field]:
    chase, side = aboard(play)
    others = [each for each in side.able if each.ref != play.actor.ref and chase.may_act(each)]
    options = [
        Option(DRIVING, "The driving" if side.vehicle else "The running"),
        *(Option(each.ref, f"{each.name}'s shot") for each in others),
    ]
    return [Choice("what", "Support", options=options, default=DRIVING)]


def support(play: Play) -> Report:
    chase, side = aboard(play)
    what = play.choices["what"]
    if what == DRIVING:
        side.record["support"] += 1
    else:
        chase.so_far[f"support.{what}"] = (chase.so_far[f"support.{what}"] or 0) + 1
    helped = side.driver if what == DRIVING else play.world.sheet(what)
    return {"title": f"{play.actor.name} supports {helped and helped.name}", "outcome": "+1"}


def take_over(play: Play) -> Report:
    _, side = aboard(play)
    if side.driver:
        Chase(play.world).acts(side.driver)  # a swap gives nobody a second action
    side.hand_wheel(play.actor, play.world)
    return {"title": f"{play.actor.name} takes the {'wheel' if side.vehicle else 'lead'}"}


def gunners(play: Play) -> list[Play]:
    chase = Chase(play.world)
    rivals = chase.other(chase.heroes).aboard if chase.is_running and chase.heroes.able else []
    return [Play(each, play.world) for each in rivals if each["power"] and chase.may_act(each)]


def volley(play: Play) -> Report:
    chase = Chase(play.world)
    lines: list[Line] = []
    for position, gunner in enumerate(gunners(play)):
        if heroes := chase.heroes.able:
            roll, _ = aim(gunner.choosing(SHOOT.fields(gunner), {}))
            shot = fire(gunner, roll, aimed_at(opposite(position, heroes), chase.heroes))
            lines += [{"text": shot["title"]}, *shot["lines"]]
            chase.acts(gunner.actor)
    return {"title": "The rivals open fire", "lines": for_the_other_side(lines)}


SHOOT = Move(
    "shoot",
    "Shoot",
    lambda play: fire(play, *aim(play)),
    inputs=shot_inputs,
    button=lambda play: attacks.button(play, *aim(play)),
    offered=lambda play: bool(in_sight(play)),
    remembers=attacks.ATTACK.remembers,
)
SUPPORT = Move(
    "support", "Support", support, hint="+1 to one roll this round.", inputs=support_inputs
)
SCAN = Move(
    "scan",
    "Scan",
    lambda play: {**checks.check(play), "title": f"{play.actor.name} scans"},
    hint="Or try anything else that takes a check.",
    inputs=lambda play: with_defaults(checks.inputs(play), {"stat": "wits"}),
    button=checks.button,
)
TAKE_OVER = Move("take_over", "Take over", take_over)
MOVES = [
    as_passenger(move)
    for move in (SHOOT, SUPPORT, motoring.repair_move("patch_up", own_vehicle), SCAN, TAKE_OVER)
]
VOLLEY = Move(
    "volley",
    "The rivals shoot",
    volley,
    offered=lambda play: bool(gunners(play)),
    for_gm=True,
    panel="chase",
    round=round_of,
)
