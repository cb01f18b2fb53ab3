import json

import pytest

from rules.errors import Refusal
from sessions.features.discord import addresses, messages
from sessions.features.discord.delivering import SERVICE
from sessions.features.discord.models import DiscordUser, Webhook
from sessions.features.dispatch import calling, steps
from sessions.models import Event, Pending
from tests.sessions import fights
from tests.sessions.live_page import LivePage
from tests.stand_in import HANG

ID = "123456789012345678"


@pytest.fixture
def discord(service, gail, pat):
    pat.say("From before")
    gail.do("set_discord", url=service.webhook())
    return service


def rewrite(entry, **fields):
    event = Event.objects.get(seq=entry["seq"])
    event.data |= fields
    event.save()


def test_posts_rolls_scenes_and_recaps_go_in_order_from_now_on(discord, deliver, gail, pat):
    gail.do("start_session")
    gail.do("new_scene", title="The deck")
    pat.say("Hello @everyone <@1>")
    pat.say("/r d1+4")
    gail.do("rename_campaign", name="Boat")
    gail.do("end_session")
    deliver()
    deliver()
    names = [message["username"] for message in discord.messages]
    assert names == ["Napkin", "Napkin", "Pat", "Pat", "Napkin"]
    _, scene, post, roll, recap = discord.texts
    assert scene.startswith("### Scene 1: The deck")
    assert post == r"Hello @everyone \<@1>"
    assert roll.endswith("= **5**")
    assert recap.startswith("# Boat: session 1")
    assert all(each["allowed_mentions"] == {"parse": []} for each in discord.messages)
    assert {call.path for call in discord.calls} == {"/api/webhooks/123/secret-token?wait=true"}


def test_the_table_is_told_but_nobody_is_shown_the_address(discord, gail, pat):
    assert "now goes to Discord" in pat.events()[-1]["text"]
    assert "Discord (on)" in pat.page()
    assert "It is on." in pat.page("discord/")
    assert "secret-token" not in gail.page("discord/") + str(list(Event.objects.values()))


def test_the_owner_picks_what_goes(discord, deliver, gail, pat):
    gail.do("choose_for_discord", sends=["rolls"])
    pat.say("Talk")
    pat.say("/r d1")
    deliver()
    gail.do("set_discord", url="")
    pat.say("/r d1")
    deliver()
    assert len(discord.texts) == 1


def test_nothing_hidden_goes_until_it_is_revealed(discord, deliver, gail, pat):
    gail.do("choose_for_discord", sends=["posts", "rolls", "scenes", "notices"])
    pat.make()
    fights.begin(gail, {}, {"choices": {"name": "Lurker"}, "hidden": True})
    deliver()
    gail.do("adjust_combatant", combatant=fights.who(gail, "Lurker").id, by=-1)
    count = len(discord.texts)
    pat.say("/w gm psst")
    pat.say("/r d6", to=gail.id)
    hidden = [pat.say("/r d1+76", mode=mode) for mode in ("self", "gm", "blind")]
    gail.do("request_roll", players=[pat.id], formula="d6", blind=True)
    pat.do("answer", pending=Pending.objects.get().pk)
    deliver()
    assert len(discord.texts) == count
    assert "Lurker" not in str(discord.messages)
    gail.do("reveal", seq=hidden[-1]["seq"])
    deliver()
    assert discord.texts[-1].endswith("**77**\n\n*Revealed by Gail.*")


def test_a_requested_roll_goes_once_when_it_is_made(discord, deliver, gail, pat):
    gail.do("request_roll", players=[pat.id], formula="d1+8", reason="Ice")
    pat.do("answer", pending=Pending.objects.get().pk)
    deliver()
    assert [each["username"] for each in discord.messages] == ["Gail", "Pat"]
    assert ["**9**" in text for text in discord.texts] == [False, True]


def test_an_entry_goes_as_it_now_stands(discord, deliver, gail, pat):
    rewrite(pat.say("Oops"), pieces=[], deleted=True)
    rewrite(pat.say("Helo"), pieces=["Hello"], edited=True)
    scene = gail.do("new_scene", title="Deck", text="Spoiler")
    gail.do("undo", seq=scene["seq"])
    deliver()
    assert discord.texts == ["Hello\n\n*Edited.*", "Gail undoes “Scene 1: Deck”."]


def test_a_long_post_goes_in_parts_and_resumes_at_the_right_one(discord, deliver, pat):
    text = "🎲" * 1500 + " word" * 400
    pat.say(text)
    discord.answer(200)
    discord.answer(500)
    deliver()
    deliver()
    assert all(len(each.encode("utf-16-le")) <= 4000 for each in discord.texts)
    assert "".join(discord.texts).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize("name", ["DisCord fan", "clyde", "here", "@#:```", "x" * 200])
def test_names_are_made_fit_for_discord(name):
    made = messages.username(name).lower()
    assert 1 <= len(made) <= 80
    assert not any(each in made for each in ("discord", "clyde", "here", "@", "#", ":", "`"))


