"""No secret reaches the wrong person, by any road."""

import json

import pytest

from rules.errors import Refusal
from sessions.live.frames import Rendered
from sessions.models import Event
from tests.cast import Person

SECRET = "7373737"  # too long to turn up in a time's microseconds
ROLL = f"1d1+{int(SECRET) - 1}"  # so that only the result holds the secret


def roads(person):
    """All that the server will show this person, by page, push, replay, poll, API and search."""
    pushes = (Rendered(event).for_player(person.id) for event in Event.objects.all())
    return {
        "page": person.page(),
        "older": person.page("log/", before=10**6),
        "push": "".join(pushes),
        "replay": person.replay(),
        "poll": person.page("updates/", after=0),
        "api": person.api.get(f"/api/campaigns/{person.campaign.pk}/events").text,
        "search": person.page("search/", q=""),
    }


def knows(person):
    found = {road: SECRET in text for road, text in roads(person).items()}
    assert len(set(found.values())) == 1, found
    return found["page"]


@pytest.mark.parametrize(
    ("text", "fields", "knowers"),
    [
        (f"/r {ROLL}", {}, "Gail Pat Quinn"),
        (f"/gmroll {ROLL}", {}, "Gail Pat"),
        (f"/blindroll {ROLL}", {}, "Gail"),
        (f"/selfroll {ROLL}", {}, "Pat"),
        (ROLL, {"mode": "gm"}, "Gail Pat"),
        (f"I search [[{ROLL}]]", {"mode": "blind"}, "Gail"),
        (f"/pr {ROLL}", {"mode": "self"}, "Gail Pat Quinn"),
        (f"talk of {SECRET} is no roll", {"mode": "self"}, "Gail Pat Quinn"),
        (f"/w [Quinn Quick] {SECRET}", {}, "Pat Quinn"),
        (f'/W "quinn quick" [[{ROLL}]]', {}, "Pat Quinn"),
        (f"/w gm {SECRET}", {}, "Gail Pat"),
    ],
)
def test_a_line_reaches_its_audience_alone(gail, pat, quinn, text, fields, knowers):
    answer = pat.say(text, **fields)
    people = {"Gail": gail, "Pat": pat, "Quinn": quinn}
    assert [name for name, person in people.items() if knows(person)] == knowers.split()
    assert (SECRET in json.dumps(answer, default=str)) == ("Pat" in knowers)


@pytest.mark.parametrize("text", [SECRET, f"/r {ROLL}"])
def test_the_picker_whispers_talk_and_rolls(gail, pat, quinn, text):
    pat.say(text, to=quinn.id)
    assert [knows(gail), knows(pat), knows(quinn)] == [False, True, True]


def test_a_sheet_roll_obeys_the_switch(gail, pat, quinn):
    gorp = pat.make()
    seq = pat.do("move", character=gorp.pk, move="check", mode="blind")["seq"]
    seen = [next((e for e in p.events() if e["seq"] == seq), None) for p in (gail, pat, quinn)]
    assert "total" in seen[0]
    assert not {"total", "lines", "success"} & seen[1].keys()
    assert seen[2] is None


def test_a_blind_request_is_for_the_gm_alone(gail, pat, quinn):
    request = gail.do("request_roll", players=[pat.id], formula=ROLL, blind=True)
    with pytest.raises(Refusal, match="Not everyone has rolled"):
        gail.do("reveal", seq=request["seq"])
    pat.do("answer", pending=request["asked"][0]["pending"])
    assert [knows(gail), knows(pat), knows(quinn)] == [True, False, False]
    gail.do("reveal", seq=request["seq"])
    assert knows(quinn)


def test_searching_for_a_secret_does_not_confirm_it(gail, pat):
    gail.do("save_table", name="Loot", text="A wyvern egg")
    table = gail.campaign.random_tables.get()
    gail.do("roll_table", table=table.pk, mode="gm")
    request = gail.do("request_roll", players=[pat.id], formula="d6 # x", blind=True)
    pat.do("answer", pending=request["asked"][0]["pending"])
    assert "wyvern" in gail.page("search/", q="WYVERN")
    assert "Nothing found" in pat.page("search/", q="wyvern")
    assert "Nothing found" not in gail.page("search/", q="1d6")
    assert "Nothing found" in pat.page("search/", q="1d6")


def test_someone_who_joins_later_inherits_no_secrets(gail, pat):
    pat.say(f"/gmroll {ROLL}")
    assert not knows(Person("Late", gail.campaign).join())


def test_the_gm_reveals_a_hidden_roll_once(gail, pat, quinn):
    seq = pat.say(f"/blindroll {ROLL}")["seq"]
    for person in (pat, quinn):
        with pytest.raises(Refusal):
            person.do("reveal", seq=seq)
    assert gail.do("reveal", seq=seq)["by"]["name"] == "Pat"
    assert knows(quinn)
    with pytest.raises(Refusal, match="not a hidden roll"):
        gail.do("reveal", seq=seq)


@pytest.mark.parametrize("text", [f"/selfroll {ROLL}", f"/w gm {SECRET}"])
def test_the_gm_cannot_reveal_a_self_roll_or_a_whisper(gail, pat, text):
    with pytest.raises(Refusal):
        gail.do("reveal", seq=pat.say(text)["seq"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("/w Nobody hi", "Nobody here is called “Nobody”"),
        ("/w Quinn hi", r"brackets: /w \[Quinn Quick\]"),
        ("/w Gail hi", "More than one"),
        ("/wisper Gail hi", "no command /wisper"),
        ("/sr 2d6", "/blindroll"),
    ],
)
def test_a_line_that_goes_astray_is_an_error_for_its_sender_alone(pat, quinn, text, cause):
    quinn.make("Gail")
    count = Event.objects.count()
    with pytest.raises(Refusal, match=cause):
        pat.say(text)
    assert Event.objects.count() == count
