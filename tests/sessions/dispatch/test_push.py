import base64
import re
from datetime import timedelta
from zipfile import ZipFile

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Player
from sessions.features.dispatch import calling
from sessions.features.push import sealing
from sessions.features.push.models import USUAL, Subscription
from sessions.features.transfer import own_data
from sessions.models import Event
from tests.cast import new_browser
from tests.sessions import fights
from tests.stand_in import HANG, Device


def post(person, path, browser=None, **fields):
    address = f"{person.campaign.get_absolute_url()}notifications/{path}/"
    return (browser or person.browser).post(address, fields)


def subscribe(person, service, wants=USUAL, browser=None):
    device = Device(service)
    answer = post(person, "on", browser, endpoint=device.endpoint, wants=wants, **device.keys)
    assert "They are on" in answer.text
    return device


@pytest.fixture
def phone(service, pat):
    return subscribe(pat, service)


def test_a_whisper_is_encrypted_signed_and_linked(phone, service, deliver, gail, pat):
    seq = gail.say("/w Pat The **duke** lies")["seq"]
    deliver()
    assert phone.pushes == [
        {
            "title": "The Jail on the Boat",
            "body": "Gail whispers: The duke lies",
            "url": f"http://localhost/campaigns/{gail.campaign.pk}/?at={seq}",
            "tag": f"campaign-{gail.campaign.pk}",
        }
    ]
    headers = service.calls[0].headers
    token, key = re.fullmatch(r"vapid t=(.+), k=(.+)", headers["authorization"]).groups()
    assert f'data-key="{key}"' in pat.page("notifications/")
    point = base64.urlsafe_b64decode(f"{key}=")
    public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    assert jwt.decode(token, public, ["ES256"], audience="http://127.0.0.1")["sub"]
    assert headers["content-encoding"] == "aes128gcm"
    assert int(headers["ttl"]) > 0


def test_a_mention_goes_and_other_posts_only_if_wanted(phone, service, deliver, gail, pat, quinn):
    eager = subscribe(quinn, service, ["post"])
    gail.say("Morning")
    deliver()
    event = Event.objects.get(seq=gail.say("Well, @Pat?")["seq"])
    event.data["mentions"] = [pat.id]
    event.save()
    deliver()
    quinn.say("My own words")
    deliver()
    assert phone.bodies == ["Gail: Well, @Pat?"]
    assert eager.bodies == ["Gail: Morning", "Gail: Well, @Pat?"]


def test_nothing_is_sent_or_counted_that_its_reader_may_not_see(service, deliver, gail, pat, quinn):
    phone = subscribe(pat, service, [*USUAL, "post"])
    quinn.say("/w gm Pat is the spy")
    quinn.say("I find [[d6]]", mode="blind")
    gail.do("request_roll", players=[quinn.id], formula="d6")
    Event.objects.filter(seq=quinn.say("Oops")["seq"]).update(data={"deleted": True})
    gail.say("Onward")
    deliver()
    assert phone.bodies == ["Gail: Onward"]


def test_each_turn_and_each_request_is_told_once(phone, deliver, gail, pat):
    pat.make(**fights.HERO)
    fights.begin(gail, {})
    deliver()
    gail.do("request_roll", players=[pat.id], formula="d6", reason="Ice")
    deliver()
    gail.say("Well?")
    deliver()
    turn, roll = phone.bodies
    assert turn == "Your turn."
    assert re.fullmatch(r"A roll is waiting\. .* asks for an open roll: Ice", roll)


def test_a_burst_becomes_one(phone, deliver, gail):
    for number in range(3):
        gail.say(f"/w Pat {number}")
        deliver(0)
    deliver(4)
    gail.say("/w Pat " + "🎲" * 3000)
    deliver(4)
    assert phone.bodies == ["Gail whispers: 2\nAnd 2 more."]
    deliver()
    assert phone.bodies[1].endswith("🎲…")
    assert len(phone.service.calls[1].body) <= 4096


def test_none_goes_while_any_tab_is_in_view_or_for_what_it_showed(phone, deliver, gail, pat):
    for tab in "ab":
        post(pat, "look", tab=tab, visible="")
    post(pat, "look", tab="a")
    gail.say("/w Pat Seen")
    deliver(10)
    post(pat, "look", tab="b")
    deliver(10)
    gail.say("/w Pat Unseen")
    deliver(10)
    assert phone.bodies == ["Gail whispers: Unseen"]


def test_a_tab_that_dies_without_a_goodbye_loses_nothing(phone, deliver, gail, pat):
    post(pat, "look", tab="a", visible="")
    gail.say("/w Pat Hello")
    deliver(30)
    assert phone.pushes == []
    deliver(30)
    assert len(phone.pushes) == 1


