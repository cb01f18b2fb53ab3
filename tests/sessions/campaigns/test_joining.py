import re

import pytest

from accounts.models import Player
from sessions.features.campaigns.actions import seats
from sessions.models import Campaign, SeatClaim
from tests.cast import Person, fresh, new_browser, signed_in_as


@pytest.fixture
def second(stranger):
    """Another table, whose GM is Sid."""
    return Campaign.objects.start(stranger.player, "Second", "usr")


@pytest.fixture
def watch_link(gail):
    return re.search(r'"Link for watching" value="([^"]+)"', gail.page("invite/"))[1]


def test_opening_an_invite_changes_nothing(gail):
    for path in (gail.campaign.invite_path, f"{gail.campaign.invite_path}again/"):
        assert new_browser().get(path, {"name": "Ann"}).status_code == 200
    assert Player.objects.count() == 1


def test_a_name_seats_a_guest_who_may_not_start_campaigns(gail):
    browser = new_browser()
    response = browser.post(gail.campaign.invite_path, {"name": "<b>Ann"}, follow=True)
    assert response.redirect_chain == [(gail.campaign.get_absolute_url(), 302)]
    assert "<b>Ann" not in response.text
    assert not gail.campaign.seats.get(player=signed_in_as(browser)).player.may_start_campaigns


def test_a_name_that_is_taken_points_to_the_old_seat(pat):
    page = new_browser().post(pat.campaign.invite_path, {"name": "PAT"}).text
    assert "Someone at this table is called PAT" in page
    assert 'value="PAT"' in page


def test_a_full_table_leaves_no_guest_behind(gail, monkeypatch):
    monkeypatch.setattr(seats, "MAX_SEATS", 1)
    assert "is full" in new_browser().get(gail.campaign.invite_path).text
    assert "is full" in new_browser().post(gail.campaign.invite_path, {"name": "Ann"}).text
    assert Player.objects.count() == 1


def test_an_invite_renames_a_player_at_other_tables_only_if_they_say_so(pat, second):
    page = pat.browser.post(second.invite_path, {"name": "Zed"}).text
    assert (fresh(pat.player).name, second.seats.count()) == ("Pat", 1)
    assert "at every table" in page
    pat.browser.post(second.invite_path, {"name": "Zed", "everywhere": "on"})
    assert (fresh(pat.player).name, second.seats.count()) == ("Zed", 2)
    assert second.events.get().data["text"] == "Zed sits down at the table."


def test_a_refused_join_renames_nobody(gail, stranger):
    gail.do("archive_campaign")
    stranger.browser.post(gail.campaign.invite_path, {"name": "Zed", "everywhere": "on"})
    assert fresh(stranger.player).name == "Sid"


def test_no_new_name_may_be_taken_at_any_of_a_players_tables(pat, second):
    for path in ("/account/name/", second.invite_path):
        page = pat.browser.post(path, {"name": "GAIL", "everywhere": "on"}).text
        assert fresh(pat.player).name == "Pat"
        assert "Someone at The Jail on the Boat is called GAIL" in page
    for name in ("PAT", "Sid"):
        pat.browser.post("/account/name/", {"name": name})
        assert fresh(pat.player).name == name


def test_the_link_for_watching_seats_only_spectators(gail, watch_link):
    browser, bot = new_browser(), Person("Bot")
    browser.post(watch_link, {"name": "Ann"})
    bot.api.post("/api/join", {"invite": watch_link}, "application/json")
    for watcher in (signed_in_as(browser), bot.id):
        assert gail.table.roster.is_spectator(watcher)


def test_the_link_for_watching_leads_to_no_players_seat_or_invite(gail, pat, quinn, watch_link):
    gail.do("set_role", player=quinn.id, role="spectator")
    browser, again = new_browser(), f"{watch_link}again/"
    pages = [browser.get(watch_link), browser.post(again, {"player": pat.id}, follow=True)]
    assert not SeatClaim.objects.exists()
    pages.append(browser.post(again, {"player": quinn.id}, follow=True))
    assert "Waiting for" in pages[-1].text
    assert not any(gail.campaign.invite in page.text for page in pages)


def test_the_api_gives_a_link_for_watching_too(gail, pat):
    made = gail.api.post("/api/campaigns", {"name": "B", "game": "usr"}, "application/json").json()
    pat.api.post("/api/join", {"invite": made["watch_invite"]}, "application/json")
    assert pat.player.seats.get(campaign=made["id"]).role == "spectator"


def test_replacing_the_invite_replaces_the_link_for_watching(gail, watch_link):
    gail.do("replace_invite")
    assert new_browser().get(watch_link).status_code == 404


def test_an_archived_campaigns_invite_says_so_before_asking_anything(gail, pat):
    gail.do("archive_campaign")
    for path in (gail.campaign.invite_path, f"{gail.campaign.invite_path}again/"):
        page = new_browser().get(path).text
        assert "is archived" in page
        assert "<form" not in page
    assert pat.browser.get(gail.campaign.invite_path).url == gail.campaign.get_absolute_url()


def test_an_archived_campaign_offers_only_what_it_allows(gail, pat):
    gail.do("archive_campaign")
    menu = gail.page("campaign/")
    assert set(re.findall(r'data-action="(\w+)"', menu)) == {
        "archive_campaign",
        "delete_campaign",
        "pass_campaign",
        "remove_player",
    }
    assert "Save</button>" not in gail.page("house-rules/")
    assert "Add sheet fields" not in gail.page()
    assert "no seat at any table" not in pat.browser.get("/").text
