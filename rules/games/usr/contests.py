"""Contests: the higher total wins, and a tie is rolled again."""

from fractions import Fraction

from rules.asking import Question
from rules.chances import chances
from rules.combat import targets
from rules.combat.targets import STRANGER
from rules.errors import Refusal
from rules.fields import Choice, Field, Number
from rules.games.usr import checks, narrative, rolls
from rules.games.usr.bonuses import Bonus
from rules.games.usr.rolls import Roll
from rules.games.usr.sheet import StatDie
from rules.moves import Button, Move, Play
from rules.reports import Line, Report, outcome
from rules.sheet import Sheet

STRANGERS_ROLL = [StatDie("die", "Their die"), Number("bonus", "Their bonus", low=-99, high=99)]


def opponent(play: Play) -> Sheet | None:
    """None for someone who has no sheet."""
    others = {sheet.ref: sheet for sheet in targets.others(play, "hits")}
    return others.get(play.choices["against"])


def inputs(play: Play) -> list[Field]:
    options = [*targets.options(targets.others(play, "hits")), STRANGER]
    against = Choice.at_first("against", "Against", options, widget="menu")
    sure = narrative.sure_input(play)
    return [against, rolls.stat_input(play.actor), *checks.bonus_inputs(play), *sure]


def answer(play: Play) -> tuple[Sheet, Roll]:
    """The opponent, and what they choose to roll. The GM speaks for one who has no sheet."""
    stat = play.choices["stat"]
    other = opponent(play)
    prompt = f"{play.actor.name} pits {stat.title()} against {other.name if other else 'someone'}"
    if other:
        fields = [rolls.stat_input(other, stat), *checks.bonus_inputs(Play(other, play.world))]
        chosen = play.world.ask(other, Question("contest", prompt, fields))
        return other, checks.roll_of(Play(other, play.world, chosen))
    other = Sheet({"name": "The opponent"}, {}, STRANGER.id)
    told = play.world.ask(other, Question("contest", prompt, STRANGERS_ROLL))
    return other, Roll(stat, told["die"]).plus([Bonus("", "bonus", told["bonus"])])


def is_bought(play: Play) -> bool:
    if play.choices.get("sure") and play.choices["against"] != STRANGER.id:
        raise Refusal("A Narrative Point can't buy a win over another hero.")
    return bool(play.choices.get("sure"))


def contest(play: Play) -> Report:
    if is_bought(play):
        told: Line = {"text": narrative.spend(play.actor)}
        return checks.verdict(f"{play.actor.name} wins a contest", True, told)
    actor = play.actor
    roll = checks.roll_of(play)
    other, theirs = answer(play)
    lines: list[Line] = []
    while True:
        first = roll.make(play.dice)
        second = theirs.make(play.world.dice(other))
        lines += [first.line(actor, f"{actor.name}: "), second.line(other, f"{other.name}: ")]
        if first.total != second.total:
            break
        lines.append({"text": "A tie, so they roll again"})
    won = first.total > second.total
    lines.append(outcome(f"{(actor if won else other).name} wins", good=won))
    return {"title": f"{actor.name} against {other.name}", "lines": lines}


def chance_to_win(first: Roll, second: Roll) -> Fraction:
    leads = chances(lambda dice: first.make(dice).total - second.make(dice).total)
    ahead = sum((chance for lead, chance in leads.items() if lead > 0), Fraction(0))
    return ahead / (1 - leads.get(0, 0))


def button(play: Play) -> Button:
    roll = checks.roll_of(play)
    other = opponent(play)
    if is_bought(play):
        return checks.attempt_button(play, "Win", roll, 0)
    if not other or play.world.hides_stats(other):
        return Button(f"Roll {roll.formula}", remark="The GM picks their roll")
    theirs = Roll(roll.stat, other[roll.stat])
    remark = f"to beat a bare {theirs.formula}, but they pick their roll"
    return Button(f"Roll {roll.formula}", chance_to_win(roll, theirs), remark)


CONTEST = Move(
    "contest",
    "Contest",
    contest,
    inputs=inputs,
    button=button,
    offered=targets.is_seen,
    folded=True,
    for_npcs=True,
    is_strenuous=True,
)
