"""A backup on each day that the server runs. It goes by the date, since a laptop's timers sleep."""

import logging
import socket
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from config.backups.models import Rota
from sessions.plumbing import database, db_worker
from sessions.plumbing.worker import Worker

logger = logging.getLogger(__name__)

DAY = timedelta(days=1)
TURN = timedelta(hours=1)  # for one process to make it in. After that, any may try again

unrecorded = ""  # a failure that the database could not be told of, as when the disk is full


def attend() -> None:
    global unrecorded
    try:
        if settings.BACKUPS_KEPT and Player.objects.exists() and take_turn():
            make()
        unrecorded = ""
    except Exception as error:
        logger.exception("The daily backup failed: %s", unrecorded := in_words(error))
        with suppress(DatabaseError):
            Rota.objects.update(failure=unrecorded)
            unrecorded = ""


def take_turn() -> bool:
    Rota.objects.get_or_create()
    now = timezone.now()
    is_due = Q(due__lte=now) | Q(due__gt=now + DAY)  # or the clock has been put back
    return bool(Rota.objects.filter(is_due).update(due=now + TURN))


def make() -> None:
    """In a worker of its own, so that no upload waits for it, and none stays in memory."""
    today, worker = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0), Worker()
    job = db_worker.job("config.backups.keeping.add", today.date(), settings.BACKUPS_KEPT)
    database.release()
    try:
        file: Path = worker.run(TURN.total_seconds(), *job)
    finally:
        worker.discard()
    made = datetime.fromtimestamp(file.stat().st_mtime, UTC)
    machine = socket.gethostname() if connection.vendor != "sqlite" else ""
    Rota.objects.update(due=today + DAY, made=made, file=str(file), machine=machine, failure="")


def in_words(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return "It took over an hour."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else f"{error.strerror}."
    return f"{str(error).rstrip('.') or 'Its worker process stopped'}."


def failure() -> str:
    if not settings.BACKUPS_KEPT:
        return ""
    return unrecorded or Rota.objects.values_list("failure", flat=True).first() or ""
