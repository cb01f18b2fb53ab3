"""Holding a connection to the database, and doing without one for a while."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any
from weakref import WeakSet

from django.db import (
    DEFAULT_DB_ALIAS,
    InterfaceError,
    OperationalError,
    connection,
    connections,
    transaction,
)
from django.db.models import QuerySet

TURN = 0.004  # seconds of work in one transaction
GAP = 0.016  # after it, in which a writer that has waited that long is sure to look again


def keep_own_connection() -> None:
    """For a thread that requests wait on. In the pool, it could be waiting for those requests."""
    options = {k: v for k, v in connection.settings_dict["OPTIONS"].items() if k != "pool"}
    connection.settings_dict = {**connection.settings_dict, "OPTIONS": options}


@contextmanager
def ending_reads() -> Iterator[None]:
    """For a connection that is used again. On SQLite, a half-read `iterator` that waits for the
    garbage collector would keep it looking at the past, and unable to write."""
    cursors = WeakSet[Any]()

    def note(execute: Callable[..., Any], *query: Any) -> Any:
        cursors.add(query[-1]["cursor"])
        return execute(*query)

    try:
        with connection.execute_wrapper(note):
            yield
    finally:
        for cursor in list(cursors) if connection.vendor == "sqlite" else ():
            with suppress(sqlite3.ProgrammingError):  # the connection itself has been closed
                cursor.close()


def release() -> None:
    """Give this request's connection back to the pool, before a long wait."""
    if getattr(connection, "pool", None) and not connection.in_atomic_block:
        connection.close()


def reconnect() -> None:
    """After an error. If the database has restarted, every pooled connection is dead as well."""
    connection.close()
    if pool := getattr(connections.create_connection(DEFAULT_DB_ALIAS), "pool", None):
        pool.check()


def scrub() -> None:
    """Empty SQLite's write-ahead log, which still holds what has just been deleted.

    It does not wait for a long reader, such as a backup: the log is then overwritten later.
    """
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            (patience,) = cursor.execute("PRAGMA busy_timeout").fetchone()
            cursor.execute("PRAGMA busy_timeout=25")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            cursor.execute(f"PRAGMA busy_timeout={patience}")


def is_outage(error: BaseException | None) -> bool:
    """Whether the database is away, busy or full, so that the same thing may work later."""
    is_bad_sql = getattr(error and error.__cause__, "sqlite_errorname", "") == "SQLITE_ERROR"
    return isinstance(error, OperationalError | InterfaceError) and not is_bad_sql


def trouble(error: BaseException) -> str:
    """An outage in words for players. The error's own may name hosts and users."""
    is_full = any(words in str(error) for words in ("disk is full", "No space left"))
    return "its disk is full" if is_full else "its database is not working"


@contextmanager
def taking_turns(at_least: float = 0) -> Iterator[None]:
    """One of many transactions in a row, which must not keep the writer out."""
    started = time.monotonic()
    with transaction.atomic():
        yield
    # SQLite has no queue for its one lock: a waiting writer looks now and then, so leave gaps.
    time.sleep(max(time.monotonic() - started, at_least))


def in_turns(
    rows: QuerySet[Any],
    work: Callable[[QuerySet[Any]], object] = QuerySet.delete,
    at_once: int = 100,
) -> None:
    """Delete any number of rows, or else change them so that they no longer match."""
    while ids := list(rows.values_list("pk", flat=True)[: at_once * 50]):
        while ids:
            with taking_turns(at_least=GAP):
                deadline = time.monotonic() + TURN
                while ids:
                    some, ids = ids[:at_once], ids[at_once:]
                    work(rows.model.objects.filter(pk__in=some))
                    if time.monotonic() > deadline:
                        break
