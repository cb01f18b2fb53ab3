import re

import pytest

from rules.errors import Refusal
from sessions.models import Pending
from tests.cast import fresh
from tests.sessions.transfer.test_file import exported, imported

DARE = """name = "Dares"
field = [{ name = "Grit", kind = "counter", maximum = 5 }]
move = [{ name = "Dare", roll = "d6", changes = "Grit loses 2" }]
"""


@pytest.fixture
def real_dice(gail, pat):
    gail.do("set_house_rules", choices={"real_dice": True})
    pat.do("prefer", real_dice=True)


def enter(person, waiting, faces):
    return person.do("answer", pending=waiting["pending"], choices={"faces": faces})


def test_real_dice_need_the_house_rule(pat):
    with pytest.raises(Refusal, match="don't allow"):
        pat.do("prefer", real_dice=True)


def test_each_throw_is_asked_for_and_the_log_marks_the_roll(real_dice, gail, pat):
    waiting = pat.say("/r 2d6!+1")
    assert waiting["question"]["prompt"] == "Roll 2d6 for 2d6!+1"
    waiting = enter(pat, waiting, "6 2")
    assert waiting["question"]["prompt"] == "Roll 1d6 for 2d6!+1"
    assert enter(pat, waiting, "3")["total"] == 12
    assert "Real dice." in gail.page()
    assert not Pending.objects.exists()


def test_faces_count_though_real_dice_were_switched_off_while_they_were_typed(real_dice, pat):
    waiting = pat.say("/r d1000")
    pat.do("prefer", real_dice=False)
    rolled = enter(pat, waiting, "777")
    assert (rolled["total"], rolled["by_hand"]) == (777, True)


def test_wrong_faces_leave_the_roll_waiting(real_dice, pat):
    waiting = pat.say("/r 2d6")
    with pytest.raises(Refusal, match="no such face"):
        enter(pat, waiting, "7 1")
    assert "Roll 2d6" in pat.page()
    assert enter(pat, waiting, "6 1")["total"] == 7


def test_a_die_that_the_server_rolled_is_not_rolled_again(real_dice, pat, load_dice):
    load_dice(777)
    waiting = enter(pat, pat.say("/r d1000+d6"), "")
    assert enter(pat, waiting, "2")["total"] == 779


@pytest.fixture
def gorp(pat):
    return pat.make(strong=7, energy=3)


def test_effects_land_only_when_the_move_is_complete(gorp, real_dice, pat):
    waiting = pat.do("move", character=gorp.pk, move="check", choices={"boost": True})
    assert fresh(gorp).values["energy"] == 3
    assert enter(pat, waiting, "3 4")["success"]
    assert fresh(gorp).values["energy"] == 2


def test_only_the_roller_and_the_gm_can_answer(real_dice, gail, pat, quinn):
    waiting = pat.say("/r d6")
    with pytest.raises(Refusal):
        enter(quinn, waiting, "6")
    assert enter(gail, waiting, "1")["by"]["name"] == "Pat"


def test_a_self_roll_waits_out_of_the_gms_sight(real_dice, gail, pat):
    waiting = pat.say("/selfroll d17")
    assert [bool(re.search(r"\b1?d17\b", each.page())) for each in (pat, gail)] == [True, False]
    with pytest.raises(Refusal):
        enter(gail, waiting, "1")


def test_a_blind_roll_is_never_made_by_hand(real_dice, pat):
    assert pat.say("/blindroll d6")["kind"] == "roll"


def test_a_second_tap_does_not_answer_the_next_question(real_dice, pat):
    waiting = pat.say("/r d6+d6")
    tap = {"pending": waiting["pending"], "question": waiting["question"]["id"]}
    pat.do("answer", **tap, choices={"faces": "6"})
    with pytest.raises(Refusal, match="answered already"):
        pat.do("answer", **tap, choices={"faces": "6"})


def test_calling_off_a_roll_after_a_die_is_down_is_logged(real_dice, pat, quinn):
    waiting = enter(pat, pat.say("/r d6+d8"), "1")
    pat.do("cancel", pending=waiting["pending"])
    assert "Pat calls off a roll" in quinn.page()
    assert not Pending.objects.exists()


