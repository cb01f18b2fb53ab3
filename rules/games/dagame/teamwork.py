"""Teamwork: the best of them rolls, and the others' stats are added to the total."""

from collections.abc import Sequence

from rules.asking import Question
from rules.fields import Choice, Option
from rules.games.dagame import checks, odds, pools
from rules.games.dagame.pools import Bonus, Pool
from rules.moves import Button, Move, Play
from rules.reports import Report, percent
from rules.sheet import Sheet

ANSWERS = [Option("yes", "Help"), Option("no", "Stay out of it")]
HELPS = Choice("helps", "Will you help?", options=ANSWERS, default="yes")


def team_pool(team: Sequence[Sheet], stat: str, chosen: Sequence[Bonus]) -> tuple[Sheet, Pool]:
    """Who rolls, and what. Of equals, it is the first."""
    roller = max(team, key=lambda sheet: sheet[stat])
    helping = [Bonus(sheet.name, flat=sheet[stat]) for sheet in team if sheet is not roller]
    return roller, pools.pool_of(roller, stat, chosen=[*chosen, *helping])


def with_helpers(play: Play, helpers: Sequence[Sheet]) -> tuple[Sheet, Pool]:
    chosen = pools.chosen(play.actor, play.choices)
    return team_pool([play.actor, *helpers], play.choices["stat"], chosen)


def candidates(play: Play) -> list[Sheet]:
    return [sheet for sheet in play.world.party() if sheet.ref != play.actor.ref and sheet["hp"]]


def invitation(play: Play, helper: Sheet) -> Question:
    stat = play.choices["stat"]
    task = checks.named(checks.difficulty_of(play.choices))
    prompt = (
        f"{play.actor.name} calls for help ({task}). "
        f"Will {helper.name} lend {stat.title()} {helper[stat]}?"
    )
    return Question(f"help from {helper.ref}", prompt, [HELPS], "Answer")


def gather(play: Play) -> list[Sheet]:
    """Everyone is asked at once. It waits until all have answered, or the caller goes ahead."""
    helpers = []
    unanswered = {}
    for sheet in candidates(play):
        question = invitation(play, sheet)
        if (answer := play.world.heard(question)) is None:
            unanswered[sheet.ref] = question
        elif answer[HELPS.id] == "yes":
            helpers.append(sheet)
    if unanswered:
        _, pool = with_helpers(play, helpers)
        chance = percent(odds.to_meet(pool, checks.difficulty_of(play.choices)))
        silent = names([play.world.sheet(ref) for ref in unanswered])
        prompt = f"Helping so far: {names(helpers) or 'nobody'}. No word from {silent}."
        button = f"Roll {pool.formula} now · {chance}"
        play.world.ask(play.actor, Question("go ahead", prompt, [], button, meanwhile=unanswered))
    return helpers


def names(sheets: Sequence[Sheet]) -> str:
    return ", ".join(sheet.name for sheet in sheets)


def teamwork(play: Play) -> Report:
    helpers = gather(play)
    roller, pool = with_helpers(play, helpers)
    report = checks.check(roller, pool, checks.difficulty_of(play.choices), play.world.dice(roller))
    if helpers:
        report["title"] = f"{names([play.actor, *helpers])} together: {roller.name} rolls"
    return report


def button(play: Play) -> Button:
    _, pool = with_helpers(play, candidates(play))
    chance = odds.to_meet(pool, checks.difficulty_of(play.choices))
    return Button("Call for help", chance, f"if everyone joins in: {pool.formula}")


TEAMWORK = Move(
    "teamwork",
    "Teamwork",
    teamwork,
    inputs=lambda play: checks.inputs(play.actor, widget="chips"),
    button=button,
    offered=lambda play: bool(candidates(play)),
    folded=True,
    is_strenuous=True,
    remembers=["stat"],
)
