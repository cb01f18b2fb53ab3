"""A real PostgreSQL and Redis on loopback, for as long as tests need them.

`python -m tests.services COMMAND…` runs a command with TEST_DATABASE_URL and TEST_REDIS_URL set.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import redis

with suppress(ImportError):  # Windows on ARM has none, and skips the tests that need it
    import psycopg

# Not DATABASE_URL itself, which may name somebody's real games.
DATABASE_URL, REDIS_URL = os.environ.get("TEST_DATABASE_URL"), os.environ.get("TEST_REDIS_URL")

needed = pytest.mark.skipif(not DATABASE_URL, reason="needs PostgreSQL and Redis: see .ci/run")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def new_database(url=DATABASE_URL):
    name = f"napkin_{os.urandom(6).hex()}"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    return f"{url.rpartition('/')[0]}/{name}"


class Service:
    user = None

    def __enter__(self):
        self.port, self.folder = free_port(), tempfile.mkdtemp(prefix="napkin-service-")
        self.prepare()
        return self.start()

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def launch(self, *command):
        with Path(self.folder, "log").open("a") as log:
            return subprocess.Popen(
                command, cwd=self.folder, user=self.user, stdout=log, stderr=log
            )

    def start(self):
        self.process = self.launch(*self.command())
        wait_for(lambda: self.process.poll() is not None or self.is_up())
        assert self.process.poll() is None, Path(self.folder, "log").read_text()
        return self

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.process.wait(60)


class PostgreSQL(Service):
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it refuses root

    def __init__(self, is_hasty=True):
        self.is_hasty = is_hasty  # tests need not wait for the disk, and the bench must

    @property
    def url(self):
        return f"postgres://napkin@127.0.0.1:{self.port}/postgres"

    def program(self, name):
        debians = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
        return debians[-1] if debians else name

    def prepare(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        options = ["-D", "data", "-U", "napkin", "-A", "trust", "-E", "UTF8", "--no-sync"]
        assert self.launch(self.program("initdb"), *options, "--locale=C").wait() == 0

    def command(self):
        place = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        hasty = ["-c", "fsync=off", "-c", "synchronous_commit=off"]  # Napkin overrules the second
        return [self.program("postgres"), "-D", "data", *place, *(hasty if self.is_hasty else [])]

    def is_up(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def command(self):
        return ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def ask(self, *command):
        with redis.Redis.from_url(self.url) as client:
            return client.execute_command(*command)

    def is_up(self):
        try:
            return self.ask("PING")
        except redis.ConnectionError:
            return False


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that both are stopped
    with PostgreSQL() as database, Redis() as messages:
        urls = {"TEST_DATABASE_URL": database.url, "TEST_REDIS_URL": messages.url}
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | urls))
