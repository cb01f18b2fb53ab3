"""Backups and databases from earlier versions, on a real server."""

import json
import re
import sqlite3
from contextlib import closing
from types import SimpleNamespace
from zipfile import ZipFile

import httpx
import pytest

from sessions import log
from tests.config.helpers import refuses, succeeds
from tests.released.files import RELEASES, like, lines, unpacked
from tests.released.make import PASSWORD, SECRET_KEY
from tests.server import Bot, Server, cookie, submit, until


@pytest.fixture(scope="module", params=RELEASES, ids=lambda release: release.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def seen(release):
    """What that version showed each player, and what they were about to do."""
    return json.loads(unpacked(release / "seen.json.gz"))


@pytest.fixture(scope="module")
def people(release, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("restored"), NAPKIN_SECRET_KEY=SECRET_KEY)
    restored = server.run("restore", release / "backup.zip")
    assert (restored.returncode, restored.stderr) == (0, "")
    with server:
        yield {username: signed_in(server, username) for username in ("gail", "pat", "quinn")}
    assert "Traceback" not in server.printed


def signed_in(server, username):
    """By password, because the backup's own cookies run out."""
    with httpx.Client(base_url=server.url) as browser:
        browser.get("/sign-in/")
        submit(browser, "/sign-in/", username=username, password=PASSWORD)
        shown = submit(browser, "/account/token/").text
        person = Bot(server, re.search(r"\b[0-9a-f]{32}\b", shown)[0])
        person.http.cookies = browser.cookies
    return person


def page(person, path=""):
    return person.http.get(f"/campaigns/{person.campaign}/{path}").raise_for_status()


def sit(people, campaign):
    for person in people.values():
        person.campaign = campaign["id"]


def campaign_of(seen, game):
    return seen["campaigns"].get(game) or pytest.skip(f"That version had no {game}.")


@pytest.mark.parametrize("game", ["badassery", "usr", "dagame", "vsgmr", "home-made", "fate"])
def test_a_restored_campaign_is_as_it_was_left_and_plays_on(release, seen, people, game):
    sit(people, campaign := campaign_of(seen, game))
    for username, events in campaign["logs"].items():
        assert like(events, people[username].events()) == events
        assert "Gorp こんにちは" in page(people[username]).text
    sheet = json.loads((release / f"{game}.json").read_bytes())
    now = people["pat"].http.get(f"/api/characters/{campaign['hero']}/file").json()
    assert like(sheet, now) == sheet
    for username, action, words in campaign["next_steps"]:
        event = people[username].do(**action)
        assert event["kind"] != "wait"
        assert words in json.dumps(event)


def test_the_desk_and_the_board_are_restored(seen, people):
    sit(people, seen["campaigns"]["badassery"])
    gail, pat = people["gail"], people["pat"]
    assert "The jailer" in page(gail, "npcs/").text
    assert "Ambush" in page(gail, "prepared/").text
    assert "Letter" not in page(people["quinn"], "notes/").text
    letter = page(pat, "notes/1/").text
    board = page(pat, "board/news/")
    assert "Meet me at the well." in letter
    assert like(seen["board"]["marks"], board.json()["marks"]) == seen["board"]["marks"] != []
    assert board.json()["marks"][0]["box"] != [0, 0, 0, 0]
    assert board.json()["boards"][0]["map"]["width"] > 1
    for shown in (letter, board.text):
        picture = re.search(r'/campaigns/[^"]+\.webp', shown)[0]
        assert pat.http.get(picture).content.startswith(b"RIFF")


def test_cards_and_fog_are_restored_and_keep_their_secrets(seen, people):
    sit(people, campaign_of(seen, "fate"))
    gail, pat = people["gail"], people["pat"]
    gms, pats = (page(each).text + page(each, "board/news/").text for each in (gail, pat))
    public, secret = ["The tide", "The hall"], ["The mutiny", "The vault", "The trap", "The hoard"]
    assert [words for words in public + secret if words in gms] == public + secret
    assert [words for words in public + secret if words in pats] == public


def rows(backup):
    with ZipFile(backup) as archive:
        ours = [name for name in archive.namelist() if re.match("accounts|sheets|play", name)]
        return {name: lines(archive.read(name)) for name in ours}


def on_the_database_of(release, folder):
    (folder / "data").mkdir()
    (folder / "data/napkin.sqlite3").write_bytes(unpacked(release / "napkin.sqlite3.gz"))
    return Server(folder, DATABASE_URL="")


def test_a_database_is_upgraded_in_place_and_loses_no_row(release, tmp_path):
    server = on_the_database_of(release, tmp_path)
    upgrade = server.run("migrate")
    old, copies = rows(release / "backup.zip"), tmp_path.glob("data/backups/*")
    assert [rows(copy) for copy in copies] == ([old] if "Applying" in upgrade.stdout else [])
    assert server.run("backup", "now.zip").returncode == upgrade.returncode == 0
    new = rows(tmp_path / "now.zip")
    if "play_encounter.jsonl" in old:  # 0.1.0 or before
        old, new = renamed(old), as_one(new)
    assert like(old, new) == old


def renamed(tables):
    """Under today's names, and less the two columns that held nothing of anyone's."""
    names = {"play_encounter": "play_fightrecord", "play_rolltable": "play_randomtablerecord"}
    names |= {"sheets_rulebook": "sheets_edition"}
    tables = {f"{names.get(name[:-6], name[:-6])}.jsonl": rows for name, rows in tables.items()}
    for row in tables["sheets_edition.jsonl"]:
        row["definition"] = row.pop("source")
    for row in tables["play_token.jsonl"]:
        del row["seq"]
    for row in (*tables["play_pending.jsonl"], *(e["replay"] for e in tables["play_event.jsonl"])):
        (row or {}).pop("action_name", None)
    return tables


def as_one(tables):
    """With each event's status and result back among what it says."""
    for row in tables["play_event.jsonl"]:
        public, secret = log.parts(SimpleNamespace(**row))
        row["data"], row["secret"] = public | (row["result"] or {}), secret or None
    return tables


@pytest.fixture
def upgraded(release, tmp_path):
    """Not started yet. `old_cookie` is a session as that version set it, which has not run out."""
    server = on_the_database_of(release, tmp_path)
    with closing(sqlite3.connect(tmp_path / "data/napkin.sqlite3")) as database, database:
        renew = "UPDATE django_session SET expire_date = '9000-01-01' RETURNING session_key"
        server.old_cookie = {"napkin_session": database.execute(renew).fetchall()[0][0]}
    (tmp_path / "data/secret-key").write_text(SECRET_KEY)
    return server


def old_browser(server):
    browser = httpx.Client(base_url=server.url)
    for name, value in (server.old_cookie | {"napkin_csrf": "x" * 32}).items():
        browser.cookies.set(name, value, domain="127.0.0.1")
    return browser


def test_an_upgrade_signs_nobody_out_and_their_open_pages_work(upgraded, seen):
    key = upgraded.old_cookie["napkin_session"]
    with upgraded, old_browser(upgraded) as browser:
        bot = Bot(upgraded, "")
        bot.headers = {"Cookie": f"napkin_session={key}"}
        bot.campaign = seen["campaigns"]["badassery"]["id"]
        with bot.socket(origin=upgraded.url) as socket:
            assert until(socket, "data-seq")
        form = {"name": "Still me", "csrfmiddlewaretoken": "x" * 32}
        assert "Still me" in browser.post("/account/name/", data=form, follow_redirects=True).text
        assert cookie(browser, "session")[1] == browser.cookies["napkin_session"] == key
        submit(browser, "/sign-out/")
        assert key not in browser.cookies.values()


def test_a_server_leaves_alone_the_old_cookie_of_another(upgraded, server):
    with old_browser(upgraded) as browser:
        browser.get(f"{server.url}/sign-up/")
        submit(browser, f"{server.url}/sign-up/", name="Ann")
        submit(browser, f"{server.url}/sign-out/")
        assert browser.cookies["napkin_session"] == upgraded.old_cookie["napkin_session"]


def test_an_older_database_is_not_served_without_its_key(upgraded):
    (file := upgraded.folder / "data/secret-key").unlink()
    for _ in range(2):  # the first leaves a new key in the file
        assert f"Put the old key back in {file}" in refuses(upgraded, *upgraded.serve_command()[1:])
    file.write_text(SECRET_KEY)
    with upgraded, old_browser(upgraded) as browser:
        assert browser.get("/account/").is_success


def test_a_host_whose_key_is_gone_for_good_can_go_on(upgraded):
    (upgraded.folder / "data/secret-key").unlink()
    succeeds(upgraded, "sign_out_all")
    with upgraded, old_browser(upgraded) as browser:
        assert browser.get("/account/").is_redirect


def test_an_older_backup_restored_under_another_key_signs_nobody_out(upgraded, tmp_path_factory):
    succeeds(upgraded, "backup", file := upgraded.folder / "old.zip")
    new = Server(tmp_path_factory.mktemp("new"), NAPKIN_SECRET_KEY="another")
    succeeds(new, "restore", file)
    with new:
        assert httpx.get(f"{new.url}/account/", cookies=upgraded.old_cookie).is_success
