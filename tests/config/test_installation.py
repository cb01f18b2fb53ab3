"""Guests are known only by a cookie, so nothing that a host does in passing may spoil it."""

import httpx
import pytest

from tests.config.helpers import refuses, succeeds
from tests.server import Guest, Server, cookie


@pytest.fixture
def own(tmp_path):
    """A stopped server, where Ann is a guest."""
    with Server(tmp_path, DATABASE_URL="") as server:
        server.invite = server.bots("Gail")[0].start().invite
        server.ann = Guest(server, server.invite)
    return server


def knows(server, guest):
    return httpx.get(f"{server.url}/account/", headers=guest.headers).is_success


def test_a_lost_key_file_is_put_back(own):
    key = (file := own.folder / "data/secret-key").read_text()
    file.unlink()
    with own:
        assert knows(own, own.ann)
    assert file.read_text() == key


def test_a_restore_under_another_key_keeps_guests_and_their_cookies_names(own, tmp_path_factory):
    (own.folder / "data/secret-key").unlink()
    succeeds(own, "backup", file := own.folder / "games.zip")
    new = Server(tmp_path_factory.mktemp("new"), NAPKIN_SECRET_KEY="another")
    succeeds(new, "restore", file)
    with new:
        page = own.ann.http.get(f"{new.url}/account/").raise_for_status()
    assert cookie(page, "csrf") == cookie(own.ann.http, "csrf")
    assert "NAPKIN_SECRET_KEY is not the key that this database keeps" in new.printed


def test_a_host_can_change_the_key_and_sign_everybody_out_on_purpose(own):
    own.env["NAPKIN_SECRET_KEY"] = "another"
    with own:
        assert knows(own, own.ann)
        assert httpx.get(own.invite).is_success
        assert "Stop it first" in refuses(own, "sign_out_all")
    link = succeeds(own, "link").stdout.strip()
    undoing = succeeds(own, "sign_out_all").stdout.partition("restore ")[2].strip()
    own.output.write_text("")
    with own:
        assert not knows(own, own.ann)
        assert httpx.get(link).is_client_error
        assert httpx.get(own.invite).status_code == 404
    assert "NAPKIN_SECRET_KEY" not in own.printed
    succeeds(own, "restore", undoing, "--replace")
    with own:
        assert knows(own, own.ann)