def test_a_game_night_is_announced_once_an_hour_before(phone, deliver, gail):
    at = (timezone.now() + timedelta(hours=2)).isoformat()
    gail.do("plan_session", at=at)
    deliver(60)
    assert phone.pushes == []
    deliver(3600)
    gail.do("plan_session")
    deliver()
    gail.do("plan_session", at=at, place="Quinn's")
    deliver()
    deliver(3600)
    assert phone.bodies == ["The game starts in 59 minutes."]


def test_it_outlasts_a_service_that_throttles_and_hangs(phone, service, deliver, gail, monkeypatch):
    monkeypatch.setattr(calling, "PATIENCE", 1)
    service.answer(429, {"Retry-After": "60"})
    service.answer(HANG)
    gail.say("/w Pat Hello")
    counts = []
    for _ in range(5):
        deliver(40)
        counts.append(len(service.calls))
    assert counts == [1, 1, 2, 3, 3]
    assert len(phone.pushes) == 1


@pytest.mark.parametrize(("status", "left"), [(404, 0), (410, 0), (403, 1)])
def test_a_refusal_is_not_repeated_and_one_that_is_gone_is_dropped(
    phone, service, deliver, gail, status, left
):
    service.answer(status)
    gail.say("/w Pat Hello")
    deliver()
    deliver()
    assert (len(service.calls), Subscription.objects.count()) == (1, left)


def test_signing_out_ends_that_devices_alone(phone, service, deliver, gail, pat):
    laptop, tablet = new_browser(), new_browser()
    for browser in (laptop, tablet):
        browser.force_login(pat.player, "django.contrib.auth.backends.ModelBackend")
        subscribe(pat, service, browser=browser)
    laptop.post("/sign-out/")
    assert Subscription.objects.count() == 2
    pat.browser.post("/account/elsewhere/")
    gail.say("/w Pat Hello")
    deliver()
    assert len(phone.pushes) == len(service.calls) == Subscription.objects.count() == 1


def test_none_goes_to_a_session_that_has_run_out(phone, service, deliver, gail):
    Session.objects.update(expire_date=timezone.now())
    gail.say("/w Pat Hello")
    deliver()
    assert (service.calls, Subscription.objects.count()) == ([], 0)


@pytest.mark.parametrize("how", ["turned off", "removed", "erased", "passed on"])
def test_a_subscription_ends_with_its_seat(phone, gail, pat, how):
    post(pat, "look", tab="a")
    if how == "turned off":
        post(pat, "off")
    elif how == "removed":
        gail.do("remove_player", player=pat.id)
    elif how == "erased":
        own_data.erase(pat.player)
    else:
        seat = gail.campaign.seats.get(player=pat.id)
        seat.player = Player.objects.create(name="Heir")
        seat.save()
    assert not Subscription.objects.exists()


def test_a_players_data_lists_it_without_its_secrets(phone, pat, tmp_path):
    pat.do("set_discord_id", id="123456789012345678")
    own_data.gather(pat.id, tmp_path / "data.zip")
    account = ZipFile(tmp_path / "data.zip").read("account.json").decode()
    assert '"wants": ["turn"' in account
    assert "123456789012345678" in account
    assert phone.path not in account


def test_bad_subscriptions_are_refused_with_the_cause(service, pat):
    device = Device(service)
    unknown = post(pat, "on", endpoint="https://example.invalid/push", **device.keys)
    assert "only to the push services" in unknown.text
    assert "keys" in post(pat, "on", endpoint=device.endpoint, p256dh="AAAA", auth="A").text
    assert not Subscription.objects.exists()


def test_only_the_browsers_services_are_known():
    hosts = ["fcm.googleapis.com", "web.push.apple.com", "wns2-par02p.notify.windows.com"]
    assert all(sealing.is_known(f"https://{host}/a") for host in hosts)
    others = ["fcm.googleapis.com.example.org", "example.org#.push.apple.com", "notpush.apple.com"]
    assert not any(sealing.is_known(f"https://{host}/a") for host in others)
    assert not sealing.is_known("http://fcm.googleapis.com/a")


def test_a_game_night_that_is_far_off_repeats_nothing_that_was_watched(service, deliver, gail, pat):
    phone = subscribe(pat, service)
    gail.do("plan_session", at=(timezone.now() + timedelta(days=6)).isoformat())
    deliver()
    post(pat, "look", tab="a", visible="1")
    gail.do("request_roll", players=[pat.id], formula="d6")
    post(pat, "look", tab="a")
    deliver(5)
    assert phone.bodies == []
