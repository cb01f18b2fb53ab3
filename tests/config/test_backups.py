import json
import sqlite3
import zipfile
from contextlib import closing

import httpx
import pytest

from tests import services
from tests.config.helpers import refuses, succeeds
from tests.faults.play import playing
from tests.server import Guest, Server
from tests.sheets.pictures.samples import PHOTO

SQLITE = {"DATABASE_URL": "", "REDIS_URL": "", "NAPKIN_SECRET_KEY": ""}


def contents(file):
    with zipfile.ZipFile(file) as archive:
        lines = {name: archive.read(name).splitlines() for name in archive.namelist()}
    found = {name: [json.loads(line) for line in rows] for name, rows in lines.items()}
    found["napkin.json"][0]["migrations"].sort()
    return found


def altered(file, copy, name, change):
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(copy, "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))
    return copy


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """A stopped server, whose backup was made in the middle of play."""
    with Server(tmp_path_factory.mktemp("old"), NAPKIN_ACTIONS_PER_MINUTE="0") as server:
        (gail,) = server.bots("Gail")
        server.ann = Guest(server, gail.start().invite)
        kept, gone = (gail.post("characters", game="badassery", name="Иван") for _ in range(2))
        gail.http.put(f"/api/characters/{kept['id']}/portrait", content=PHOTO.read_bytes())
        delete = f"from sheets.models import *; Character.objects.get(pk={gone['id']}).delete()"
        succeeds(server, "shell", "-c", delete)
        server.gail, server.file = gail, server.folder / "games.zip"
        server.sheet = gail.http.get(f"/api/characters/{kept['id']}/file").json()
        with playing(gail):
            succeeds(server, "backup", server.file)
            assert "Stop it first" in refuses(server, "restore", server.file, "--replace")
        server.log = gail.events()
    return server


def test_a_restored_server_has_everything_and_everyone(old, tmp_path):
    new = Server(tmp_path)
    assert not old.file.stat().st_mode & 0o077
    succeeds(new, "restore", old.file)
    succeeds(new, "backup", "again.zip")
    assert contents(tmp_path / "again.zip") == contents(old.file)
    with new:
        gail, ann = old.gail.through(new), old.ann.through(new)
        log = gail.events()
        assert len(log) > 10
        assert log == old.log[: len(log)]
        assert gail.say("and on")["seq"] == len(log) + 1
        assert gail.http.get("/api/characters/1/file").json() == old.sheet
        assert ann.http.get(f"/campaigns/{ann.campaign}/").is_success
        assert gail.post("characters", game="badassery")["id"] == 3  # not the deleted one's


@services.needed
def test_a_server_moves_from_postgresql_to_sqlite_and_back(old, tmp_path):
    (tmp_path / "big").mkdir()
    small, big = Server(tmp_path, **SQLITE), Server(tmp_path / "big", NAPKIN_SECRET_KEY="other")
    succeeds(small, "restore", old.file)
    succeeds(small, "backup", tmp_path / "small.zip")
    succeeds(big, "restore", tmp_path / "small.zip")
    succeeds(big, "backup", tmp_path / "big.zip")
    assert contents(tmp_path / "big.zip") == contents(old.file)
    with big:
        assert httpx.get(f"{big.url}/account/", headers=old.ann.headers).is_success
        assert old.gail.through(big).post("characters", game="badassery")["id"] == 3


def test_restore_overwrites_only_when_asked_and_never_with_a_bad_file(old, tmp_path):
    here, whole = Server(tmp_path), old.file.read_bytes()
    here.bots("Hana")
    succeeds(here, "backup", "before.zip")
    (tmp_path / "short").write_bytes(whole[:-100])
    (tmp_path / "flipped").write_bytes(whole[:200] + bytes(100) + whole[300:])
    altered(old.file, tmp_path / "bad row", "play_event.jsonl", lambda rows: rows + b"{}\n")
    newer = (b'"0001_initial"', b'"9999_later"')
    altered(old.file, tmp_path / "newer", "napkin.json", lambda text: text.replace(*newer))
    assert "--replace" in refuses(here, "restore", old.file)
    for name in ("short", "flipped", "bad row"):
        assert "damaged" in refuses(here, "restore", name, "--replace")
    assert "newer Napkin" in refuses(here, "restore", "newer", "--replace")
    succeeds(here, "restore", old.file, "--replace")
    set_aside = max(tmp_path.glob("data/backups/*"))
    assert contents(set_aside) == contents(tmp_path / "before.zip")


def test_a_backup_replaces_an_earlier_one_and_no_other_file(old, tmp_path):
    (tmp_path / "notes.txt").write_text("The jailer did it.")
    for name, member in [("maps.zip", "cave.png"), ("lookalike.zip", "napkin.json")]:
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr(member, '{"format": 1}')
    for file in list(tmp_path.iterdir()):
        before = file.read_bytes()
        assert "not a backup" in refuses(old, "backup", file)
        assert file.read_bytes() == before
    (earlier := tmp_path / "earlier.zip").write_bytes(old.file.read_bytes())
    succeeds(old, "backup", earlier)
    assert len(contents(earlier)["play_event.jsonl"]) >= len(old.log)


def test_an_upgrade_backs_up_first_and_that_older_backup_restores(tmp_path):
    server = Server(tmp_path)
    server.bots("Hana")
    succeeds(server, "migrate", "auth", "0011")  # as an older version left it
    (by_hand,) = tmp_path.glob("data/backups/before-upgrade-*")
    by_hand.unlink()
    assert "Upgrading" in succeeds(server, "token", "Later").stderr
    (file,) = tmp_path.glob("data/backups/before-upgrade-*")
    succeeds(server, "restore", file, "--replace")
    names = "print(*Player.objects.all())"
    assert succeeds(server, "shell", "-v", "0", "-c", names).stdout == "Hana\n"


def test_a_command_does_not_upgrade_the_database_under_a_running_server(tmp_path):
    with Server(tmp_path, **SQLITE) as server:
        succeeds(server, "migrate", "auth", "0011")  # as an older version has it
        assert "Restart the server first" in refuses(server, "link")


def test_a_database_that_a_newer_napkin_has_used_is_left_alone(tmp_path):
    server = Server(tmp_path, **SQLITE)
    succeeds(server, "migrate")
    with closing(sqlite3.connect(tmp_path / "data/napkin.sqlite3")) as database, database:
        later = "UPDATE django_migrations SET name = '9999' WHERE name LIKE '0012_alter_user_f%'"
        assert database.execute(later).rowcount == 1
    assert "newer Napkin" in refuses(server, "migrate")
