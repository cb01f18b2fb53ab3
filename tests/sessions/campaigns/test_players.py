from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.cast import Person, fresh, new_browser, signed_in_as


def test_only_the_host_manages_players(pat, quinn):
    assert pat.browser.get("/players/").status_code == 403
    for verb in ("allow", "link", "remove"):
        assert pat.browser.post(f"/players/{quinn.id}/{verb}/").status_code == 403


def test_the_host_decides_who_may_start_campaigns(gail, pat):
    for form, status in [({"allow": ""}, 200), ({}, 403)]:
        gail.browser.post(f"/players/{pat.id}/allow/", form)
        body = {"name": "Mine", "game": "badassery"}
        assert pat.api.post("/api/campaigns", body, "application/json").status_code == status


def test_the_host_can_let_a_player_back_into_their_own_account(gail, pat):
    browser = new_browser()
    browser.post(gail.browser.post(f"/players/{pat.id}/link/").context["link"])
    assert signed_in_as(browser) == pat.id


def test_a_removed_player_loses_every_way_in(gail, pat):
    link = gail.browser.post(f"/players/{pat.id}/link/").context["link"]
    gail.browser.post(f"/players/{pat.id}/remove/")
    assert signed_in_as(pat.browser) is None
    assert pat.api.get(f"/api/campaigns/{pat.campaign.pk}/events").status_code == 401
    assert new_browser().post(link).status_code == 410
    assert list(gail.table.roster.members) == [gail.id]


def test_a_removed_players_sheet_is_no_longer_shared(gail, pat):
    link = pat.do("share_character", character=pat.make().pk, shared=True)["link"]
    gail.browser.post(f"/players/{pat.id}/remove/")
    assert new_browser().get(link).status_code == 404


def test_a_removed_owners_campaign_goes_to_its_longest_seated_guest(gail, pat, quinn):
    type(gail.player).objects.filter(pk=gail.id).update(is_host=False)
    Person("Hugo", is_host=True).browser.post(f"/players/{gail.id}/remove/")
    assert fresh(gail.campaign).owner == pat.player


def test_the_host_cannot_remove_themself(gail):
    assert gail.browser.post(f"/players/{gail.id}/remove/").status_code == 404


def test_more_players_cost_no_more_queries(gail, pat):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            gail.browser.get("/players/")
        return len(captured)

    queries()  # the day's first request renews the cookie
    few = queries()
    for name in "ABC":
        Person(name, gail.campaign).join()
    assert queries() == few
