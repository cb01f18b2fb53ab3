import re

import pytest
from django.utils import timezone

from accounts import links
from accounts.models import Player, SignInLink
from tests.cast import fresh, new_browser, signed_in_as

pytestmark = pytest.mark.django_db(transaction=True)


def device_link(person):
    return re.search(r"/sign-in/\w+/", person.browser.post("/account/device/").text)[0]


def test_the_first_link_makes_a_host_and_spends_every_other_first_link():
    first, second, browser = links.for_host(), links.for_host(), new_browser()
    browser.post(first, {"name": "  Hana  B "})
    host = Player.objects.get(pk=signed_in_as(browser))
    assert (host.name, host.is_host, host.may_start_campaigns) == ("Hana B", True, True)
    assert new_browser().post(second, {"name": "Late"}).status_code == 410


@pytest.mark.parametrize("name", ["", " ", "\u200b", "\0", "x" * 41])
def test_a_bad_name_is_explained_and_does_not_spend_the_link(name):
    assert 'id="id_name_error"' in new_browser().post(links.for_host(), {"name": name}).text
    assert SignInLink.objects.count() == 1
    assert not Player.objects.exists()


def test_a_link_survives_previews_and_then_signs_in_one_device(pat):
    link, phone = device_link(pat), new_browser()
    assert phone.head(link).status_code == phone.get(link).status_code == 200
    assert signed_in_as(phone) is None
    phone.post(link)
    assert signed_in_as(phone) == signed_in_as(pat.browser) == pat.id
    assert new_browser().post(link).status_code == 410


def test_a_link_is_stored_hashed_and_soon_expires(pat):
    link = device_link(pat)
    assert link.split("/")[2] not in str(SignInLink.objects.values().get())
    assert SignInLink.objects.get().expires <= timezone.now() + links.FOR_A_DEVICE
    SignInLink.objects.update(expires=timezone.now())
    assert new_browser().post(link).status_code == 410


def test_later_host_links_lead_to_the_same_host(gail):
    browser = new_browser()
    browser.post(links.for_host())
    assert signed_in_as(browser) == gail.id


def test_signing_out_elsewhere_ends_other_devices_and_unused_links(pat):
    phone = new_browser()
    phone.post(device_link(pat))
    unused = device_link(pat)
    pat.browser.post("/account/elsewhere/")
    assert (signed_in_as(pat.browser), signed_in_as(phone)) == (pat.id, None)
    assert phone.post(unused).status_code == 410


def test_a_visitor_on_loopback_gets_nothing_but_advice():
    page = new_browser().get("/", follow=True).text
    assert "napkin link" in page
    assert "invite link" in page
    assert new_browser().post("/sign-up/", {"name": "Sid"}).status_code == 404


def test_open_sign_up_makes_players_who_may_start_campaigns_but_are_not_hosts(settings):
    settings.OPEN_SIGNUP, browser = True, new_browser()
    assert "/sign-up/" in browser.get("/sign-in/").text
    browser.post("/sign-up/", {"name": "Sid"})
    sid = Player.objects.get(pk=signed_in_as(browser))
    assert (sid.may_start_campaigns, sid.is_host) == (True, False)


def test_the_cookie_lasts_a_year_and_is_renewed_once_a_day(pat):
    session = pat.browser.session
    session["renewed"] = "2001-01-01"
    session.save()
    cookie = pat.browser.get("/").cookies["napkin_session"]
    assert (cookie["max-age"], cookie["httponly"]) == (365 * 24 * 3600, True)
    assert "napkin_session" not in pat.browser.get("/").cookies


def test_signing_out_takes_a_press(pat):
    assert "no password" in pat.browser.get("/sign-out/").text
    assert signed_in_as(pat.browser) == pat.id
    pat.browser.post("/sign-out/")
    assert signed_in_as(pat.browser) is None


def test_a_new_api_token_is_stored_hashed_and_ends_the_old_one(pat):
    token = pat.browser.post("/account/token/").context["api_token"]
    assert fresh(pat.player).api_token != token
    assert Player.objects.with_api_token(token) == pat.player
    assert pat.api.get(f"/api/campaigns/{pat.campaign.pk}/events").status_code == 401


@pytest.mark.parametrize("path", ["/account/elsewhere/", "/account/token/revoke/"])
def test_a_token_ends_when_it_is_revoked_or_other_devices_are_signed_out(pat, path):
    pat.browser.post(path)
    assert pat.api.get(f"/api/campaigns/{pat.campaign.pk}/events").status_code == 401
    assert signed_in_as(pat.browser) == pat.id


def test_sending_the_same_form_again_does_not_replace_the_token_that_it_made(pat):
    form = dict(re.findall(r'name="(replaces)" value="(\w*)"', pat.browser.get("/account/").text))
    token = pat.browser.post("/account/token/", form).context["api_token"]
    pat.browser.post("/account/token/", form)
    assert Player.objects.with_api_token(token) == pat.player
