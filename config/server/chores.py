"""What a server does now and then, unasked."""

import logging
import threading
import time
from itertools import count

from django.db import connection

from config.backups import daily
from sessions.features.campaigns import clearing
from sessions.features.history import word_lists
from sessions.features.transfer import deliveries, moving

logger = logging.getLogger(__name__)

TICK = 10  # seconds. The first page is drawn before any chore starts
CHORES = {  # each with the ticks between its turns
    clearing.clear_deleted: 30,
    deliveries.sweep: 30,
    moving.discard_abandoned: 30,
    daily.attend: 30,
    word_lists.attend: 3,
}


def start() -> None:
    threading.Thread(target=keep_at_them, name="chores", daemon=True).start()


def keep_at_them() -> None:
    for tick in count():
        time.sleep(TICK)
        for chore in (each for each, ticks in CHORES.items() if tick % ticks == 0):
            try:
                chore()
            except Exception:
                logger.exception("Could not do a chore")
            finally:
                connection.close()
