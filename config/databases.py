"""Django's settings for each of the two databases."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured
from django.db.backends.signals import connection_created
from django.dispatch import receiver

SERVER_NAME = "napkin"  # what a server's connections are called in pg_stat_activity


def sqlite(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",  # stands in for the row locks that SQLite lacks
            # FULL syncs every commit. On macOS, only fullfsync gets it past the drive's cache.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
            "PRAGMA secure_delete=ON",
            "timeout": 20,
        },
    }


def postgresql(url: str, is_server: bool) -> dict[str, Any]:
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host/name."
        )
    if not find_spec("psycopg"):
        raise ImproperlyConfigured(
            "DATABASE_URL needs PostgreSQL's driver, which only Linux is given unasked. "
            'Install it beside Napkin: pip install "psycopg[binary,pool]"'
        )
    database: dict[str, Any] = environ.Env.db_url_config(url)
    # Without these, a database that vanishes from the network is waited for for minutes.
    options = {"connect_timeout": 5, "tcp_user_timeout": 20_000, **database.get("OPTIONS", {})}
    if is_server:
        options["application_name"] = SERVER_NAME
        # For requests. The pool's pauses between attempts double, so it soon starts over.
        options["pool"] = {
            "min_size": 1,
            "max_size": 12,
            "max_idle": 10,
            "timeout": 10,
            "reconnect_timeout": 2,
        }
    return database | {"OPTIONS": options, "CONN_HEALTH_CHECKS": True}


@receiver(connection_created)
def insist_on_syncing(connection: Any, **details: object) -> None:
    """PostgreSQL may be set to answer before a commit is on disk. Its other choices all wait."""
    if connection.vendor == "postgresql":
        connection.connection.execute(
            "SELECT set_config('synchronous_commit', 'on', false)"
            " WHERE current_setting('synchronous_commit') = 'off'"
        )
