"""Rolling for the order: as a fight begins, for a latecomer, and again in a new round."""

from rules.combat import initiative
from rules.combat.fight import Fight
from rules.reports import Line
from rules.turns.combatant import PARTY, Combatant
from sessions.state.table import Table


def roll(table: Table, fight: Fight, rollers: list[Combatant]) -> tuple[dict[str, int], list[Line]]:
    """Their ranks by id, and what the log says. Of a hidden one's roll, nothing is told."""
    # Hidden ones roll last, or the numbers of the others' throws would have gaps.
    rollers = sorted(rollers, key=lambda each: each.is_hidden)
    fighters = [(each.sheet, each.side == PARTY) for each in rollers]
    rolled = dict(zip(rollers, initiative.rolled(fight.rules, fighters, table.world), strict=True))
    told = [line for each, (_, lines) in rolled.items() if not each.is_hidden for line in lines]
    return {each.id: rank for each, (rank, _) in rolled.items()}, told


def rank_all(table: Table, fight: Fight, rollers: list[Combatant], round_number: int) -> list[Line]:
    ranks, lines = roll(table, fight, rollers)
    fight.rerank(ranks)
    fight.record["rolled_in"] = round_number if fight.rules.each_round else None
    return lines


def at_start(table: Table, fight: Fight) -> list[Line]:
    return rank_all(table, fight, fight.combatants, 1) if fight.rules.rolls_for_order else []


def for_latecomers(table: Table, fight: Fight, newcomers: list[Combatant]) -> list[Line]:
    rules = fight.rules
    if not fight.is_on or not rules.rolls_for_order or rules.first_is_for_all:
        return []
    ranks, lines = roll(table, fight, newcomers)
    for each in newcomers:
        fight.rank(each, ranks[each.id])
    return lines


def is_due(fight: Fight) -> bool:
    """Whether a round that is to have its own order has none yet, and nobody has acted in it."""
    if not fight.rules.each_round or fight.is_decided or fight.record["rolled_in"] == fight.now[0]:
        return False
    return fight.gone.isdisjoint(each.id for each in fight.able)


def for_new_round(table: Table, fight: Fight) -> list[Line]:
    """Nothing, unless it is due."""
    if not is_due(fight):
        return []
    round_number, _ = fight.now
    table.doing = f"the order of round {round_number}"
    # A hidden foe keeps its rank: a player could see the GM being asked for its dice.
    rollers = fight.combatants if fight.rules.first_is_for_all else fight.able
    lines = rank_all(table, fight, rollers, round_number)
    fight.begin_round(round_number)
    return [{"text": f"Round {round_number} begins"}, *lines]
