import json

import pytest

from tests.cast import fresh, new_browser
from tests.sheets.pictures.samples import PHOTO


def post(person, path, body):
    return person.api.post(f"/api/{path}", body, "application/json")


def say(person, text, key="k"):
    body = {"key": key, "action": "say", "text": text}
    return post(person, f"campaigns/{person.campaign.pk}/actions", body)


def events(person, after=0):
    return person.api.get(f"/api/campaigns/{person.campaign.pk}/events", {"after": after})


def refusal(response):
    assert isinstance(response.json()["detail"], str)
    return response.status_code


def test_a_bot_starts_a_campaign_and_another_joins_it_once(gail, stranger):
    made = post(gail, "campaigns", {"name": "Boat", "game": "badassery"}).json()
    assert made["invite"].startswith("http://localhost/join/")
    for _ in range(2):
        assert post(stranger, "join", {"invite": made["invite"]}).json() == {"id": made["id"]}
    assert len(gail.api.get(f"/api/campaigns/{made['id']}/events").json()["events"]) == 1


def test_a_resent_key_gives_the_same_roll_and_is_one_players_own(gail, pat):
    roll = say(pat, "/r 9d1000 # why").json()
    assert type(roll["total"]) is int
    assert say(pat, "/r 9d1000 # why").json() == roll == events(gail).json()["events"][-1]
    assert say(gail, "hello").json()["seq"] == roll["seq"] + 1


def test_events_come_a_page_at_a_time_without_what_the_caller_may_not_see(gail, pat, monkeypatch):
    monkeypatch.setattr("sessions.log.viewing.API_PAGE", 2)
    for text in ["/w gm a", "/w gm b", "/w gm c", "d", "e"]:
        gail.say(text)
    pages = [[e["seq"] for e in events(pat, after).json()["events"]] for after in (0, 5, 6, 10**30)]
    assert pages == [[1, 5], [6], [], []]


def test_a_character_and_its_portrait_are_for_those_who_may_see_them(pat, stranger):
    made = post(pat, "characters", {"game": "badassery", "name": "Иван"}).json()
    path = f"/api/characters/{made['id']}/portrait"
    assert refusal(pat.api.get(path)) == 404
    stored = pat.api.put(path, PHOTO.read_bytes(), "multipart/form-data; boundary=x")
    assert refusal(pat.api.put(path, b"not a picture")) == 400
    assert pat.api.get(path).content == stored.content
    assert refusal(stranger.api.get(path)) == refusal(stranger.api.put(path, b"")) == 404


def test_another_tables_campaign_looks_like_none_at_all(stranger):
    assert refusal(events(stranger)) == refusal(say(stranger, "hello")) == 404
    for number in ("999", "0", "-1", "9" * 30, "x"):
        assert refusal(stranger.api.get(f"/api/campaigns/{number}/events")) == 404


def test_neither_a_cookie_nor_a_wrong_token_opens_the_api(gail):
    for token in ("", "Bearer", "Bearer nope", "Bearer é", "Basic x"):
        path = f"/api/campaigns/{gail.campaign.pk}/events"
        assert refusal(gail.browser.get(path, headers={"Authorization": token})) == 401


def test_a_wrong_method_or_path_gets_json(gail):
    response = gail.api.delete("/api/campaigns")
    assert (refusal(response), response["Allow"]) == (405, "POST")
    for path in ("/api/", "/api/nothing", "/api/campaigns/"):
        assert refusal(gail.api.get(path)) == 404
    assert refusal(events(gail, "soon")) == 400


GAME = b'name = "Ours"\nfield = [{ name = "Fame", start = 7 }]'


def put_game(person, data, content_type="application/x-www-form-urlencoded"):
    return person.api.put(f"/api/campaigns/{person.campaign.pk}/game", data, content_type)


@pytest.mark.parametrize("game", ["plain"])
@pytest.mark.parametrize("content_type", ["application/json", "multipart/form-data; boundary=x"])
def test_the_owner_puts_a_game_file_in_play_once(gail, pat, stranger, content_type):
    gorp = pat.make()
    assert [refusal(put_game(each, GAME)) for each in (pat, stranger)] == [403, 404]
    answers = [put_game(gail, GAME, content_type).json() for _ in range(2)]
    assert answers == 2 * [{"game": fresh(gorp).game_id, "name": "Ours", "has_draft": False}]
    assert fresh(gorp).sheet["fame"] == 7
    assert json.dumps(events(pat).json()).count("changes the game") == 1


