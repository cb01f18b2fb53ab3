import pytest

from rules.errors import Refusal
from sessions.errors import NotAllowed
from sessions.features.campaigns.actions.seats import LeaveServer
from sessions.state.roster import rosters
from sessions.writing import catalogue
from sessions.writing.writer import perform
from tests.cast import fresh


def test_a_co_gm_sees_the_gms_rolls_and_runs_fights_but_not_the_seats(gail, pat, quinn):
    gail.do("set_role", player=pat.id, role="gm")
    quinn.say("/blindroll 1d6 # psst")
    assert "psst" in pat.page()
    pat.do("new_fight")
    with pytest.raises(NotAllowed):
        pat.do("set_role", player=quinn.id, role="gm")


def test_a_spectator_may_pause_leave_and_take_back_their_own_and_nothing_else(gail, pat):
    open_to_all = {a.__name__ for a in catalogue.discover() if a.right is None}
    assert open_to_all == {"Pause", "Leave", "ShareCharacter", "DeletePost"}
    character = pat.make()
    gail.do("set_role", player=pat.id, role="spectator")
    assert fresh(character).status == "spare"
    assert not pat.table.controls(character)
    pat.do("pause")
    for action, fields in [("say", {"text": "hi"}), ("pause", {"paused": False})]:
        with pytest.raises(NotAllowed, match="watching"):
            pat.do(action, **fields)
    pat.do("leave")


def test_a_spectator_is_never_the_storyteller_or_asked_to_roll(gail, pat, quinn, load_dice):
    load_dice(6, 1, 3)
    gail.do("roll_order")
    assert pat.table.is_gm
    gail.do("set_role", player=pat.id, role="spectator")
    assert gail.table.roster.gm_ids == [gail.id]
    assert gail.table.roster.order == [quinn.id, gail.id]
    with pytest.raises(Refusal, match="only watching"):
        gail.do("request_roll", players=[pat.id], formula="d6")


def test_a_new_spectators_waiting_roll_is_called_off_and_the_table_told(gail, pat):
    gail.do("request_roll", players=[pat.id], formula="d6")
    gail.do("set_role", player=pat.id, role="spectator")
    assert not gail.campaign.pending.exists()
    assert "about to roll is called off" in pat.replay()
    assert "won't roll: it was called off" in gail.replay()


def test_the_invite_seats_someone_who_only_wants_to_watch(gail, stranger):
    stranger.browser.post(gail.campaign.invite_path, {"name": "Sid", "watch": ""})
    assert "You are watching" in stranger.page()


def test_a_campaign_is_passed_on_whole(gail, pat):
    gail.do("set_role", player=pat.id, role="spectator")
    gail.do("pass_campaign", player=pat.id)
    assert pat.table.roster.gm_ids == [pat.id]
    pat.say("Mine now")
    gail.do("leave")


def test_a_co_gm_inherits_before_an_older_player(gail, pat, quinn):
    gail.do("set_role", player=quinn.id, role="gm")
    perform(gail.player, gail.campaign.pk, LeaveServer())
    assert quinn.table.is_owner


def test_roles_cost_no_query(gail, pat, django_assert_num_queries):
    gail.do("set_role", player=pat.id, role="gm")
    with django_assert_num_queries(2):
        assert rosters([gail.campaign.pk])[gail.campaign.pk].gm_ids == [gail.id, pat.id]


def test_an_archive_is_read_but_not_changed_and_lets_characters_go(gail, pat, stranger):
    character = pat.make()
    gail.do("archive_campaign")
    assert "Archived (1)" in pat.browser.get("/").text
    assert "Gorp" in pat.page()
    for refused in (lambda: pat.say("hi"), stranger.join):
        with pytest.raises(Refusal, match="archived"):
            refused()
    pat.do("take_away", character=character.pk)
    gail.do("archive_campaign", archived=False)
    pat.say("hi")


@pytest.mark.parametrize("is_removed", [True, False])
def test_a_waiting_roll_goes_with_its_players_seat(gail, pat, is_removed):
    gail.do("request_roll", players=[pat.id], formula="d6")
    gail.do("remove_player", player=pat.id) if is_removed else pat.do("leave")
    assert not gail.campaign.pending.exists()
    assert "won't roll: it was called off" in gail.replay()


def test_a_held_handout_stays_held_when_a_former_gm_edits_it(gail, pat, quinn):
    gail.do("set_role", player=pat.id, role="gm")
    letter = {"title": "The twist", "sharing": "chosen", "players": [quinn.id]}
    held = pat.do("save_note", **letter)["note"]
    gail.do("set_role", player=pat.id, role="player")
    pat.do("save_note", note=held, text="Edited", **letter)
    assert "The twist" not in quinn.page("notes/")
    pat.do("save_note", note=held, deliver=True, **letter)
    assert "The twist" in quinn.page("notes/")
