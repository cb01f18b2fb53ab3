"""Slow work, in other processes. A busy thread here would hold up every table's rolls."""

import logging
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from pebble import ProcessExpired

from rules.errors import Refusal
from sessions.errors import Unavailable
from sessions.plumbing.worker import Worker, context

T = TypeVar("T")

logger = logging.getLogger(__name__)

# Jobs that may take longer than this, such as pictures, have workers of their own, so that odds
# never queue behind them.
BRIEF = 30  # seconds
WORKERS = 2  # of each kind
FAILURES = (BrokenProcessPool, ProcessExpired, TimeoutError)


class TookTooLong(Refusal):
    pass


class Crew:
    def __init__(self) -> None:
        self.idle: SimpleQueue[Worker] = SimpleQueue()
        for _ in range(WORKERS):
            self.idle.put(Worker())

    @contextmanager
    def worker(self, wait: bool = True) -> Iterator[Worker]:
        worker = self.idle.get(wait)
        try:
            yield worker
        finally:
            self.idle.put(worker)


for_brief_jobs, for_long_jobs = Crew(), Crew()


def run(seconds: float, job: Callable[..., T], *args: Any) -> T:
    """Wait for a job, which is killed if it runs for longer than it may.

    Its time starts when a worker has started, read the job and imported its module.
    """
    try:
        with (for_brief_jobs if seconds <= BRIEF else for_long_jobs).worker() as worker:
            return worker.run(seconds, job, *args)
    except (TimeoutError, ProcessExpired):
        raise TookTooLong("That was too much work for the server.") from None
    except BrokenProcessPool:
        logger.exception("Could not start a worker")
        raise Unavailable("The server can't do that just now. Try again in a moment.") from None


def is_working() -> bool:
    """Whether a job can be run. If every worker is at one, that says so."""
    try:
        with suppress(Empty), for_brief_jobs.worker(wait=False) as worker:
            worker.run(BRIEF, os.getpid)
    except FAILURES:
        return False
    return True


def head_start() -> None:
    """The process that workers are forked from can load the rules while the server loads."""
    with suppress(OSError):  # the first job will meet it again, and report it
        context()


def warm_up() -> None:
    """Start the workers for brief jobs before anybody is waiting for one."""

    def start_each() -> None:
        with suppress(*FAILURES):  # the signal that stops a server may reach its workers too
            for _ in range(WORKERS):
                with for_brief_jobs.worker() as worker:
                    worker.attempt(BRIEF, os.getpid)

    # Not a daemon: a worker whose server ends while it is starting prints a traceback.
    threading.Thread(target=start_each).start()
