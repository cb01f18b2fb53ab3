"""Who is online. It is never stored, and it runs out by itself, since goodbyes get lost."""

import time
from collections.abc import Iterable

LASTS = 25
HERE = ""  # this process; others go by their names

# For each campaign, when each (process, player) stops counting.
expiries: dict[int, dict[tuple[str, int], float]] = {}


def seen(campaign_id: int, player_id: int, process: str = HERE) -> None:
    expiries.setdefault(campaign_id, {})[process, player_id] = time.monotonic() + LASTS


def left(campaign_id: int, player_id: int, process: str = HERE) -> None:
    expiries.get(campaign_id, {}).pop((process, player_id), None)


def online(campaign_id: int) -> frozenset[int]:
    return frozenset(player_id for _, player_id in current(campaign_id))


def here(campaign_id: int) -> list[int]:
    return [player_id for process, player_id in current(campaign_id) if process == HERE]


def elsewhere(campaign_id: int, process: str, player_ids: Iterable[int]) -> None:
    """These are all the players that another process has at this table."""
    before = {player_id for where, player_id in current(campaign_id) if where == process}
    for player_id in player_ids:
        seen(campaign_id, player_id, process)
    for player_id in before.difference(player_ids):
        left(campaign_id, player_id, process)


def current(campaign_id: int) -> list[tuple[str, int]]:
    now = time.monotonic()
    known = expiries.get(campaign_id, {}).copy()
    return [who for who, expiry in known.items() if expiry > now]


def forget_empty_tables() -> None:
    for campaign_id in list(expiries):
        if not current(campaign_id):
            del expiries[campaign_id]
