"""What the log and the notices say is true, and can be found again."""

import re

import pytest

from rules.errors import Refusal


@pytest.fixture
def gorp(pat):
    return pat.make()


@pytest.fixture
def by_hand(gail, pat):
    gail.do("set_house_rules", choices={"real_dice": True})
    pat.do("prefer", real_dice=True)


def found(person, **query):
    return person.page("search/", **query).count('class="entry ')


@pytest.mark.parametrize(("command", "told"), [("/r", 3), ("/gmroll", 2), ("/selfroll", 1)])
def test_calling_off_a_roll_is_told_to_those_who_would_have_seen_it(
    gail, pat, quinn, by_hand, command, told
):
    waiting = pat.say(f"{command} d20+d6")["pending"]
    pat.do("answer", pending=waiting, choices={"faces": "17"})
    pat.do("cancel", pending=waiting)
    assert sum("calls off" in person.page() for person in (pat, gail, quinn)) == told


def test_two_requests_for_real_dice_say_what_each_is_for(pat, gorp, by_hand):
    pat.say("/r 2d6 # Sneak")
    pat.do("move", character=gorp.pk, move="check")
    assert re.findall(r"Roll 2d6[^<]*", pat.page()) == [
        "Roll 2d6 for Sneak",
        "Roll 2d6 for Gorp: Check",
    ]


def test_a_request_that_is_declined_says_so(gail, pat):
    request = gail.do("request_roll", players=[pat.id], formula="d6")
    pat.do("cancel", pending=request["asked"][0]["pending"])
    assert "it was called off" in gail.replay(after=request["seq"])
    assert "has not rolled" not in gail.page()


def test_search_finds_totals_outcomes_and_a_players_answers(gail, pat, quinn, load_dice):
    load_dice(17, 3)
    pat.say("/r d20+100 vs 110")
    request = gail.do("request_roll", players=[pat.id, quinn.id], formula="d6+40")
    pat.do("answer", pending=request["asked"][0]["pending"])
    assert [found(gail, q=words) for words in ("117", "Success", "fail", "43")] == [1, 1, 0, 1]
    assert [found(gail, q="43", by=each.id) for each in (pat, quinn)] == [1, 0]


def test_search_does_not_find_a_total_that_is_hidden(gail, pat, load_dice):
    load_dice(17)
    pat.say("/blindroll d20+100")
    assert [found(person, q="117") for person in (gail, pat)] == [1, 0]


def test_the_gms_secret_roll_names_the_gm_once(gail, pat):
    gail.say("/gmroll d6")
    assert "Only the storyteller sees this." in gail.page()


def test_a_saved_roll_is_not_replaced_by_another_of_the_same_name(pat):
    for _ in range(2):
        pat.do("save_roll", text="/gmroll d20 # Sneak")
    with pytest.raises(Refusal, match="saved already, as /gmroll d20"):
        pat.do("save_roll", text="/r d20 # Sneak")


def test_an_unknown_number_is_answered_with_each_known_one_once(pat):
    pat.make()
    with pytest.raises(Refusal) as refusal:
        pat.say("/r d6+@nope")
    names = "hits, maximum_hits, energy, maximum_energy, strong, bad, crap, xp"
    assert str(refusal.value).endswith(f"It has: {names}.")


def test_odds_use_the_sheet_of_whoever_is_speaking(gail):
    gail.make(strong=3)
    npc = gail.do("new_npc", name="Ogre", foe="boss")["npc"]
    assert "9 to 14" in gail.page("odds/", text="/r d6+@grrr", voice=f"npc:{npc}")
