import json
import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.utils import timezone

from accounts.models import Player
from sessions.features.desk.models import Note
from sessions.features.pictures import uploads
from sessions.models import Campaign, Change
from sheets.models import Character, Picture
from tests.cast import Person, fresh, new_browser, signed_in_as
from tests.sessions.desk.helpers import PICTURE, illustrate, upload
from tests.sessions.transfer.test_file import exported, imported


def test_a_players_download_has_what_is_theirs_and_no_blind_result(gail, pat):
    pat.make()
    pat.do("save_note", title="../Plan", text=illustrate(pat))
    pat.say("/blindroll 1d6 # psst")
    gail.say("Not Pat's words")
    archive = ZipFile(BytesIO(pat.browser.get("/account/data/").content))
    folders = {name.rpartition("/")[0] for name in archive.namelist()}
    assert folders == {"", "characters", "notes", "pictures"}
    assert json.loads(archive.read("account.json"))["name"] == "Pat"
    said = archive.read("log.jsonl").decode()
    assert '"blind": true' in said
    assert '"total"' not in said
    assert "Not Pat's" not in said


def test_deleting_an_account_erases_what_is_private_and_leaves_tables_running(gail, pat):
    given, _ = pat.make("Given"), pat.make("Kept")
    pat.do("edit", character=given.pk, field="secrets", value="my secret")
    pat.do("hand_over", character=given.pk, player=gail.id)
    pat.do("save_note", title="Plan", text=illustrate(pat))
    gail.do("pass_campaign", player=pat.id)
    alone = Campaign.objects.start(pat.player, "Alone", "badassery")
    assert "not your name" in pat.browser.post("/account/delete/", {"name": "Bob"}).text
    pat.browser.post("/account/delete/", {"name": "pat"})
    assert signed_in_as(pat.browser) is None
    assert list(Player.objects.all()) == [gail.player]
    assert list(Character.objects.all()) == [given]
    assert not Note.objects.exists()
    assert not Campaign.objects.filter(pk=alone.pk).exists()
    assert "my secret" not in str([fresh(given).values, list(Change.objects.values())])
    assert gail.table.is_owner
    assert "Pat has left the server" in gail.page()


def test_the_only_host_keeps_their_account(gail):
    assert "only host" in gail.browser.post("/account/delete/", {"name": "Gail"}).text


def test_a_download_has_the_pictures_of_notes_that_came_in_a_file(gail, pat):
    pat.do("save_note", title="Map", text=illustrate(pat), journal=True)
    browser = new_browser()
    browser.post(re.search(r"/seats/\w+/", imported(exported(gail)).page("invite/"))[0])
    archive = ZipFile(BytesIO(browser.get("/account/data/").content))
    (note,) = (name for name in archive.namelist() if name.startswith("notes/"))
    assert re.search(r"pictures/\w+\.webp", archive.read(note).decode())[0] in archive.namelist()


def test_deleting_an_account_leaves_the_gms_invite_working(gail, pat):
    pat.browser.post("/account/delete/", {"name": "Pat"})
    assert new_browser().get(gail.campaign.invite_path).status_code == 200


def test_the_table_is_told_when_a_removal_by_the_host_replaces_its_invite(gail, pat):
    gail.browser.post(f"/players/{pat.id}/remove/")
    assert new_browser().get(gail.campaign.invite_path).status_code == 404
    assert "invite is replaced" in gail.page()


def test_no_rate_limit_stops_a_deletion_half_way(gail, pat, settings):
    for n in range(5):
        Campaign.objects.start(pat.player, f"Table {n}", "badassery")
    settings.ACTIONS_PER_MINUTE = 2
    pat.browser.post("/account/delete/", {"name": "Pat"})
    assert list(Player.objects.all()) == [gail.player]
    assert list(Campaign.objects.all()) == [gail.campaign]


def test_a_deleted_accounts_pictures_go_with_it(gail):
    ann = Person("Ann")
    ann.campaign = Campaign.objects.start(ann.player, "Alone", "usr")
    ann.do("save_note", title="Map", text=illustrate(ann))
    ann.api.put(f"/api/characters/{ann.make().pk}/portrait", PICTURE.read_bytes())
    upload(ann, f"pictures/save/?of=npc:{ann.do('new_npc', name='Jailer')['npc']}")
    ann.browser.post("/account/delete/", {"name": "Ann"})
    assert not Picture.objects.exists()
    assert not Change.objects.exists()


def test_a_deleted_accounts_picture_stays_only_while_someone_else_uses_it(gail, pat):
    given = pat.make()
    pat.api.put(f"/api/characters/{given.pk}/portrait", PICTURE.read_bytes())
    pat.do("hand_over", character=given.pk, player=gail.id)
    pat.browser.post("/account/delete/", {"name": "Pat"})
    assert gail.browser.get(fresh(given).portrait_url).status_code == 200
    gail.do("set_aside", character=given.pk, status="binned")
    gail.do("delete_character", character=given.pk)
    assert uploads.tidy() == 1


@pytest.mark.parametrize("game", ["usr"])
def test_a_former_gms_download_has_no_npc_that_the_next_may_have_written_on(gail, pat):
    def account():
        return ZipFile(BytesIO(pat.browser.get("/account/data/").content)).read("account.json")

    gail.do("set_role", player=pat.id, role="gm")
    mayor = pat.do("new_npc", name="Mayor")["npc"]
    assert b"Mayor" in account()
    gail.do("set_role", player=pat.id, role="player")
    gail.do("edit_npc", npc=mayor, about="The killer")
    assert b"killer" not in account()


def test_a_campaign_never_passes_to_a_spectator(gail, pat):
    theirs = Campaign.objects.start(pat.player, "Mine", "usr")
    new_browser().post(theirs.watch_path, {"name": "Lurker"})
    assert theirs.seats.count() == 2
    assert "is deleted" in pat.browser.get("/account/delete/").text
    pat.browser.post("/account/delete/", {"name": "Pat"})
    assert not Campaign.objects.filter(pk=theirs.pk).exists()


def test_an_import_that_was_cut_short_goes_with_its_account(gail, pat):
    arriving = Campaign.objects.create(owner=pat.player, arriving_since=timezone.now())
    arriving.seats.create(player=(stand_in := Player.objects.create(name="Quinn", is_active=False)))
    arriving.placements.create(character=Character.objects.create(owner=stand_in, game_id="usr"))
    pat.browser.post("/account/delete/", {"name": "Pat"})
    assert list(Player.objects.all()) == [gail.player]
