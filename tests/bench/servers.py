"""The two servers under test, and what they use."""

import socket
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
from django.conf import settings

from tests.server import Server

ROOT = Path(__file__).parents[2]


class Floor(Server):
    def serve_command(self):
        self.env["PYTHONPATH"] = str(ROOT)
        listen = ["--bind", "127.0.0.1", "--port", str(self.port), "--verbosity", "0"]
        return [sys.executable, "-m", "daphne", *listen, "tests.bench.floor:application"]

    def is_up(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


@contextmanager
def serving(kind=Server):
    """A new process, on the database that this one fills."""
    folder = settings.DATA_DIR.parent
    shared = {"DATABASE_URL": settings.DATABASE_URL, "REDIS_URL": settings.REDIS_URL}
    shared["NAPKIN_SECRET_KEY"] = settings.GIVEN_SECRET_KEY
    with kind(folder, **shared, NAPKIN_ACTIONS_PER_MINUTE="0") as server:
        yield server
        assert "Traceback" not in server.printed, server.printed


def cpu_seconds(server):
    """User and system time, of every thread and every worker."""
    process = psutil.Process(server.process.pid)
    # Linux's name for another process's clock. psutil would count only in hundredths of a second.
    clocks = [~each.pid << 3 | 2 for each in (process, *process.children(recursive=True))]
    return sum(map(time.clock_gettime, clocks))


def resident_bytes(server):
    return psutil.Process(server.process.pid).memory_info().rss