def test_requested_rolls_gather_in_one_entry(gail, pat, quinn, load_dice):
    pat.make(strong=7)
    quinn.make("Pip", strong=3)
    request = gail.do("request_roll", players=[pat.id, quinn.id], formula="d6+@strong")
    load_dice(2, 5)
    for person, asked in zip((pat, quinn), request["asked"], strict=True):
        person.do("answer", pending=asked["pending"])
    (entry,) = [event for event in pat.events() if event["kind"] == "request"]
    assert [answer["total"] for answer in entry["answers"].values()] == [9, 8]
    assert gail.replay(after=request["seq"] - 1).count("data-seq") == 1
    assert f'hx-target="#entry-{request["seq"]}"' in gail.replay(after=request["seq"])


def test_a_request_that_someone_cannot_meet_asks_nobody(gail, pat, quinn):
    pat.make()
    with pytest.raises(Refusal, match="For Quinn Quick"):
        gail.do("request_roll", players=[pat.id, quinn.id], move="check")
    assert not Pending.objects.exists()


def test_the_gm_can_name_the_stat_that_a_requested_check_starts_at(gail, pat):
    pat.make(strong=8, bad=5, crap=4)
    assert '<option value="crap">CRAP</option>' in gail.page("request/")
    gail.do("request_roll", players=[pat.id], move="check", choices={"stat": "crap"})
    assert "Roll under 4" in pat.page()
    with pytest.raises(Refusal, match="must be one of: CRAP"):
        pat.do("answer", pending=gail.campaign.pending.last().pk, choices={"stat": "strong"})
    with pytest.raises(Refusal, match="For Pat: Stat must be one of"):
        gail.do("request_roll", players=[pat.id], move="check", choices={"stat": "luck"})


def test_only_the_gm_asks_for_rolls(gail, pat):
    with pytest.raises(Refusal, match="Only the storyteller"):
        pat.do("request_roll", players=[gail.id], formula="d6")


def test_a_waiting_action_needs_the_right_that_it_began_with(real_dice, gail, pat):
    gail.do("set_role", player=pat.id, role="gm")
    pat.do("save_table", name="Road", text="Bees\nMore bees")
    waiting = pat.do("roll_table", table=gail.campaign.random_tables.get().pk)
    gail.do("set_role", player=pat.id, role="player")
    assert "called off" in enter(pat, waiting, "1")["text"]
    assert not gail.campaign.pending.exists()


def test_a_blind_request_is_called_off_once_its_gm_is_one_no_more(gail, pat, quinn):
    asked = gail.do("request_roll", players=[pat.id], formula="d20", blind=True)["asked"]
    gail.do("pass_campaign", player=quinn.id)
    assert "called off" in pat.do("answer", pending=asked[0]["pending"])["text"]


def test_a_secret_roll_that_waits_is_not_for_the_next_gm(real_dice, gail, quinn):
    gail.say("/gmroll 1d20 # Quinn is the traitor")
    gail.do("pass_campaign", player=quinn.id)
    assert "traitor" in gail.page()
    assert "traitor" not in quinn.page()


def test_an_open_request_is_called_off_in_a_campaigns_file(gail, pat):
    gail.do("request_roll", players=[pat.id], formula="d20")
    assert "won't roll: it was called off" in imported(exported(gail)).page()


@pytest.mark.parametrize("game", ["plain"])
def test_a_requested_move_that_changes_a_sheet_can_be_undone(gail, pat):
    gail.api.put(f"/api/campaigns/{gail.campaign.pk}/game", DARE, "text/plain")
    hero = pat.make()
    (asked,) = gail.do("request_roll", players=[pat.id], move="Dare")["asked"]
    made = pat.do("answer", pending=asked["pending"])
    assert f'"undo", "seq": {made["seq"]}' in gail.page()
    assert fresh(hero).sheet["grit"] == 3
    gail.do("undo", seq=made["seq"])
    assert fresh(hero).sheet["grit"] == 5
    request = next(each for each in gail.events() if each["kind"] == "request")
    assert request["answers"][str(pat.id)]["undone"]
