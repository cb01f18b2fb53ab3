"""Around any blow: a hidden attacker shows itself, the fallen are named, the turn passes."""

from collections.abc import Callable, Iterable

from rules.combat.fight import Fight
from rules.combat.rules import Combat
from rules.errors import Refusal
from rules.reports import Line, Report, for_the_other_side, outcome
from rules.sheet import Sheet
from rules.turns.combatant import FOES, PARTY, Combatant, wear_off
from sessions.features.combat import ranking
from sessions.features.combat.joining import unhide
from sessions.state.table import Table


def check_meant(now: str, meant: str | None) -> None:
    if meant not in (None, now):
        raise Refusal("That was meant for a turn that is over, so it was not played.")


def is_out_of_turn(table: Table, actor: Sheet) -> bool:
    fight = table.world.fight
    me = fight.of(actor) if fight else None
    return bool(fight and me and fight.has_turns and not fight.is_up(me))


def first_npc_up(fight: Fight) -> Combatant | None:
    """If only NPCs are up, so that the rules can play this turn."""
    return up[0] if (up := fight.up) and all(each.is_npc for each in up) else None


def take(table: Table, actor: Sheet, act: Callable[[], Report | None]) -> Report | None:
    fight = table.world.fight
    rules = table.world.game_of(actor.ref).combat
    assert rules is not None
    me = fight.of(actor) if fight else None
    round_number, up = fight.now if fight else (0, None)
    if fight and me and me.is_hidden:
        unhide(fight, me)
    if fight and fight.is_round_over:
        fight.settle()  # which clears the last round's marks of having moved
    seen = fight.seen if fight else []
    party = [] if rules.units else table.world.party()  # a warband has no health of its own
    everyone = [*party, *(each.sheet for each in seen)]
    standing = {sheet.ref: sheet for sheet in everyone if not rules.is_down(sheet)}
    unspent = [c for c in seen if not c.place["has_moved"] and c.sheet.ref != actor.ref]
    report = act()
    after = fallen(rules, standing.values(), actor)
    if fight and me:
        worn_off = [told for each in unspent if each.place["has_moved"] for told in wear_off(each)]
        after += [{"text": text} for text in (*worn_off, *fight.moved(me, round_number, up))]
    if report is None:
        return None
    lines = [*report.get("lines", []), *after]
    lines = for_the_other_side(lines) if me and me.side == FOES else lines
    return {**report, "lines": [*lines, *next_round(table, fight, round_number)]}


def fallen(rules: Combat, stood: Iterable[Sheet], actor: Sheet) -> list[Line]:
    verb = ":" if rules.units else " is"  # a unit's name is often a plural
    return [
        outcome(f"{sheet.name}{verb} {rules.down_as(sheet)}", good=sheet.ref != actor.ref)
        for sheet in stood
        if rules.is_down(sheet)
    ]


def next_round(table: Table, fight: Fight | None, round_number: int) -> list[Line]:
    """If that round has just ended, the rolls for the order of the next."""
    return ranking.for_new_round(table, fight) if fight and fight.now[0] > round_number else []


def whose(table: Table, fight: Fight, combatant: Combatant) -> str:
    """The name that goes with this one's turn: their own, or their warband's."""
    return (table.world.sheet(combatant.side) if fight.rules.units else combatant.sheet).name


def side_of(combatant: Combatant) -> str:
    return "the party" if combatant.side == PARTY else "the foes"


def possessive(name: str) -> str:
    return name + ("'" if name.endswith("s") else "'s")
