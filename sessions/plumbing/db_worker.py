"""Long jobs that need the database, run in a worker process so that no table waits for them."""

from pkgutil import resolve_name
from typing import Any

import django
from django.db import connection

from sessions.plumbing import database, process_pool

SECONDS = 900


def job(function: str, *args: Any) -> tuple[Any, ...]:
    """For `uploads.decode`. By its dotted name, since a worker can't import models until set up."""
    return run, connection.settings_dict["NAME"], function, *args


def run(database_name: str, function: str, *args: Any) -> Any:
    django.setup()
    database.keep_own_connection()
    connection.settings_dict["NAME"] = database_name
    try:
        return resolve_name(function)(*args)
    finally:
        connection.close()


def wait_for(function: str, *args: Any) -> None:
    """The second half of something that has begun, which no limit on its player may refuse."""
    database.release()
    process_pool.run(SECONDS, *job(function, *args))
