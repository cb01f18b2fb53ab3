"""Checks: roll 2d6 strictly under a stat and its bonuses."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules.chances import chance
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.fields import Choice, Field, Option, Toggle, Values
from rules.games.badassery.foes import GRRR
from rules.games.badassery.sheet import STATS
from rules.moves import Button, Move, Play
from rules.reports import Line, Report, line
from rules.sheet import Sheet

Bonuses = list[tuple[str, int]]  # the stat, and then everything that adds to it, by name

STANDING = ["stat", "talent", "gear"]  # the choices that cost nothing
BOOST = Toggle("boost", "Spend ENERGY", hint="+1")


class Check(NamedTuple):
    bonuses: Bonuses
    faces: list[int]
    margin: int

    @property
    def success(self) -> bool:
        return self.margin > 0

    @property
    def total(self) -> int:
        return sum(self.faces)

    @property
    def target(self) -> int:
        return self.total + self.margin

    @property
    def working(self) -> str:
        (stat, value), *rest = self.bonuses
        extras = [f"{name} {'+' if amount > 0 else '−'}{abs(amount)}" for name, amount in rest]
        return ", ".join([f"{stat} {value}", *extras])

    @property
    def verdict(self) -> str:
        if self.success:
            return f"{self.total}, under {self.target} by {self.margin}"
        return f"{self.total}, needed under {self.target}"

    def line(self, sheet: Sheet, lead: str = "") -> Line:
        return line(6, self.faces, f"{lead}{self.verdict}", of=sheet, working=self.working)


def roll_under(bonuses: Bonuses, dice: Dice) -> Check:
    faces = dice.roll(2, 6)
    return Check(bonuses, faces, sum([amount for _, amount in bonuses]) - sum(faces))


@cache
def chance_under(target: int) -> Fraction:
    return chance(lambda dice: roll_under([("", target)], dice).success)


def inputs(sheet: Sheet, widget: str = "chips") -> list[Field]:
    own = [GRRR] if sheet[GRRR.id] else STATS
    best = max(own, key=lambda stat: sheet[stat.id]).id
    stats = [Option(stat.id, stat.label, str(sheet[stat.id])) for stat in own]
    weakness = [Toggle("weakness", sheet["weakness"], hint="−1")] if sheet["weakness"] else []
    return [
        Choice("stat", "Stat", options=stats, default=best, widget=widget),
        *sheet.of_lists(helps, lambda: helps(sheet)),
        *weakness,
        BOOST,
    ]


def helps(sheet: Sheet) -> list[Field]:
    talents = [
        Option(talent["id"], talent["name"], "+1", needs=("stat", talent["stat"]))
        for talent in sheet.items("talents")
    ]
    gear = [Option(item["id"], item["name"], "+1") for item in sheet.items("gear")]
    return [
        Choice("talent", "Talent", options=talents, optional=True),
        Choice("gear", "Gear", options=gear, optional=True),
    ]


def bonuses(sheet: Sheet, choices: Values) -> Bonuses:
    stat = choices["stat"]
    found = [(stat.upper(), sheet[stat])]
    if talent := sheet.cell("talents", choices["talent"]):
        if (helped := sheet.cell("talents", choices["talent"], "stat")) != stat:
            raise Refusal(f"{talent} only helps {helped.upper()}.", "talent")
        found.append((talent, 1))
    if item := sheet.cell("gear", choices["gear"]):
        found.append((item, 1))
    if choices.get("weakness"):
        found.append((sheet["weakness"], -1))
    if choices["boost"]:
        if sheet["energy"] < 1:
            raise Refusal(f"{sheet.name} has no ENERGY left to spend.", "boost")
        found.append(("ENERGY", 1))
    if sheet["carried"]:
        found.append(("carried", 1))
    return found


def target(sheet: Sheet, choices: Values) -> int:
    return sum(amount for _, amount in bonuses(sheet, choices))


def odds(play: Play) -> Fraction:
    return chance_under(target(play.actor, play.choices))


def make_check(sheet: Sheet, choices: Values, dice: Dice) -> Check:
    """Roll, and use up the boost and the carried +1 whatever comes of it."""
    check = roll_under(bonuses(sheet, choices), dice)
    if choices["boost"]:
        sheet["energy"] -= 1
    sheet["carried"] = False
    return check


def check_rule(play: Play) -> Report:
    check = make_check(play.actor, play.choices, play.dice)
    return {
        "title": play.actor.name,
        "working": check.working,
        "lines": [line(6, check.faces, check.verdict, of=play.actor)],
        "outcome": "Success" if check.success else "Fail",
        "success": check.success,
        "total": check.total,
    }


def check_button(play: Play) -> Button:
    under = target(play.actor, play.choices)
    return Button(f"Roll under {under}", chance_under(under))


CHECK = Move(
    "check",
    "Check",
    check_rule,
    inputs=lambda play: inputs(play.actor, widget="tiles"),
    stats=[stat.id for stat in STATS],
    button=check_button,
    may_be_requested=True,
)
