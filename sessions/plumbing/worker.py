"""One process for slow work, which is replaced whenever it fails."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import wait
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import forkserver, resource_tracker
from typing import Any, TypeVar

from pebble import CONSTS, ProcessExpired, ProcessPool

T = TypeVar("T")

PRELOADED = [__name__, "django.core.management", "rules.dice.odds", "rules.games"]
TO_START = 60  # seconds for a process to take up a job
# Seconds between a pool's looks at its job's deadline. It goes on looking while it is idle.
CONSTS.sleep_unit = 0.5


class Worker:
    """For one thread at a time.

    Each is a pool of one. The processes of a larger pool share pipes and locks, so one that is
    killed can leave the others stuck.
    """

    pool: ProcessPool | None = None

    def run(self, seconds: float, job: Callable[..., T], *args: Any) -> T:
        try:
            return self.attempt(seconds, job, *args)
        except BrokenProcessPool:  # it was dead before it took up the job
            return self.attempt(seconds, job, *args)

    def attempt(self, seconds: float, job: Callable[..., T], *args: Any) -> T:
        try:
            return self.wait_for(seconds, job, *args)
        except (BrokenProcessPool, ProcessExpired):
            self.discard()
            raise

    def wait_for(self, seconds: float, job: Callable[..., T], *args: Any) -> T:
        try:
            self.pool = self.pool or ProcessPool(1, context=context(), initializer=end_with_server)
            future = self.pool.schedule(job, args, timeout=seconds)
        except (OSError, RuntimeError) as error:
            raise BrokenProcessPool from error
        deadline = time.monotonic() + TO_START + seconds
        while not wait([future], timeout=0.5).done:
            # A pool that breaks as a job is handed in never answers it.
            if not self.pool.active or time.monotonic() > deadline:
                raise BrokenProcessPool
        return future.result()

    def discard(self) -> None:
        if self.pool:
            self.pool.stop()  # type: ignore[no-untyped-call]
            threading.Thread(target=self.pool.join, daemon=True).start()
            self.pool = None


def context() -> Any:
    """Forking a process that has threads is unsafe.

    A fork server has none and has the rules loaded, so a worker is replaced at once.
    """
    if sys.platform == "win32":
        return multiprocessing.get_context("spawn")
    multiprocessing.set_forkserver_preload(PRELOADED)
    resource_tracker.ensure_running()  # first, since starting it unblocks signals
    # Ctrl+C reaches the fork server too, which would print a traceback if it were still loading.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        forkserver.ensure_running()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
    return multiprocessing.get_context("forkserver")


def end_with_server() -> None:
    """In each worker. A server that is killed has no chance to stop them."""

    def watch() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
