"""What a server does now and then, unasked."""

import logging
import threading
import time

from django.db import connection

from config.backups import daily
from sessions.features.transfer import deliveries, moving

logger = logging.getLogger(__name__)

FIRST, EVERY = 10, 300  # seconds. The first page is drawn before any of them starts


def start() -> None:
    threading.Thread(target=keep_at_them, name="chores", daemon=True).start()


def keep_at_them() -> None:
    time.sleep(FIRST)
    while True:
        for chore in (deliveries.sweep, moving.discard_abandoned, daily.attend):
            try:
                chore()
            except Exception:
                logger.exception("Could not do a chore")
            finally:
                connection.close()
        time.sleep(EVERY)
