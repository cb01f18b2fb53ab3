"""The odds of a formula, as it is being typed."""

import threading
from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from random import Random

from rules.dice import Formula
from rules.dice.odds import Odds, TooHard, estimate, odds
from sessions.plumbing import process_pool

EXACT_SECONDS = 0.25
TRIALS = 20_000

newest: dict[int, object] = {}
turns: dict[int, threading.Lock] = defaultdict(threading.Lock)


def for_player(player_id: int, formula: Formula) -> Odds | None:
    """A player has one job in the pool at most. None if a newer request overtook this one."""
    ticket = newest[player_id] = object()
    with turns[player_id]:
        if newest[player_id] is not ticket:
            return None
        return worked_out(replace(formula, comment="", offset=0))


@lru_cache(maxsize=1024)
def worked_out(formula: Formula) -> Odds:
    try:
        return process_pool.run(EXACT_SECONDS, odds, formula)
    except (TooHard, process_pool.TookTooLong):
        return process_pool.run(5, estimate, formula, Random(), TRIALS)
