"""A real `napkin` process, with a data folder and a database of its own."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from filelock import FileLock
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests import services
from tests.services import free_port

NAPKIN = Path(sys.executable).with_name("napkin")
SECRET_KEY = os.urandom(32).hex()
TEST_FOLDER = os.environ.get("TEST_FOLDER")  # only under pytest
PREPARE = "from config import prepare; prepare.migrate(); prepare.collect_static()"


class Server:
    watched = {}  # the output of each that has been started, and how much of it has been checked

    def __init__(self, folder, *options, command=NAPKIN, **variables):
        self.folder, self.options, self.command = Path(folder), options, command
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.output = self.folder / f"output-{self.port}.txt"
        ours = ("NAPKIN_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
        if services.DATABASE_URL and "DATABASE_URL" not in variables:
            variables = {
                "DATABASE_URL": services.new_database(),
                "REDIS_URL": services.REDIS_URL,
                "NAPKIN_SECRET_KEY": SECRET_KEY,
                **variables,
            }
        if TEST_FOLDER:
            self.env["TMPDIR"] = TEST_FOLDER  # a killed server leaves files there
        self.variables = variables
        self.env["NAPKIN_BACKUPS_KEPT"] = "0"  # or one would begin in the middle of a test
        self.env |= {"NAPKIN_DATA_DIR": str(self.folder / "data"), **variables}

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    def start(self):
        self.watched.setdefault(self.output, 0)
        self.take_a_head_start()
        with self.output.open("a") as output:
            self.process = subprocess.Popen(
                self.serve_command(),
                env=self.env,
                cwd=self.folder,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        deadline = time.monotonic() + 90
        while not self.is_up():
            assert self.process.poll() is None, self.printed
            assert time.monotonic() < deadline, self.printed
            time.sleep(0.05)
        return self

    def take_a_head_start(self):
        """Half of a first start goes on empty tables and static files, so copy those.

        A test that needs the whole of a first start makes the data folder itself.
        """
        data = Path(self.env["NAPKIN_DATA_DIR"])
        is_special = self.variables.get("DATABASE_URL") or "PYTHONPATH" in self.variables
        if TEST_FOLDER and self.command == NAPKIN and not is_special and not data.exists():
            shutil.copytree(prepared_data(), data, ignore=shutil.ignore_patterns("secret-key"))

    def serve_command(self):
        return [self.command, "--no-browser", "--port", str(self.port), *self.options]

    def is_up(self):
        try:
            return httpx.get(f"{self.url}/healthz", verify=False).is_success
        except httpx.TransportError:
            return False

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()

    @property
    def printed(self):
        return self.output.read_text()

    @classmethod
    def new_errors(cls):
        """What any server has logged as an error, or printed a traceback for, since last asked."""
        records = []
        for output, checked in cls.watched.items():
            text = output.read_text() if output.exists() else ""
            records += re.split(r"^(?=\d{4}-\d\d-\d\d )", text[checked:], flags=re.M)
            cls.watched[output] = len(text)
        return [
            each for each in records if re.search(r"^\S+ \S+ (ERROR|CRITICAL) |Traceback", each)
        ]

    @property
    def printed_link(self):
        return re.findall(r"Sign in: (\S+)", self.printed)[-1]

    def run(self, *arguments):
        return subprocess.run(
            [self.command, *arguments],
            env=self.env,
            cwd=self.folder,
            capture_output=True,
            text=True,
        )

    @contextmanager
    def running(self, *arguments):
        with subprocess.Popen([self.command, *arguments], env=self.env, cwd=self.folder) as process:
            try:
                yield
            finally:
                process.kill()

    def bots(self, *names):
        return [Bot(self, token) for token in self.run("token", *names).stdout.split()]


def prepared_data():
    """Made once for all of pytest's workers."""
    maker = Server(TEST_FOLDER, DATABASE_URL="", NAPKIN_DATA_DIR=f"{TEST_FOLDER}/prepared")
    with FileLock(f"{TEST_FOLDER}/prepared.lock"):
        if not (data := Path(TEST_FOLDER, "prepared")).exists():
            result = maker.run("shell", "-c", PREPARE)
            assert result.returncode == 0, result.stderr
    return data


class Bot:
    """A player who uses the API."""

    def __init__(self, server, token):
        self.server, self.headers = server, {"Authorization": f"Bearer {token}"}
        self.http = httpx.Client(
            base_url=server.url, headers=self.headers, timeout=30, verify=False
        )

    def through(self, server):
        """The same player, at another process."""
        twin = Bot(server, "")
        twin.headers, twin.campaign = self.headers, getattr(self, "campaign", None)
        twin.http.headers = self.headers
        return twin

    def post(self, path, **body):
        response = self.http.post(f"/api/{path}", json=body)
        assert response.is_success, response.text
        return response.json()

    def start(self, *guests, game="badassery", name="The Jail on the Boat"):
        campaign = self.post("campaigns", name=name, game=game)
        self.campaign, self.invite = campaign["id"], campaign["invite"]
        for guest in guests:
            guest.campaign = guest.post("join", invite=self.invite)["id"]
        return self

    def do(self, action, **fields):
        fields.setdefault("key", os.urandom(8).hex())
        return self.post(f"campaigns/{self.campaign}/actions", action=action, **fields)

    def say(self, text, **fields):
        return self.do("say", text=text, **fields)

    def events(self, after=0):
        path = f"/api/campaigns/{self.campaign}/events?after={after}"
        page = self.http.get(path).json()["events"]
        return page and page + self.events(page[-1]["seq"])

    def socket(self, after=0, **options):
        url = f"ws://127.0.0.1:{self.server.port}/ws/campaigns/{self.campaign}/?after={after}"
        options.setdefault("close_timeout", 0.5)  # it is all waited out if frames are unread
        return connect(url, additional_headers=self.headers, proxy=None, **options)


class Guest(Bot):
    """A player who has followed an invite, and has only a cookie."""

    def __init__(self, server, invite, name="Ann"):
        self.server, self.http = server, httpx.Client(base_url=server.url, verify=False)
        self.http.get(invite)
        self.campaign = int(self.submit(invite, name=name).headers["Location"].split("/")[2])
        self.headers = {"Cookie": "=".join(cookie(self.http, "session"))}

    def submit(self, path, **form):
        return submit(self.http, path, **form)


def cookie(browser, kind):
    """The name and value of its "session" or "csrf" cookie, whose name ends in its server's tag."""
    (found,) = (each for each in browser.cookies.items() if each[0].startswith(f"napkin_{kind}_"))
    return found


def submit(browser, path, **form):
    return browser.post(path, data={"csrfmiddlewaretoken": cookie(browser, "csrf")[1], **form})


def until(socket, text):
    frames, deadline = [socket.recv(30)], time.monotonic() + 60
    while text not in frames[-1]:
        assert time.monotonic() < deadline  # heartbeats would keep it waiting for ever
        frames.append(socket.recv(30))
    return frames


def numbers(frames):
    return [int(seq) for seq in re.findall(r'data-seq="(\d+)"', "".join(frames))]


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        until(socket, "nothing says this")
    return closed.value.rcvd.code
