import re

import pytest

from rules.errors import Refusal
from rules.games import GAMES
from sessions.features.cards import cards
from tests.sessions.desk.helpers import upload
from tests.sessions.live_page import LivePage, Room
from tests.sessions.transfer.test_file import exported, round_trip, text_of


def titles(person):
    return [each.values["title"] for each in cards.on_table(person.table)]


def add(person, title, **more):
    return person.do("add_card", title=title, **more)["card"]


@pytest.mark.parametrize("game", GAMES)
def test_in_every_game_a_card_is_ticked_and_undone_on_open_pages(gail, pat):
    page = LivePage(gail)
    page.update()
    card = add(pat, "Doom", track="clock", size=4)
    page.update()
    ticks = [pat.do("tick_card", card=card, by=by) for by in (1, 9, 1)]
    assert [each["text"] for each in ticks[:2]] == ["Doom: 1 of 4.", "Doom: 4 of 4."]
    pat.do("undo", seq=ticks[1]["seq"])
    page.update()
    page.check()
    assert "1 of 4" in page.parts["cards"]


def test_a_progress_track_is_marked_in_ticks(pat):
    card = add(pat, "Vow", track="progress", step=2)
    told = [pat.do("tick_card", card=card)["text"] for _ in range(3)]
    assert told == ["Vow: ½ of 10.", "Vow: 1 of 10.", "Vow: 1½ of 10."]
    pat.do("edit_card", card=card, title="The vow")
    assert pat.do("tick_card", card=card)["text"] == "The vow: 2 of 10."


@pytest.mark.parametrize("game", ["usr"])
def test_a_new_scene_puts_away_what_is_not_kept_and_undo_brings_it_back(gail, pat):
    passing = add(pat, "Smoke")
    add(pat, "Vow", kept=True), add(gail, "Trap", secret=True)
    page = LivePage(pat)
    scene = gail.do("new_scene", title="The hall")
    assert (titles(pat), titles(gail)) == (["Vow"], ["Vow", "Trap"])
    page.update()
    gail.do("undo", seq=scene["seq"])
    page.update()
    assert "Smoke" in page.parts["cards"]
    pat.do("put_card_away", card=passing)
    assert "Smoke" in pat.page("cards/")
    pat.do("put_card_away", card=passing, back=True)
    pat.do("move_card", card=passing, direction="down")
    assert titles(pat) == ["Vow", "Smoke"]


@pytest.mark.parametrize("game", ["usr", "badassery"])
def test_a_secret_card_sends_players_nothing_until_it_is_shown(gail, pat):
    room = Room(gail.campaign)
    gms, players = LivePage(gail, room), LivePage(pat, room)
    room.update()
    card = add(gail, "The cellar floods", track="clock", secret=True)
    for action in ("tick_card", "put_card_away"):
        room.update()
        assert ("floods" in gms.parts["cards"], players.sent) == (True, [])
        gail.do(action, card=card)
    gail.do("put_card_away", card=card, back=True)
    assert "floods" not in pat.page() + text_of(exported(pat))
    with pytest.raises(Refusal, match="no such card"):
        pat.do("tick_card", card=card)
    shown = gail.do("show_card", card=card)
    room.update()
    assert "1 of 6" in players.parts["cards"]
    gail.do("undo", seq=shown["seq"])
    room.update()
    assert "floods" not in players.parts["cards"]
    gms.check()


@pytest.mark.parametrize("game", ["usr"])
def test_cards_and_the_scenes_picture_are_in_the_recap_and_the_file(gail, pat):
    gail.do("start_session")
    gail.do("new_scene", title="The mill", text="It *grinds*.")
    upload(gail, "pictures/save/?of=table")
    pat.do("tick_card", card=add(pat, "The miller wakes", track="boxes", size=1))
    add(gail, "Trap", secret=True)
    pat.do("put_card_away", card=add(pat, "Smoke"))
    recap = gail.page(f"sessions/{gail.do('end_session')['session']}/")
    assert "<em>grinds</em>" in recap
    assert "Filled: The miller wakes" in recap
    assert "Trap" not in recap
    page = gail.browser.get(round_trip(gail)).text
    assert all(each in page for each in ("1 of 1", "index-card secret", "scene-picture"))
    gail.do("new_scene", title="Outside")
    assert "scene-picture" not in pat.page()


def test_words_that_were_taken_off_a_card_are_in_no_recap_search_or_file(gail, pat):
    gail.do("start_session")
    gail.do("undo", seq=gail.do("add_card", title="Informer", text="Xylophone")["seq"])
    mole = add(gail, "Mole", text="Xylophone", track="clock", size=2)
    gail.do("edit_card", card=mole, text="Who is it?")
    for by in (2, -1):
        gail.do("tick_card", card=mole, by=by)
    recap = pat.page(f"sessions/{gail.do('end_session')['session']}/")
    assert "Mole. Who is it?" in recap
    assert not re.search("Xylophone|Informer\\. |Filled", recap + str(pat.events()))
    assert "Informer" not in pat.page("search/", q="xylophone")


def test_no_undo_leaves_a_track_fuller_than_it_is_long(gail):
    card = add(gail, "Alarm", track="clock", size=4)
    longer = gail.do("edit_card", card=card, size=8)
    gail.do("tick_card", card=card, by=7)
    with pytest.raises(Refusal, match="First undo “Alarm: 7 of 8”"):
        gail.do("undo", seq=longer["seq"])


def test_nobody_is_told_to_undo_what_has_no_undo(gail, pat):
    add(gail, "First")
    added = gail.do("add_card", title="Second")
    pat.do("move_card", card=added["card"], direction="up")
    with pytest.raises(Refusal, match="“A card is moved”, which has no Undo"):
        gail.do("undo", seq=added["seq"])


def test_where_the_telling_goes_round_any_player_can_prepare_a_secret_card(gail, pat):
    add(pat, "My twist", secret=True)
    assert (titles(pat), titles(gail)) == (["My twist"], [])
    assert "My twist" not in gail.page()


def test_what_was_done_to_a_secret_card_is_not_undone_in_plain_sight(gail):
    card = add(gail, "The cellar floods", track="clock", secret=True)
    tick = gail.do("tick_card", card=card)
    gail.do("show_card", card=card)
    with pytest.raises(Refusal, match="First undo"):
        gail.do("undo", seq=tick["seq"])
