"""Which database a data folder goes with, so that one variable gone astray opens no other."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.utils import ConnectionHandler

from accounts.models import Player
from config import databases

NOTE = settings.DATA_DIR / "database"
SQLITE, POSTGRESQL = "sqlite", "postgresql"
AFRESH = "postgresql, though it is empty"

IN_DOCKER = "With Docker, put `docker compose run --rm napkin` before a command."
CHANGED = "Using {now} now. What was last played here is in the other database: see DATABASE_URL."
LEFT_BEHIND = """\
PostgreSQL has no players, but {file} has.
To bring them over:              napkin move_to_postgresql
To go on with an empty server:   napkin switch_database
To stay with SQLite, unset DATABASE_URL."""
EMPTIED = """\
PostgreSQL has no players, and this is not its first start. Check DATABASE_URL.
To load a backup:                       napkin restore FILE
To bring over the older SQLite file:    napkin move_to_postgresql
To go on with an empty server:          napkin switch_database"""
NOT_SQLITE = """\
this server's games are in PostgreSQL, but DATABASE_URL is not set.
Set it again. With Docker, deploy/.env needs COMPOSE_FILE=compose.yaml:compose.several.yaml
To use the SQLite file, which lacks what was played since:   napkin switch_database"""
NOT_POSTGRESQL = """\
this server went back to SQLite, but DATABASE_URL is set. Unset it, or:
To bring the SQLite file's games over:   napkin move_to_postgresql --replace
To use PostgreSQL as it is:              napkin switch_database"""


def check(is_to_serve: bool = False) -> None:
    """Before anything is served, stored or backed up."""
    check_kind()
    if is_to_serve and has_changed():
        settle()
    if connection.vendor == SQLITE:
        return
    if not has_players():
        if noted() == AFRESH:
            return
        if sqlite_has_players():
            refuse(EMPTIED if noted() else LEFT_BEHIND.format(file=settings.SQLITE_FILE))
    if noted() != SQLITE:
        settle()


def settle() -> None:
    """Note the one in use. A stray command must not, or only the first would be warned."""
    if noted() or connection.vendor == POSTGRESQL:
        with suppress(OSError):  # with a full disk, people can still read their games
            note(connection.vendor)


def check_kind() -> None:
    """Docker's variables come from files that a command can leave out. Elsewhere they are meant."""
    if has_changed():
        if settings.IN_DOCKER:
            refuse(NOT_SQLITE if connection.vendor == SQLITE else NOT_POSTGRESQL)
        print(CHANGED.format(now=connection.display_name), file=sys.stderr)


def has_changed() -> bool:
    return bool(noted()) and not noted().startswith(connection.vendor)


def refuse(reason: str) -> None:
    raise ImproperlyConfigured(f"{reason}\n{IN_DOCKER}" if settings.IN_DOCKER else reason)


def noted() -> str:
    """Nothing, in a folder that has only ever used SQLite."""
    return NOTE.read_text().strip() if NOTE.exists() else ""


def note(choice: str) -> None:
    if noted() != choice:
        NOTE.write_text(choice)


def has_players() -> bool:
    has_tables = Player._meta.db_table in connection.introspection.table_names()
    return has_tables and Player.objects.exists()


def sqlite_has_players() -> bool:
    if settings.SQLITE_FILE.exists():
        with suppress(DatabaseError), on_sqlite():
            return has_players()
    return False


@contextmanager
def on_sqlite() -> Iterator[None]:
    """This thread uses the data folder's file, whatever DATABASE_URL says."""
    usual = connections[DEFAULT_DB_ALIAS]
    others = ConnectionHandler({DEFAULT_DB_ALIAS: databases.sqlite(settings.SQLITE_FILE)})
    connections[DEFAULT_DB_ALIAS] = others[DEFAULT_DB_ALIAS]
    try:
        yield
    finally:
        connection.close()
        connections[DEFAULT_DB_ALIAS] = usual
