import json
from dataclasses import dataclass
from zlib import crc32

from rules.combat.fight import Fight
from rules.forecast import FIGHTS, Fighter, forecast
from rules.turns.combatant import PARTY
from sessions.plumbing import process_pool
from sessions.state.table import Table

SECONDS = 20


@dataclass(frozen=True)
class Forecast:
    fights: int
    win: float
    stalemate: float
    rounds: tuple[int, int, int]  # few, likeliest and many: four fights in five are in between
    falls: list[tuple[str, float]]
    tactic: str


def fighters(fight: Fight) -> list[Fighter]:
    """Hidden foes count too: they are there to join in."""
    present = [each for each in fight.combatants if not each.place["out"]]
    return [Fighter(each.sheet.ref, each.side, each.sheet.own_values()) for each in present]


def version(table: Table, fight: Fight) -> int | None:
    """A number that changes whenever the forecast would, or None if there can't be one."""
    found = fighters(fight)
    if not fight.rules.has_forecast or len({each.side == PARTY for each in found}) < 2:
        return None
    return crc32(json.dumps([found, table.house_rules, table.game.id], sort_keys=True).encode())


def make(table: Table, fight: Fight) -> Forecast | None:
    # Seeded by the fight, so that the figures hold still while nothing changes.
    if (seed := version(table, fight)) is None:
        return None
    house_rules = dict(table.house_rules)
    which = table.game.definition or table.game.id
    results = process_pool.run(SECONDS, forecast, which, fighters(fight), house_rules, FIGHTS, seed)
    party = [each.sheet for each in fight.combatants if each.side == PARTY]
    return Forecast(
        fights=results.fights,
        win=results.wins / results.fights,
        stalemate=results.stalemates / results.fights,
        rounds=(results.rounds_at(0.1), results.rounds_at(0.5), results.rounds_at(0.9)),
        falls=[(sheet.name, results.falls[sheet.ref] / results.fights) for sheet in party],
        tactic=fight.rules.tactic_told,
    )
