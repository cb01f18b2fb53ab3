"""Contests: both roll, the higher total wins, and a tie is rolled again."""

from dataclasses import replace

from rules.asking import Question
from rules.combat import targets
from rules.combat.targets import STRANGER
from rules.dice.source import Dice
from rules.fields import Choice, Field, Number, Option
from rules.games.dagame import checks, odds, pools
from rules.games.dagame.pools import Bonus, Pool, Roll
from rules.games.dagame.sheet import STATS
from rules.moves import Button, Move, Play
from rules.reports import Report, outcome
from rules.sheet import Sheet

MAX_TIES = 100  # Heavy penalties can hold both totals at 0 all but for ever.
ROUNDS_TOLD = 4
THEIRS = "Their side of it"
THEIR_INPUTS = [
    Choice(
        "their_stat",
        "Their stat",
        options=[Option("same", "Same"), *(Option(stat.id, stat.label) for stat in STATS)],
        default="same",
        widget="menu",
        tucked=THEIRS,
    ),
    *(
        replace(each, id=f"their_{each.id}", label=f"Their {each.id}", tucked=THEIRS)
        for each in pools.ONE_OFFS
    ),
]


def contest(first: Pool, second: Pool, dice: tuple[Dice, Dice]) -> list[tuple[Roll, Roll]]:
    """Each round's rolls. If the last is a tie too, it is a draw."""
    is_fixed = all(pool.total(pool.count) == pool.total(6 * pool.count) for pool in (first, second))
    rounds: list[tuple[Roll, Roll]] = []
    for _ in range(1 if is_fixed else MAX_TIES):
        rounds.append((first.roll(dice[0]), second.roll(dice[1])))
        if winner(rounds) is not None:
            break
    return rounds


def winner(rounds: list[tuple[Roll, Roll]]) -> int | None:
    """0 for the first of them, and 1 for the second."""
    first, second = rounds[-1]
    return None if first.total == second.total else int(second.total > first.total)


def inputs(play: Play) -> list[Field]:
    rivals = [*targets.options(targets.others(play, "hp")), STRANGER]
    return [
        Choice("stat", "Stat", options=pools.stat_options(play.actor), default="brawn"),
        Choice.at_first("rival", "Against", rivals, is_headed=True),
        *pools.bonus_inputs(play.actor),
        *THEIR_INPUTS,
    ]


def their_stat(play: Play) -> str:
    return str(play.choices["stat" if play.choices["their_stat"] == "same" else "their_stat"])


def rival_of(play: Play) -> Sheet:
    """The Referee says how good someone with no sheet is."""
    if play.choices["rival"] != STRANGER.id:
        return play.world.sheet(play.choices["rival"])
    stat = their_stat(play)
    rival = Sheet({"name": "The opponent"}, {}, STRANGER.id)
    rating = Number(stat, f"Their {stat.title()}", default=4, low=0, high=99)
    prompt = f"{play.actor.name} pits {play.choices['stat'].title()} against someone"
    rival.update(play.world.ask(rival, Question("contest", prompt, [rating])))
    return rival


def pool_of(play: Play, rival: Sheet) -> Pool:
    one_off = Bonus("this time", play.choices["their_dice"], play.choices["their_flat"])
    return pools.pool_of(rival, their_stat(play), chosen=[one_off])


def rule(play: Play) -> Report:
    rival = rival_of(play)
    their_pool = pool_of(play, rival)
    both = play.actor, rival
    rounds = contest(checks.own_pool(play), their_pool, (play.dice, play.world.dice(rival)))
    lines = [
        roll.line(sheet, f"{sheet.name}: ")
        for rolls in rounds[-ROUNDS_TOLD:]
        for sheet, roll in zip(both, rolls, strict=True)
    ]
    won = winner(rounds)
    told = "A draw" if won is None else f"{both[won].name} wins"
    if len(rounds) > 1:
        told += ", after a tie"
    lines.append(outcome(told, good=won == 0))
    return {"title": f"{play.actor.name} takes on {rival.name}", "lines": lines}


def button(play: Play) -> Button:
    pool = checks.own_pool(play)
    if play.choices["rival"] == STRANGER.id:
        return Button(f"Roll {pool.formula}", remark="The Referee says what they roll")
    rival = rival_of(play)
    their_pool = pool_of(play, rival)
    label = f"Take on {rival.name}"
    if play.world.hides_stats(rival):
        return Button(label, remark=f"with {pool.formula}")
    remark = f"to win, with {pool.formula} against {their_pool.formula}"
    return Button(label, odds.to_win(pool, their_pool), remark)


CONTEST = Move(
    "contest",
    "Contest",
    rule,
    inputs=inputs,
    button=button,
    offered=targets.is_seen,
    folded=True,
    for_npcs=True,
    is_strenuous=True,
)
