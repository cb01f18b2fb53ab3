"""Limits on how often things happen, counted in this process."""

import time
from collections.abc import Hashable

from django.conf import settings

from sessions.errors import TooFast

GUESTS_A_DAY = 200  # twice a full table

# For each thing that is counted, the time at which all of it so far is paid for.
paid_up: dict[Hashable, float] = {}


def allows(counted: Hashable, limit: int, seconds: float) -> bool:
    now = time.monotonic()
    owed = max(paid_up.get(counted, now) - now, 0) + seconds / limit
    if owed <= seconds:
        paid_up[counted] = now + owed
    return owed <= seconds


def check(player_id: int) -> None:
    if (limit := settings.ACTIONS_PER_MINUTE) and not allows(player_id, limit, seconds=60):
        raise TooFast(f"Slow down: the limit is {limit} actions a minute.")


def check_guest(invite: str) -> None:
    """Seats are limited, but a guest who joins and leaves again still makes an account."""
    if not allows(invite, GUESTS_A_DAY, seconds=24 * 3600):
        raise TooFast("Too many people have used this invite today. Ask your GM for a new one.")
