"""The drivers' rolls, which end a round of a chase."""

from fractions import Fraction

from rules.asking import Question
from rules.fields import Field, Values
from rules.games.usr import checks, narrative, rolls, vehicles
from rules.games.usr.bonuses import Bonus
from rules.games.usr.chase import Chase, Side, round_of
from rules.games.usr.rolls import Roll
from rules.games.usr.track import Odds, endings
from rules.moves import Button, Move, Play, usual_values, with_defaults
from rules.reports import Line, Report, outcome
from rules.sheet import Sheet


def inputs(play: Play) -> list[Field]:
    return [rolls.stat_input(play.actor), *rolls.inputs(play.actor), *narrative.sure_input(play)]


def usual(chase: Chase, driver: Sheet) -> Values:
    return usual_values(inputs(Play(driver, chase.world)), DRIVE.usual(driver))


def control(side: Side, driver: Sheet, choices: Values, supported: bool = True) -> Roll:
    vehicle = [vehicles.gives(side.vehicle, "speed")] if side.vehicle else []
    support = Bonus("", "support", side.record["support"] if supported else 0)
    return rolls.ready(driver, choices).plus([*vehicle, support])


def chance_to_move(chase: Chase, side: Side, supported: bool = True) -> Fraction:
    if side.halt or not side.driver:
        return Fraction(0)
    roll = control(side, side.driver, usual(chase, side.driver), supported)
    return roll.chance_to_meet(chase.record["terrain"])


def prospects(chase: Chase) -> dict[str, Fraction]:
    """How it ends, if the drivers go on as they usually do and nothing else changes."""

    def odds(supported: bool) -> Odds:
        pursuer, target = (chance_to_move(chase, side, supported) for side in chase.sides)
        return pursuer, target

    return endings(chase.track, now=odds(supported=True), later=odds(supported=False))


def choices_of(play: Play, chase: Chase, driver: Sheet) -> Values:
    """Either driver may call the round. A hero at the other wheel is asked first."""
    if driver.ref == play.actor.ref:
        return play.choices
    if driver["power"]:
        return usual(chase, driver)
    fields = with_defaults(inputs(Play(driver, play.world)), DRIVE.usual(driver))
    prompt = f"{driver.name} needs {chase.record['terrain']} to move"
    return play.world.ask(driver, Question("drive", prompt, fields, odds_of=(driver.ref, DRIVE.id)))


def steer(chase: Chase, side: Side, turn: Play | None) -> tuple[bool, Line]:
    if not turn:
        return False, {"text": side.halt}
    roll = control(side, turn.actor, turn.choices)
    moves, told = checks.attempt(turn, roll, chase.record["terrain"])
    return moves, {**told, "text": f"{side.name} {'moves' if moves else 'stays'}: {told['text']}"}


def drive(play: Play) -> Report:
    chase = Chase(play.world)
    # Both choose before any die shows.
    turns = [
        Play(side.driver, play.world, choices_of(play, chase, side.driver))
        if side.driver and not side.halt
        else None
        for side in chase.sides
    ]
    steered = [steer(chase, side, turn) for side, turn in zip(chase.sides, turns, strict=True)]
    track = chase.track.after(*(moves for moves, _ in steered))
    lines = [told for _, told in steered]
    for side, mark in zip(chase.sides, (track.pursuer, track.target), strict=True):
        side.record["mark"] = mark
    title = f"The {'race' if track.is_race else 'chase'}, round {chase.record['round']}"
    chase.next_round()
    if chase.verdict:
        lines.append(outcome(chase.verdict, good=True))
        return {"title": title, "lines": lines, "recap": f"{chase.verdict}."}
    return {"title": title, "lines": [*lines, {"text": standing(chase)}]}


def standing(chase: Chase) -> str:
    behind, ahead = sorted(chase.sides, key=lambda side: side.record["mark"])
    gap = ahead.record["mark"] - behind.record["mark"]
    return f"{ahead.name} leads by {gap}" if gap else "Neck and neck"


def at_the_wheel(play: Play) -> bool:
    side = Chase(play.world).side_of(play.actor)
    return bool(side and side.is_driver(play.actor))


def button(play: Play) -> Button:
    chase = Chase(play.world)
    side = chase.side_of(play.actor)
    if not side or side.halt:
        return Button("Play the round", remark=side.halt if side else "")
    roll = control(side, play.actor, play.choices)
    label = "Drive" if side.vehicle else "Run"
    return checks.attempt_button(play, label, roll, chase.record["terrain"])


DRIVE = Move(
    "drive",
    "Drive",
    drive,
    inputs=inputs,
    button=button,
    offered=at_the_wheel,
    remembers=["stat", *rolls.STANDING],
    panel="chase",
    round=round_of,
)
