"""Levels and rests."""

from rules.combat import targets
from rules.errors import Refusal
from rules.fields import Field, Number
from rules.games.dagame.sheet import LEVEL, maxima
from rules.moves import Move, Play
from rules.reports import Report
from rules.sheet import Sheet


def can_rise(sheet: Sheet) -> bool:
    return bool(sheet["level"] < LEVEL.high)


def level_up(sheets: list[Sheet], levels: int = 1) -> Report:
    for sheet in sheets:
        sheet["level"] += levels
        for pool, most in maxima(sheet).items():
            # What was spent stays spent, and whoever is knocked out stays so.
            is_out = pool == "hp" and not sheet[pool]
            spent = sheet.maximum(pool) - sheet[pool]
            sheet.set_maximum(pool, most)
            sheet[pool] = 0 if is_out else min(most, max(sheet[pool], most - spent))
    told = ", ".join(f"{sheet.name} reaches level {sheet['level']}" for sheet in sheets)
    return {"title": told, "recap": f"{told}.", "fanfare": True}


def grant_inputs(play: Play) -> list[Field]:
    return [Number("levels", "Levels", default=1, low=1, high=LEVEL.high - play.actor["level"])]


def level_all(play: Play) -> Report:
    if not (rising := list(filter(can_rise, play.world.party()))):
        raise Refusal("There is nobody in play who can gain a level.")
    return level_up(rising)


def rest(play: Play) -> Report:
    for sheet in play.world.party():
        sheet.refill("hp")
        sheet.refill("mp")
    return {"title": "The party rests, and gets all its HP and MP back"}


GRANT = Move(
    "level",
    "Grant a level",
    lambda play: level_up([play.actor], play.choices["levels"]),
    inputs=grant_inputs,
    offered=lambda play: can_rise(play.actor),
    for_gm=True,
    folded=True,
)
GRANT_ALL = Move("levels", "Level up the party", level_all, for_gm=True, offered=targets.is_peace)
REST = Move("rest", "Rest", rest, for_gm=True, offered=targets.is_peace)
