"""Checks: meet or beat a difficulty."""

from rules.fields import Choice, Field, Option
from rules.games.usr import bonuses, narrative, rolls, vehicles
from rules.games.usr.rolls import Roll
from rules.games.usr.sheet import STATS
from rules.moves import Button, Move, Play
from rules.reports import Line, Report, line

LADDER = {2: "Easy", 4: "Medium", 7: "Hard", 10: "Very Hard", 14: "Nearly Impossible"}
UNTOLD = Option("0", "The GM will say")
DIFFICULTY = Choice(
    "difficulty",
    "Difficulty",
    options=[*(Option(str(number), name, str(number)) for number, name in LADDER.items()), UNTOLD],
    default="4",
    widget="menu",
)


def attempt(play: Play, roll: Roll, number: int) -> tuple[bool, Line]:
    """Whether it works, by the die or by a Narrative Point, and how that is told."""
    if play.choices.get("sure"):
        return True, {"text": narrative.spend(play.actor)}
    rolled = roll.make(play.dice)
    return rolled.meets(number), rolled.line(play.actor, against=number)


def attempt_button(play: Play, label: str, roll: Roll, number: int) -> Button:
    if play.choices.get("sure"):
        return Button(label, remark="for a Narrative Point, with no roll")
    return Button(label, roll.chance_to_meet(number), f"{roll.formula} for {number} or more")


def verdict(title: str, success: bool, told: Line) -> Report:
    outcome = "Success" if success else "Fail"
    return {"title": title, "lines": [told], "outcome": outcome, "success": success}


def bonus_inputs(play: Play) -> list[Field]:
    return [*rolls.inputs(play.actor), bonuses.choice("vehicle", vehicles.as_specialisms(play))]


def inputs(play: Play) -> list[Field]:
    return [
        rolls.stat_input(play.actor, play.actor["main"] or "action", widget="tiles"),
        *bonus_inputs(play),
        *narrative.sure_input(play),
        DIFFICULTY,
    ]


def roll_of(play: Play) -> Roll:
    vehicle = bonuses.chosen(vehicles.as_specialisms(play), play.choices["vehicle"])
    return rolls.ready(play.actor, play.choices).plus(vehicle)


def check(play: Play) -> Report:
    actor = play.actor
    roll = roll_of(play)
    number = int(play.choices["difficulty"])
    title = f"{actor.name} · {LADDER[number]}" if number in LADDER else actor.name
    if play.choices.get("sure"):
        return verdict(title, *attempt(play, roll, number))
    rolled = roll.make(play.dice)
    text = f"{rolled.total}, needing {number}" if number else f"{rolled.total} in all"
    told = line(roll.sides, [rolled.face], text, of=actor)
    report: Report = {"title": title, "lines": [told]}
    if number:
        report = verdict(title, rolled.meets(number), told)
    return {**report, "working": roll.working, "total": rolled.total}


def button(play: Play) -> Button:
    roll = roll_of(play)
    number = int(play.choices["difficulty"])
    if play.choices.get("sure"):
        return attempt_button(play, "Succeed", roll, number)
    return Button(f"Roll {roll.formula}", roll.chance_to_meet(number) if number else None)


CHECK = Move(
    "check",
    "Check",
    check,
    inputs=inputs,
    stats=[stat.id for stat in STATS],
    button=button,
    may_be_requested=True,
)
