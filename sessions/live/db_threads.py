"""Database reads for the event loop.

Channels would send them all through one thread, where a slow query freezes every table, and
would reconnect for each.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import Error

from sessions.plumbing import database

T = TypeVar("T")

readers = ThreadPoolExecutor(3, "reader", initializer=database.keep_own_connection)


async def read(query: Callable[[], T], threads: ThreadPoolExecutor = readers) -> T:
    """The query may be run twice, because a connection is found dead only by using it."""

    @database.ending_reads()
    def run() -> T:
        try:
            return query()
        except Error:
            database.reconnect()
            return query()

    return await asyncio.get_running_loop().run_in_executor(threads, run)
