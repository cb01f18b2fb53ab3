"""Around any blow: a hidden attacker shows itself, the fallen are named, the turn passes."""

from collections.abc import Callable

from rules.combat.fight import Fight
from rules.errors import Refusal
from rules.reports import Line, Report, for_the_party, outcome
from rules.sheet import Sheet
from rules.turns.combatant import FOES, Combatant
from sessions.features.combat.joining import unhide
from sessions.state.table import Table


def check_meant(now: str, meant: str | None) -> None:
    if meant not in (None, now):
        raise Refusal("That was meant for a turn that is over, so it was not played.")


def is_out_of_turn(table: Table, actor: Sheet) -> bool:
    fight = table.world.fight
    me = fight.of(actor) if fight else None
    return bool(fight and me and not fight.is_up(me))


def take(table: Table, actor: Sheet, act: Callable[[], Report | None]) -> Report | None:
    fight = table.world.fight
    rules = table.world.game_of(actor.ref).combat
    assert rules is not None
    me = fight.of(actor) if fight else None
    round_number, up = fight.now if fight else (0, None)
    if fight and me and me.is_hidden:
        unhide(fight, me)
    party = [] if rules.units else table.world.party()  # a warband has no health of its own
    everyone = [*party, *(each.sheet for each in (fight.seen if fight else ()))]
    standing = {sheet.ref: sheet for sheet in everyone if not rules.is_down(sheet)}
    report = act()
    verb = ":" if rules.units else " is"  # a unit's name is often a plural
    after: list[Line] = [
        outcome(
            f"{sheet.name}{verb} {rules.down_as(sheet)}",
            good=sheet.ref != actor.ref,
        )
        for sheet in standing.values()
        if rules.is_down(sheet)
    ]
    if fight and up and me:
        after += [{"text": text} for text in fight.moved(me, round_number, up)]
    if report is None:
        return None
    lines = [*report.get("lines", []), *after]
    return {**report, "lines": for_the_party(lines) if me and me.side == FOES else lines}


def whose(table: Table, fight: Fight, combatant: Combatant) -> str:
    """The name that goes with this one's turn: their own, or their warband's."""
    return (table.world.sheet(combatant.side) if fight.rules.units else combatant.sheet).name
