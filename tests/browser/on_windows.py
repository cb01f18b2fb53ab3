"""scripts/run.cmd on Windows' Python, from a checkout with CRLF. Only `scripts/wine` runs these."""

import os
import re
import shutil
import signal
import socket
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from tests import checkout
from tests.browser import people, test_portraits
from tests.server import Server, close_code
from tests.services import wait_for
from tests.sheets.pictures.samples import FILES

pytestmark = pytest.mark.timeout(600)
DISK = Path(os.environ["WINEPREFIX"]) / "drive_c"
CLONE = DISK / "Zoë's games"  # kept between runs, with what it has installed


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def cmd(script, *arguments, clone=CLONE, **options):
    command = ["wine", "cmd", "/c", rf"scripts\{script}.cmd", *arguments]
    text = {"capture_output": True, "encoding": "utf-8", "errors": "replace"}
    return subprocess.run(command, cwd=clone, input="\n", **text, **options)


class OnWindows(Server):
    def __init__(self, folder):
        super().__init__(folder, NAPKIN_DATA_DIR=windows_path(folder / "Данные"))
        self.folder = CLONE

    def serve_command(self):
        # Through pipes, since under Wine 8 Python can't start with a file as its output.
        piped = r': | wine cmd /c scripts\\run.cmd "$@" 2>&1 | cat'
        return ["sh", "-c", piped, "sh", *super().serve_command()[1:]]

    def run(self, *arguments):
        return cmd("run", *arguments, env=self.env)

    def processes(self):
        """Wine's are not each other's children, but they inherit the variables."""
        name = "NAPKIN_DATA_DIR"
        return [
            each
            for each in psutil.process_iter(["environ", "name"])
            if (each.info["environ"] or {}).get(name) == self.env[name]
            and each.info["name"] in ("cmd.exe", "napkin.exe", "python.exe")
        ]

    def is_idle(self):
        return all(each.cpu_percent(0.3) < 10 for each in self.processes())

    def stop(self):
        """Wine turns this signal into Ctrl+C, which a console gives to each of its processes."""
        wait_for(self.is_idle)  # a worker that is still starting would print a traceback
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGINT)
        try:
            wait_for(lambda: not self.processes(), 30)
        finally:
            for process in self.processes():
                process.kill()
            self.process.wait(30)


@pytest.fixture(scope="module", autouse=True)
def _installed():
    for folder in CLONE.glob("[!.]*/"):
        shutil.rmtree(folder)
    checkout.with_crlf(checkout.copy_to(CLONE))
    result = cmd("run", "--version")
    assert result.stdout.startswith("Napkin "), result.stderr


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with OnWindows(tmp_path_factory.mktemp("windows")) as server:
        yield server


def test_an_evening_is_played_backed_up_and_restored(server, new_page, tmp_path):
    host = new_page()
    people.claim_server(host, server.printed_link)
    phone = people.join(new_page(people.PHONE), people.start_campaign(host), "Łucja")
    phone.get_by_label("Message", exact=True).fill("/r 2d6")
    expect(phone.locator("#odds")).to_contain_text("7 on average", timeout=60_000)
    people.say(phone, "/r 2d6 # до встречи")
    expect(people.log(host).locator(".total")).to_have_count(1)

    test_portraits.at_the_editor(phone)
    with phone.expect_response(lambda answer: answer.request.method == "POST", timeout=60_000):
        test_portraits.choose(phone, FILES / "ok-phone.heic")
    portrait = test_portraits.save(phone)

    backup = windows_path(tmp_path / "games.zip")
    assert "Saved everything" in server.run("backup", backup).stdout
    people.say(host, "After the backup")
    expect(people.log(phone)).to_contain_text("After the backup")
    assert "Stop it first" in server.run("restore", backup, "--replace").stderr
    server.stop()
    assert "Restored" in server.run("restore", backup, "--replace").stdout
    server.start()
    expect(people.log(host)).not_to_contain_text("After the backup", timeout=60_000)
    people.is_live(host)
    expect(people.log(host)).to_contain_text("до встречи")
    phone.reload()
    assert test_portraits.portrait(phone).tobytes() == portrait.tobytes()


def test_a_second_server_is_refused(server):
    assert f"already running at {server.url}" in server.run("--no-browser").stderr


def test_more_connections_than_windows_can_watch_do_not_stop_it(server):
    with ExitStack() as lines:
        for _ in range(600):
            last = lines.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
        assert last.recv(1) == b""
    wait_for(server.is_up)


def test_ctrl_c_says_goodbye_and_leaves_no_process(server):
    (bot,) = server.bots("Gail")
    with bot.start().socket() as line:
        line.recv(30)
        server.stop()
        assert close_code(line) == 1012


def test_a_double_click_with_no_python_says_what_to_install_and_waits():
    fresh = DISK / "fresh"
    shutil.copytree(CLONE / "scripts", fresh / "scripts", dirs_exist_ok=True)
    # Like the Store's stand-in, this is found as python.exe, and fails.
    shutil.copy(DISK / "windows/system32/reg.exe", fresh / "python.exe")
    env = os.environ | {"WINEPATH": windows_path(fresh)}
    result = cmd("run", clone=fresh, env=env)
    assert "winget install" in result.stderr
    assert re.search("press any key", result.stdout, re.I)
    assert result.returncode == 1


def test_every_test_loads_and_a_few_are_run():
    result = cmd("test", "-k", "test_manual or test_chat.py or test_cases.py")
    assert result.returncode == 0, result.stdout + result.stderr


def test_uv_on_the_path_is_used():
    fresh = DISK / "with uv"
    shutil.rmtree(fresh, ignore_errors=True)
    checkout.copy_to(fresh)
    # C:\Python's python.exe stands in for the one that uv would download.
    path = rf"C:\{CLONE.name}\.tools\Scripts;{os.environ['WINEPATH']}"
    result = cmd("run", "--version", clone=fresh, env=os.environ | {"WINEPATH": path})
    assert result.stdout.startswith("Napkin "), result.stderr
    assert not (fresh / ".tools").exists()