def test_a_refused_name_moves_into_the_text_and_a_refused_text_is_skipped(discord, deliver, pat):
    for status in (400, 200, 400, 400):
        discord.answer(status)
    for text in ("One", "Two", "Three"):
        pat.say(text)
    deliver()
    assert discord.texts == ["**Pat**\nOne", "Three"]


def test_it_waits_as_long_as_discord_asks(discord, deliver, pat):
    discord.answer(429, retry_after=100.5)
    discord.answer(200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "100"})
    pat.say("One")
    pat.say("Two")
    counts = []
    for _ in range(5):
        deliver(60)
        counts.append(len(discord.calls))
    assert counts == [1, 1, 2, 2, 3]
    assert discord.texts == ["One", "Two"]


def test_outages_lose_nothing_and_no_redirect_is_followed(discord, deliver, gail, pat, monkeypatch):
    monkeypatch.setattr(calling, "PATIENCE", 1)
    discord.answer(HANG)
    discord.answer(307, {"Location": f"{discord.url}/elsewhere"})
    discord.answer(503)
    pat.say("One")
    pat.say("Two")
    for _ in range(3):
        deliver()
    assert "error 503" in gail.page("discord/")
    deliver()
    assert discord.texts == ["One", "Two"]
    assert not any("elsewhere" in call.path for call in discord.calls)


def test_a_deleted_webhook_stops_it_and_the_owner_is_told(discord, deliver, gail, pat):
    page = LivePage(gail)
    page.update()
    discord.answer(404, code=10015)
    for text in ("One", "Two"):
        pat.say(text)
        deliver()
    assert len(discord.calls) == 1
    assert "no longer has" in gail.events()[-2]["text"]
    assert "Set it up again" in gail.page()
    assert "webhook" not in pat.page()
    page.update()
    page.check()
    gail.do("set_discord", url=discord.webhook("new"))
    pat.say("Three")
    deliver()
    assert discord.texts == ["Three"]


def test_a_test_says_how_it_went(discord, gail):
    address = f"{gail.campaign.get_absolute_url()}discord/test/"
    assert "took the test" in gail.browser.post(address).text
    assert discord.texts == ["This is a test from **The Jail on the Boat**."]
    discord.answer(404)
    assert "no longer has" in gail.browser.post(address).text


def test_a_player_is_pinged_once_on_each_turn(discord, deliver, gail, pat):
    def pings():
        return [each for each in discord.messages if each["allowed_mentions"].get("users")]

    pat.do("set_discord_id", id=ID)
    pat.make(**fights.HERO)
    fights.begin(gail, {})
    deliver()
    pat.say("Thinking")
    deliver()
    (ping,) = pings()
    assert ping["content"] == f"<@{ID}> Your turn."
    assert ping["allowed_mentions"] == {"parse": [], "users": [ID]}
    for name in ("Gorp", "Bee"):
        gail.do("end_turn", combatant=fights.who(gail, name).id)
    deliver()
    assert len(pings()) == 2
    assert ID not in json.dumps(gail.events(), default=str)


def test_a_name_is_no_discord_id(pat):
    with pytest.raises(Refusal, match="17 to 19 digits"):
        pat.do("set_discord_id", id="pat#1234")


def test_rows_end_with_their_seat_or_campaign(discord, gail, pat):
    pat.do("set_discord_id", id=ID)
    gail.do("remove_player", player=pat.id)
    assert not DiscordUser.objects.exists()
    gail.do("delete_campaign")
    assert not Webhook.objects.exists()


@pytest.mark.parametrize(
    "url",
    [
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.example.org/api/webhooks/1/a",
        "https://discord.com@example.org/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/a/../../../users",
        "https://discord.com/channels/1/2",
        "general",
    ],
)
def test_only_discords_webhooks_are_accepted(url, settings):
    settings.DISCORD_URL = "https://discord.com"
    with pytest.raises(Refusal, match="not a webhook"):
        addresses.cleaned(url)


def test_discords_other_names_are_understood(settings):
    settings.DISCORD_URL = "https://discord.com"
    path = "/api/webhooks/1/a-B_c?thread_id=2"
    assert addresses.cleaned(f" https://ptb.discordapp.com{path} ") == f"https://discord.com{path}"


def test_of_two_couriers_that_read_the_same_step_one_takes_it(discord, pat):
    pat.say("One")
    first, second = Webhook.objects.get(), Webhook.objects.get()
    assert [steps.store(each, steps.HOLD) for each in (first, second)] == [True, False]
    assert steps.take(SERVICE, first.pk) is None


def test_a_revealed_request_goes_with_its_results(discord, deliver, gail, pat):
    request = gail.do("request_roll", players=[pat.id], formula="d1+76", blind=True)
    pat.do("answer", pending=request["asked"][0]["pending"])
    gail.do("reveal", seq=request["seq"])
    deliver()
    assert "77" in str(discord.messages)


def test_the_undo_of_a_revealed_move_follows_it(discord, deliver, gail, pat):
    hero = pat.make()
    fights.begin(gail)
    secret = pat.do("move", move="attack", character=hero.pk, mode="gm")
    gail.do("reveal", seq=secret["seq"])
    deliver()
    gail.do("undo", seq=secret["seq"])
    deliver()
    assert "undoes" in discord.messages[-1]["content"]
