"""How Napkin's processes keep out of each other's way."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections
from filelock import BaseFileLock, FileLock, Timeout

from accounts.tokens import digest, new_token
from config.databases import SERVER_NAME

ADVISORY_LOCK = int.from_bytes(b"napkin")


def changing_folder() -> BaseFileLock:
    """One process at a time prepares the data folder."""
    return FileLock(settings.DATA_DIR / "prepare.lock")


@contextmanager
def changing_tables() -> Iterator[None]:
    """One process at a time migrates or restores."""
    if connection.vendor == "sqlite":
        with changing_folder():
            yield
        return
    holder = connections.create_connection(DEFAULT_DB_ALIAS)
    with holder.temporary_connection() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])


@contextmanager
def serving() -> Iterator[None]:
    """Hold a file of our own. The system lets go of it however we end."""
    folder = settings.DATA_DIR / "serving"
    folder.mkdir(exist_ok=True)
    with FileLock(file := folder / f"{team()}{new_token()}.lock"):
        yield
    file.unlink(missing_ok=True)


def team() -> str:
    """Processes that share a Redis keep each other in step."""
    return f"{digest(settings.REDIS_URL)[:12]}-" if settings.REDIS_URL else ""


def has_rival() -> bool:
    """Whether a server that would not hear from this one is using the SQLite file."""
    if connection.vendor != "sqlite":
        return False
    return any(not (team() and file.name.startswith(team())) for file in held_files())


def is_serving() -> bool:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity"
                " WHERE datname = current_database() AND application_name = %s",
                [SERVER_NAME],
            )
            return cursor.fetchone() is not None
    return any(held_files())


def held_files() -> Iterator[Path]:
    for file in settings.DATA_DIR.glob("serving/*.lock"):
        try:
            with FileLock(file, blocking=False):
                pass
        except Timeout:
            yield file
        else:
            file.unlink(missing_ok=True)