@pytest.mark.parametrize(
    ("game", "data", "told"),
    [
        ("plain", b"", "empty"),
        ("plain", b"name = = 1", "line 1"),
        ("plain", b"#" * 2**20 + b"\n", "too big"),
        ("plain", GAME.replace(b"7", b'"@Luck"'), "At field “Fame”, start"),
        ("badassery", GAME, "takes only a file that adds fields"),
        ("badassery", b'extends = "badassery"\n' + GAME.replace(b"Fame", b"Strong"), "already"),
    ],
    ids=range(6),
)
def test_a_game_file_that_the_builder_would_refuse_changes_nothing(gail, game, data, told):
    response = put_game(gail, data)
    assert refusal(response) == 400
    assert told in response.json()["detail"]
    assert fresh(gail.campaign).game_id == gail.campaign.game_id


@pytest.mark.parametrize("game", ["plain"])
def test_a_game_file_leaves_the_draft_alone_and_the_builder_says_that_it_is_behind(gail):
    gail.browser.post(f"{gail.campaign.get_absolute_url()}game/", {"game.rules": "Half written"})
    assert "has changed since" not in gail.page("game/")
    for name in (b"Ours", b"Theirs"):
        assert put_game(gail, GAME.replace(b"Ours", name)).json()["has_draft"]
    assert "Half written" in gail.page("game/", part="game")
    assert "has changed since" in gail.page("game/")


@pytest.fixture
def calls(gail):
    return {
        "campaigns": {"name": "Boat", "game": "badassery"},
        "join": {"invite": gail.campaign.invite},
        "characters": {"game": "badassery", "name": "Gorp"},
        f"campaigns/{gail.campaign.pk}/actions": {"key": "k", "action": "say", "text": "hi"},
    }


def test_a_body_that_is_no_json_object_is_refused(gail, calls):
    for path in calls:
        for body in (b"", b"{", b"[]", b"null", b"7", b'"x"', b"\xff", b"[" * 10**5, b"9" * 5000):
            assert refusal(post(gail, path, body)) == 400, (path, body[:9])


def test_an_odd_value_in_any_field_is_never_a_server_error(gail, calls):
    odd = ["\ud800", "a\0b", "x" * 10**5, "", None, 10**400, float("nan"), [], {}, True]
    for path, body in calls.items():
        for field in body:
            for n, value in enumerate(odd):
                key = {"key": f"{field}{n}"} if "key" in body else {}
                response = post(gail, path, json.dumps(body | key | {field: value}))
                assert response.status_code == 200 or refusal(response) < 500, (path, field, n)


def test_acting_too_fast_slows_only_that_player(gail, pat, settings, monkeypatch):
    monkeypatch.setattr("sessions.plumbing.rate_limit.paid_up", {})
    settings.ACTIONS_PER_MINUTE = 2
    assert [say(pat, "hi", key).status_code for key in "abc"] == [200, 200, 429]
    assert say(gail, "hi").status_code == 200


def test_the_openapi_page_lists_actions_and_every_reference_in_it_leads_somewhere(db):
    document = new_browser().get("/api/openapi.json")
    assert "remove_player" in document.text
    assert "#/$defs/" not in document.text


@pytest.mark.parametrize(
    ("sent", "told", "field"),
    [
        ({}, "has no “action”", "action"),
        ({"action": "sya"}, "unknown “action”: “sya”", "action"),
        ({"action": "move", "move": "check"}, "Say who makes", "character"),
        ({"action": "roll_table", "name": "Lot"}, "is called “Lot”", "name"),
    ],
)
def test_a_careless_action_is_told_what_it_lacks(gail, sent, told, field):
    address = f"/api/campaigns/{gail.campaign.pk}/actions"
    answer = gail.api.post(address, {"key": "k", **sent}, "application/json").json()
    assert told in answer["detail"]
    assert answer["field"] == field


def test_a_wrong_body_names_its_field(gail):
    def start(body):
        return gail.api.post("/api/campaigns", body, "application/json").json()

    assert start({"name": 1, "game": "usr"})["field"] == "name"
    assert start("") == {"detail": "Send a JSON object."}


def test_a_pause_ends_and_a_table_is_rolled_as_the_manual_says(gail):
    assert gail.do("pause", ends=gail.do("pause")["seq"])["text"] == "Play goes on."
    gail.do("save_table", name="Loot", text="A coin\nA comb")
    assert gail.do("roll_table", name="Loot")["name"] == "Loot"
