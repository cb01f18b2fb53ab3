"""The GM's side of a chase: changing it and ending it."""

from dataclasses import replace

from rules.combat import targets
from rules.errors import Refusal
from rules.fields import Field, Number, Values, with_maxima
from rules.game import NAME
from rules.games.usr import foes
from rules.games.usr.chase import Chase
from rules.games.usr.editing import changes, edit_move
from rules.games.usr.starting import MARKS, START, TERRAIN, menu
from rules.games.usr.track import CAUGHT
from rules.moves import Button, Move, Play
from rules.reports import Report
from rules.sheet import Sheet


def change_inputs(play: Play) -> list[Field]:
    chase = Chase(play.world)
    if not chase.is_on:
        raise Refusal("There is no chase on.")
    fields: list[Field] = [replace(f, default=chase.record[f.id]) for f in (TERRAIN, MARKS)]
    for side in chase.sides:
        whose = f"{side.id.title()}'"
        mark = side.record["mark"]
        fields.append(
            Number(f"{side.id}_mark", f"{whose} mark", default=mark, low=1, high=MARKS.high + 1)
        )
        if side.driver:
            aboard = targets.options(side.aboard)
            fields.append(menu(f"{side.id}_driver", f"{whose} driver", aboard, side.driver.ref))
    return fields


def change(play: Play) -> Report | None:
    chase = Chase(play.world)
    choices = play.choices
    told = changes(change_inputs(play), play)
    chase.record["terrain"] = choices["terrain"]
    chase.record["marks"] = choices["marks"]
    for side in chase.sides:
        side.record["mark"] = min(choices[f"{side.id}_mark"], choices["marks"] + 1)
        if driver := choices.get(f"{side.id}_driver"):
            side.hand_wheel(play.world.sheet(driver), play.world)
    return {"title": told} if told else None


def end(play: Play) -> Report:
    Chase(play.world).clear()
    return {"title": "The chase is over"}


def fighters(play: Play) -> tuple[list[Sheet], list[Values]]:
    """They bring their wounds with them."""
    chase = Chase(play.world)
    foes = [each.own_values() for each in chase.other(chase.heroes).able if each["power"]]
    return chase.heroes.aboard, foes


def is_caught(play: Play) -> bool:
    chase = Chase(play.world)
    return chase.is_on and chase.track.result == CAUGHT and all(fighters(play))


def is_on(play: Play) -> bool:
    return Chase(play.world).is_on


FIGHT = Move(
    "fight_it_out", "Fight it out", end, offered=is_caught, starts_fight=fighters, panel="caught"
)
CHANGE = Move(
    "change_chase",
    "Terrain, drivers and marks",
    change,
    inputs=change_inputs,
    button=lambda play: Button("Save"),
    offered=is_on,
    is_edit=True,
    folded=True,
    panel="chase",
)
END = Move("end_chase", "End the chase", end, offered=is_on, panel="chase")
MOVES = [replace(move, for_gm=True) for move in (START, FIGHT, CHANGE, END)]
EDIT_RIDER = edit_move(
    "edit_rider", lambda play: with_maxima([NAME, *foes.FIELDS]), foes.tailor, is_foe=True
)
