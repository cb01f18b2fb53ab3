"""Simple checks: meet or beat a difficulty."""

from rules.dice.source import Dice
from rules.fields import Choice, Field, Number, Option, Values
from rules.games.dagame import odds, pools
from rules.games.dagame.pools import Pool
from rules.games.dagame.sheet import STATS
from rules.moves import Button, Move, Play
from rules.reports import Report, line
from rules.sheet import Sheet

LADDER = {
    4: "Trivial",
    7: "Easy",
    11: "Tricky",
    14: "Challenging",
    21: "Heroic",
    28: "Legendary",
    35: "Ridiculous",
}
RUNG = Choice(
    "rung",
    "Difficulty",
    options=[Option(str(number), name, str(number)) for number, name in LADDER.items()],
    default="14",
    widget="menu",
)
OTHER = Number("difficulty", "Other difficulty", low=0, tucked=pools.MORE)


def inputs(sheet: Sheet, widget: str) -> list[Field]:
    stat = Choice("stat", "Stat", options=pools.stat_options(sheet), default="brawn", widget=widget)
    return [stat, RUNG, *pools.bonus_inputs(sheet), OTHER]


def difficulty_of(choices: Values) -> int:
    return int(choices[OTHER.id] or choices[RUNG.id])


def named(difficulty: int) -> str:
    return f"{LADDER.get(difficulty, 'difficulty')} {difficulty}"


def own_pool(play: Play) -> Pool:
    chosen = pools.chosen(play.actor, play.choices)
    return pools.pool_of(play.actor, play.choices["stat"], chosen=chosen)


def check(sheet: Sheet, pool: Pool, difficulty: int, dice: Dice) -> Report:
    roll = pool.roll(dice)
    success = roll.total >= difficulty
    return {
        "title": sheet.name,
        "working": pool.working,
        "lines": [line(6, roll.faces, f"{roll.total} against {named(difficulty)}", of=sheet)],
        "outcome": "Success" if success else "Fail",
        "success": success,
        "total": roll.total,
    }


def button(play: Play) -> Button:
    pool = own_pool(play)
    difficulty = difficulty_of(play.choices)
    ladder = [(str(rung), odds.to_meet(pool, rung)) for rung in LADDER]
    label = f"Roll {pool.formula} for {difficulty}"
    return Button(label, odds.to_meet(pool, difficulty), spread=ladder)


CHECK = Move(
    "check",
    "Check",
    lambda play: check(play.actor, own_pool(play), difficulty_of(play.choices), play.dice),
    inputs=lambda play: inputs(play.actor, widget="tiles"),
    stats=[stat.id for stat in STATS],
    button=button,
    may_be_requested=True,
)
