import os
import re
import signal
import socket
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx
import psutil
import pytest
from django.core.management import get_commands

from tests import services
from tests.config.helpers import refuses, succeeds
from tests.server import Server, submit
from tests.services import free_port, is_running
from tests.sheets.pictures.samples import PHOTO

OUR_PACKAGES = ("accounts", "config", "sessions", "sheets")


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """A server that is not running, which these tests start, claim and stop."""
    return Server(tmp_path_factory.mktemp("own"), DATABASE_URL="")


def test_a_port_in_use_gets_a_plain_message(server, own):
    complaint = refuses(own, "--no-browser", "--port", str(server.port))
    assert complaint.startswith(f"Port {server.port} is in use.")


def test_a_second_server_on_one_sqlite_file_is_refused_with_the_first_ones_address(own):
    with own:
        for port in (own.port, free_port()):
            complaint = refuses(own, "--no-browser", "--port", str(port))
            assert complaint.startswith(f"Napkin is already running at {own.url}\n")
        assert own.run("link").stdout.startswith(own.url)


def test_of_two_servers_that_start_together_on_one_sqlite_file_one_runs(tmp_path):
    (tmp_path / "data").mkdir()  # empty, so that both would make the tables
    pair = [Server(tmp_path, DATABASE_URL="") for _ in range(2)]
    with ThreadPoolExecutor() as pool:
        starts = [pool.submit(each.start) for each in pair]
    running = [start.result() for start in starts if not start.exception()]
    assert [each.stop() for each in running] == [0]
    assert any(f"already running at {running[0].url}" in each.printed for each in pair)


@services.needed
def test_processes_that_share_a_redis_may_share_an_sqlite_file(tmp_path):
    shared = {"DATABASE_URL": "", "REDIS_URL": services.REDIS_URL}
    with Server(tmp_path, **shared), Server(tmp_path, **shared):
        assert "already running" in refuses(Server(tmp_path, DATABASE_URL=""), "--no-browser")


@pytest.mark.parametrize(
    ("arguments", "variables", "complaint"),
    [
        (["--public-url", "https://["], {}, "must look like https://"),
        (["--port", "70000"], {}, "invalid port"),
        (["createsuperuser"], {}, "napkin link"),
        (["--host", ""], {}, "invalid host"),
        (["link"], {"NAPKIN_ACTIONS_PER_MINUTE": "lots"}, "must be a whole number"),
        (["link"], {"NAPKIN_OPEN_SIGNUP": "maybe"}, "must be true or false"),
        (["link"], {"DATABASE_URL": "postgres:///napkin"}, "set NAPKIN_SECRET_KEY"),
        (["link"], {"DATABASE_URL": "napkin", "NAPKIN_SECRET_KEY": "k"}, "postgres://"),
        (["link"], {"REDIS_URL": "localhost"}, "redis://"),
        (["link"], {"NAPKIN_DATA_DIR": __file__}, "can't be its data folder"),
    ],
)
def test_a_bad_setting_is_named_without_a_traceback(tmp_path, arguments, variables, complaint):
    result = Server(tmp_path, **variables).run(*arguments)
    assert result.returncode
    assert complaint in result.stderr
    assert "Traceback" not in result.stderr


def test_help_names_each_of_napkins_own_commands(server):
    own = {name for name, app in get_commands().items() if app.startswith(OUR_PACKAGES)}
    assert set(re.findall(r"^  napkin (\w+)", server.run("help").stdout, re.M)) == {*own, "migrate"}


def test_management_commands_work_too(server):
    assert "[X] 0001_initial" in server.run("showmigrations", "play").stdout


def test_the_link_leaves_the_log_once_the_server_is_claimed(own):
    with own, httpx.Client(follow_redirects=True) as browser:
        link = own.run("link").stdout.strip()
        assert browser.get(own.printed_link).is_success
        assert submit(browser, link, name="Hana").url.path == "/"
    own.output.unlink()
    with own:
        pass
    assert "/sign-in/" not in own.printed
    assert "napkin link" in own.printed
    assert not Path(own.env["NAPKIN_DATA_DIR"], "secret-key").stat().st_mode & 0o077


def test_a_terminal_is_always_shown_a_link(own):
    ours, theirs = os.openpty()
    command = [own.command, "--no-browser", "--port", str(own.port)]
    with (
        subprocess.Popen(command, env=own.env, stdout=theirs) as process,
        os.fdopen(ours) as screen,
    ):
        os.close(theirs)
        line = next(line for line in screen if "sign-in" in line)
        process.terminate()
    assert line.startswith(f"Sign in: {own.url}/sign-in/")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_in_the_middle_of_play_leaves_no_process_behind(own, how):
    with own:
        (bot,) = own.bots("Gail")
        made = bot.start().post("characters", game="badassery")
        path = f"/api/characters/{made['id']}/portrait"
        assert bot.http.put(path, content=PHOTO.read_bytes()).is_success
        workers = psutil.Process(own.process.pid).children(recursive=True)
        assert workers
        with bot.socket():
            for worker in workers if how == signal.SIGINT else []:
                worker.send_signal(how)  # as Ctrl+C does
            assert own.stop(how) == (-how if how == signal.SIGKILL else 0)
    deadline = time.monotonic() + 30
    while any(map(is_running, workers)):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert "Traceback" not in own.printed


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("pause", [0, 0.15])
def test_stopping_while_the_workers_start_prints_nothing(own, how, pause):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(own.serve_command(), env=own.env, process_group=0, **pipes) as process:
        assert "is running" in process.stdout.readline()
        time.sleep(pause)
        os.killpg(process.pid, how)  # to all of its processes, as a terminal sends it
        assert (process.communicate()[1], process.returncode) == ("", 0)


def test_a_request_that_is_under_way_does_not_keep_the_server_from_stopping(own):
    with own, closing(sqlite3.connect(own.folder / "data/napkin.sqlite3")) as database:
        (bot,) = own.bots("Gail")
        database.execute("BEGIN IMMEDIATE")  # holds up the request
        with socket.create_connection(("127.0.0.1", own.port)) as line:
            body = '{"name": "Boat", "game": "badassery"}'
            line.sendall(
                f"POST /api/campaigns HTTP/1.1\r\nHost: localhost\r\n"
                f"Content-Length: {len(body)}\r\n"
                f"Authorization: {bot.headers['Authorization']}\r\n\r\n{body}".encode()
            )
            assert all(own.is_up() for _ in range(5))
            assert own.stop() == 0


def test_the_deployment_check_is_clean_behind_https(tmp_path):
    server = Server(tmp_path, NAPKIN_PUBLIC_URL="https://napkin.example.org")
    assert "no issues" in succeeds(server, "check", "--deploy").stdout
