"""The course of a fight: setting it up, beginning it, and saying who won."""

from collections.abc import Sequence

from rules.chat import Mode
from rules.combat.fight import Fight
from rules.errors import Refusal
from rules.sheet import Sheet
from rules.turns.combatant import FOES, PARTY
from sessions.features.combat import joining, ranking
from sessions.features.story.state import SCENE
from sessions.models import FightRecord
from sessions.state.keys import FIGHT
from sessions.state.refs import id_of
from sessions.state.table import Table
from sessions.writing import telling
from sessions.writing.action import Entry


def set_up(table: Table, party: Sequence[Sheet]) -> Fight:
    if table.state[FIGHT]:
        raise Refusal("There is a fight on already. End it first.")
    # A reroll empties the fight and sets it up again. In the same row, its foes keep their tokens.
    emptied = next((each for each in table.store.loaded(FightRecord) if not each.values), None)
    record = emptied or table.store.track(table.campaign.fights.create())
    if (fight := table.world.fight_in(record)) is None:
        raise Refusal("This game has no rules for fights.")
    fight.record["state"], table.state[FIGHT] = "setup", record.pk
    joining.add_party(table, fight, party)
    return fight


def begin(table: Table, fight: Fight, mode: Mode) -> Entry:
    """`mode` says who sees the rolls for initiative, if the game has any."""
    table.mode = mode if fight.rules.rolls_for_order else "public"
    if len({combatant.side for combatant in fight.combatants}) < 2:
        raise Refusal(f"A {fight.rules.called} takes at least two sides.")
    number = id_of(fight.record.ref)
    if table.state[FIGHT] not in (None, number):
        raise Refusal("There is a fight on already. End it first.")
    table.state[FIGHT] = number
    fight.record["preparer"] = fight.record["title"] = None  # a prepared one is now everyone's
    if scene := table.state[SCENE]:
        table.state[SCENE] = scene | {"foe": ""}  # its monsters have been met
    lines = ranking.at_start(table, fight)
    fight.begin()
    return telling.told(table, [("", {"title": f"A {fight.rules.called} begins", "lines": lines})])


def verdict(table: Table, fight: Fight) -> str:
    if not fight.is_decided or not fight.sides_left:
        return ""
    (side,) = fight.sides_left
    return {PARTY: "The party wins", FOES: "The party loses"}.get(side) or (
        f"Victory to {table.world.sheet(side).name}"
    )
