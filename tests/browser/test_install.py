"""Napkin away from its checkout, with only the dependencies that it declares."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from scripts.launch import find_uv, program
from tests.browser import people
from tests.browser.test_evening import play_the_evening
from tests.server import Server

ROOT = Path(__file__).parents[2]
UV = find_uv()


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the files as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("source")
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "tests"), dirs_exist_ok=True)
    shutil.copy(ROOT / ".gitignore", folder)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    author = ["-c", "user.name=Test", "-c", "user.email=test@napkin.test"]
    run("git", *author, "commit", "--no-gpg-sign", "-m", "Napkin", cwd=folder)
    return folder


def installed(requirement, folder):
    # The locked versions, which are in uv's cache already.
    run(
        UV,
        "export",
        "--frozen",
        "--no-hashes",
        "--no-emit-project",
        "-o",
        folder / "pins",
        cwd=ROOT,
    )
    run(UV, "venv", "--python", sys.executable, "venv", cwd=folder)
    run(UV, "pip", "install", "--python", "venv", "-c", "pins", requirement, cwd=folder)
    return Server(folder, command=program(folder / "venv", "napkin"))


def test_a_built_wheel_serves_the_evening(source, tmp_path, new_page):
    run(UV, "build", "--python", sys.executable, "--out-dir", tmp_path, cwd=source)
    with installed(next(tmp_path.glob("*.whl")), tmp_path) as server:
        play_the_evening(server, new_page)
    assert "Traceback" not in server.printed


def test_a_git_url_serves_a_table_with_its_styles_and_scripts(source, tmp_path, new_page):
    with installed(f"git+{source.as_uri()}", tmp_path) as server:
        host, failed = new_page(), []
        host.on("response", lambda response: response.status >= 400 and failed.append(response.url))
        people.claim_server(host, server.printed_link)
        people.start_campaign(host)
        people.say(host, "/r 2d6")
        people.log(host).locator(".die").first.wait_for()
        assert "Atkinson" in host.evaluate("getComputedStyle(document.body).fontFamily")
    assert failed == []
