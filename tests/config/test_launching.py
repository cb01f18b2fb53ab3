"""scripts/run in a fresh clone. `scripts/wine` does as much for Windows."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from scripts.launch import find_uv
from tests import checkout
from tests.server import Server

EDITIONS = "from rules.games import GAMES; print([game.id for game in GAMES.values()])"


def output_of(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=True, **options).stdout


def path_with(folder, **programs):
    folder.mkdir()
    for name, program in {"dirname": shutil.which("dirname"), **programs}.items():
        (folder / name).symlink_to(program)
    return str(folder)


@pytest.fixture
def clone(tmp_path):
    return checkout.copy_to(tmp_path / "Zoë's games")


def test_with_only_uv_the_first_start_shows_progress_and_the_next_has_none(clone, tmp_path):
    only_uv = {
        "PATH": path_with(tmp_path / "bin", uv=find_uv()),
        "UV_PYTHON": str(Path(sys.executable).resolve()),  # in place of one that it would download
    }
    server = Server(tmp_path, command=clone / "scripts/run", **only_uv)
    with server:
        first = server.printed
    for step in ("Installing the packages", "Preparing the database", "Preparing styles"):
        assert step in first
    assert not (clone / ".tools").exists()
    server.output.write_text("")
    with server:
        assert server.printed.startswith("Napkin is running")

    server.command = clone.rename(tmp_path / "moved") / "scripts/run"
    assert len(server.run("token", "Gail").stdout.split()) == 1  # progress is not in the answer


def test_with_neither_python_nor_uv_it_says_what_to_install(clone, tmp_path):
    stub = shutil.which("false")
    env = {"PATH": path_with(tmp_path / "bin", python3=stub, python=stub)}
    result = subprocess.run([clone / "scripts/run"], env=env, capture_output=True, text=True)
    assert result.returncode == 1
    assert "Python 3.11 or later" in result.stderr


def test_git_for_windows_changes_only_the_line_ends_of_batch_files(clone, tmp_path):
    git = ["git", "-c", "core.autocrlf=true"]
    output_of(*git, "init", cwd=clone)
    output_of(*git, "add", ".", cwd=clone)
    output_of(*git, "checkout-index", "--all", f"--prefix={tmp_path}/out/", cwd=clone)
    for name in checkout.files():
        data = (tmp_path / "out" / name).read_bytes()
        if name.endswith(".cmd"):
            assert data.count(b"\r\n") == data.count(b"\n"), name
        else:
            assert data == (clone / name).read_bytes(), name


def test_crlf_changes_no_edition_of_a_game_and_no_roll(clone, tmp_path):
    checkout.with_crlf(clone)
    here, there = (
        output_of(sys.executable, "-c", EDITIONS, cwd=at) for at in (checkout.ROOT, clone)
    )
    assert here == there
    with Server(tmp_path, PYTHONPATH=str(clone)) as server:
        (bot,) = server.bots("Gail")
        assert bot.start(game="cairn").say("/r 1d1+2")["total"] == 3


def without(folder, *modules):
    """Python runs a `sitecustomize` before any program."""
    (folder / "sitecustomize.py").write_text(
        f"import sys; sys.modules.update(dict.fromkeys({modules}))"
    )
    return {"PYTHONPATH": os.fspath(folder)}


def test_a_laptop_plays_without_the_packages_for_servers(tmp_path):
    with Server(tmp_path, DATABASE_URL="", **without(tmp_path, "uvloop", "psycopg")) as server:
        (bot,) = server.bots("Gail")
        assert bot.start().say("/r 1d1+2")["total"] == 3


def test_postgresql_without_its_driver_says_how_to_get_it(tmp_path):
    database = {"DATABASE_URL": "postgres:///napkin", "NAPKIN_SECRET_KEY": "for tests"}
    result = Server(tmp_path, **database, **without(tmp_path, "psycopg")).run("link")
    assert 'pip install "psycopg[binary,pool]"' in result.stderr
    assert "Traceback" not in result.stderr


def test_a_folder_that_the_output_cannot_spell_does_not_stop_the_greeting(tmp_path):
    variables = {"NAPKIN_DATA_DIR": str(tmp_path / "Данные"), "PYTHONIOENCODING": "cp1252"}
    with Server(tmp_path, **variables) as server:
        assert server.printed_link
