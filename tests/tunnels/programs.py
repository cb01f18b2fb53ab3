import re
import shlex
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.services import free_port

ROOT = Path(__file__).parents[2]


class Programs:
    """A folder to be the whole of PATH, with stand-ins in it."""

    def __init__(self, folder, *names):
        self.folder = folder / "bin"
        self.folder.mkdir()
        self.path = str(self.folder)
        (self.folder / "started").touch()
        (self.folder / "port").write_text(str(free_port()))
        self.install(*names)

    def install(self, *names):
        """Each is a script that stays between Napkin and its program."""
        for name in names:
            command = shlex.join([sys.executable, "-m", "tests.tunnels.stand_in", name, self.path])
            file = self.folder / name
            file.write_text(f'#!/bin/sh\ncd {shlex.quote(str(ROOT))}\n{command} "$@"\n')
            file.chmod(0o755)

    def behave(self, mode):
        (self.folder / "mode").write_text(mode)

    @property
    def started(self):
        return [int(each) for each in (self.folder / "started").read_text().split()]

    @property
    def running(self):
        found = []
        for pid in self.started:
            with suppress(psutil.NoSuchProcess):
                if (process := psutil.Process(pid)).status() != psutil.STATUS_ZOMBIE:
                    found.append(process)
        return found


def eventually(found):
    deadline = time.monotonic() + 45
    while not (result := found()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def addresses(server, count=1):
    """Once it has printed this many."""
    pattern = re.compile(r"Friends anywhere reach it at (\S+)")
    eventually(lambda: len(pattern.findall(server.printed)) >= count)
    return pattern.findall(server.printed)
