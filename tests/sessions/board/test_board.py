import asyncio
import gzip
import json
import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.tokens import new_token
from rules.errors import Refusal
from sessions.errors import NotAllowed, NotFound
from sessions.features.board import gestures
from sessions.features.board.actions import marks
from sessions.features.board.models import Board
from sessions.models import Seat
from sessions.plumbing import rate_limit
from sheets.models import Picture
from tests.cast import Person
from tests.released.files import lines
from tests.sessions import fights
from tests.sessions.board.helpers import LABEL, LINE, draw, news, signals
from tests.sessions.desk.helpers import PICTURE, upload
from tests.sessions.games.test_vsgmr import warband
from tests.sessions.transfer.test_file import exported, imported, send

FACE = re.compile(r'<data id="face-[^"]*" value="(.*?)"></data>')


def faces(person):
    """Of the tokens on their board."""
    known = [json.loads(unescape(each)) for each in FACE.findall(person.page())]
    placed = [token["ref"] for token in news(person)["tokens"]]
    return [face for face in known if face["ref"] in placed]


def test_a_stroke_sends_only_itself(gail, pat, board, refs, sent):
    draw(pat, board, "old")
    earlier = news(gail)
    draw(pat, board, "new")
    (signal,) = signals(sent(gail))
    assert "hx-partial" not in sent(gail)
    assert signal["board"]["marks"] == news(gail, earlier)["marks"]
    assert [(mark["name"], mark["shape"]) for mark in signal["board"]["marks"]] == [("new", LINE)]


def test_what_is_done_on_a_board_that_is_put_away_is_sent_to_no_player(gail, pat, refs, sent):
    lair = gail.do("new_board", name="The lair")["board"]
    for action, fields in [
        ("add_mark", {"name": "a", "shape": LABEL}),
        ("erase_marks", {"names": ["a"]}),
        ("place_tokens", {"refs": [refs["Gorp"]]}),
        ("move_token", {"ref": refs["Gorp"], "x": 1, "y": 1}),
        ("remove_token", {"ref": refs["Gorp"]}),
        ("change_board", {"has_grid": True}),
        ("wipe_board", {}),
        ("delete_board", {}),
    ]:
        gail.do(action, board=lair, **fields)
        assert (bool(sent(gail)), sent(pat)) == (True, ""), action


def test_catching_up_tells_of_erasing_and_of_wiping(gail, pat, board):
    draw(pat, board, "a")
    earlier = news(pat)
    gail.do("erase_marks", board=board, names=["a"])
    assert [mark["is_erased"] for mark in news(pat, earlier)["marks"]] == [True]
    gail.do("wipe_board", board=board)
    assert news(pat, earlier)["is_whole"]


def test_players_change_only_their_own_and_nothing_when_locked(gail, pat, quinn, board, refs):
    draw(pat, board, "a")
    with pytest.raises(NotAllowed):
        quinn.do("erase_marks", board=board, names=["a"])
    for name in ("Gorp", "Bee"):
        with pytest.raises(NotAllowed):
            quinn.do("move_token", board=board, ref=refs[name], x=0, y=0)
    gail.do("change_board", board=board, is_locked=True)
    with pytest.raises(NotAllowed, match="locked"):
        draw(pat, board, "b")
    with pytest.raises(NotAllowed, match="locked"):
        pat.do("move_token", board=board, ref=refs["Gorp"], x=0, y=0)


def test_hidden_foes_and_tokens_reach_no_player(gail, pat, board, refs, sent):
    gail.do("hide_token", board=board, ref=refs["Bee"])
    assert [each["board"] for each in signals(sent(pat))] == [
        {"id": board, "removed": [refs["Bee"]]}
    ]
    assert [face["name"] for face in faces(pat)] == ["Gorp"]
    for name, ref in refs.items():
        gail.do("move_token", board=board, ref=ref, x=7, y=7)
        assert (ref in sent(gail), bool(sent(pat))) == (True, name == "Gorp")
    assert refs["Lurker"] not in f"{pat.events()}{pat.replay()}{pat.page(f'board/{board}/tokens/')}"
    with pytest.raises(NotFound):
        pat.do("move_token", board=board, ref=refs["Lurker"], x=0, y=0)


def test_a_board_and_its_picture_are_secret_until_shown(gail, pat, board):
    lair = gail.do("new_board", name="The lair")["board"]
    Board.objects.filter(pk=lair).update(background=Picture.objects.store(b"webp"))
    address = news(gail)["boards"][1]["map"]["address"]
    assert "lair" not in f"{news(pat, wanted=lair)}{pat.events()}"
    assert pat.browser.get(address).status_code == 404
    gail.do("change_board", board=lair, is_shown=True)
    assert [each["id"] for each in news(pat)["boards"]] == [lair]
    assert pat.browser.get(address).content == b"webp"


def test_a_picture_and_its_settings_are_saved_as_one_change(gail, pat, board):
    earlier = news(pat)
    upload(gail, f"board/{board}/upload/?is_shown=false&name=Lair")
    (saved,) = news(gail)["boards"]
    assert (saved["name"], news(gail)["at"]) == ("Lair", earlier["at"] + 1)
    assert news(pat)["boards"] == []
    assert pat.browser.get(saved["map"]["address"]).status_code == 404


def test_a_picture_with_a_wrong_setting_changes_nothing(gail, board):
    earlier = news(gail)
    address = f"{gail.campaign.get_absolute_url()}board/{board}/upload/?background_squares=0"
    response = gail.browser.post(address, PICTURE.read_bytes(), "application/octet-stream")
    assert "background_squares" in response.json()["detail"]
    assert news(gail) == earlier


def test_the_gm_stays_on_a_board_that_they_put_away(gail, board):
    lair = gail.do("new_board", name="The lair")["board"]
    gail.do("change_board", board=lair, is_shown=True)
    earlier = news(gail)
    gail.do("change_board", board=lair, is_shown=False)
    assert news(gail, earlier)["board"] == lair


def test_a_player_is_told_that_their_own_token_is_hidden(gail, pat, quinn, board, refs):
    for name in ("Gorp", "Bee"):
        gail.do("hide_token", board=board, ref=refs[name])
    with pytest.raises(Refusal, match="has hidden Gorp's token"):
        pat.do("place_tokens", board=board, refs=[refs["Gorp"]])
    dialog = pat.page(f"board/{board}/tokens/")
    assert "has hidden <bdi>Gorp" in dialog
    assert "Place them" not in dialog
    assert "Bee" not in dialog
    assert "has hidden" not in quinn.page(f"board/{board}/tokens/")


def test_what_is_in_plain_sight_is_not_taken_for_newly_hidden(gail, board, refs):
    with pytest.raises(Refusal, match="not hidden"):
        gail.do("place_tokens", board=board, refs=[refs["Bee"]], is_hidden=True)


def test_a_token_shows_who_is_down(gail, pat, refs):
    gail.do("adjust", character=pat.table.my_character().pk, field="hits", by=-99)
    assert [face["name"] for face in faces(pat) if face["is_down"]] == ["Gorp"]


def test_gestures_go_only_to_those_who_may_see_them(gail, pat, quinn, board, refs, monkeypatch):
    sent = []
    monkeypatch.setattr(
        gestures.hub, "relay", lambda campaign, frame, only: sent.append(only and list(only))
    )
    monkeypatch.setattr(rate_limit, "paid_up", {})

    def audiences(person, gesture, **fields):
        sent.clear()
        message = json.dumps({"gesture": gesture, "board": board, "at": [0, 0], **fields})
        asyncio.run(gestures.relay(person.id, gail.campaign.pk, message))
        return sent

    assert audiences(pat, "drag", ref=refs["Gorp"]) == [None]
    assert audiences(pat, "drag", ref=refs["Bee"]) == []
    assert audiences(pat, "ping", at="there") == []
    assert audiences(gail, "drag", ref=refs["Lurker"]) == [[gail.id]]
    gail.do("hide_token", board=board, ref=refs["Bee"])
    assert audiences(gail, "drag", ref=refs["Bee"]) == [[gail.id]]
    assert audiences(gail, "ping", board=gail.do("new_board", name="Lair")["board"]) == [[gail.id]]
    Seat.objects.filter(player=quinn.id).update(role="spectator")
    assert audiences(quinn, "ping") == []
    rate_limit.paid_up["gesture", pat.id] = float("inf")
    assert audiences(pat, "ping") == []


def test_a_full_board_makes_room_from_what_was_erased(pat, board, monkeypatch):
    monkeypatch.setattr(marks, "MAX_MARKS", 1)
    draw(pat, board, "a")
    with pytest.raises(Refusal, match="full"):
        draw(pat, board, "b")
    pat.do("erase_marks", board=board, names=["a"])
    draw(pat, board, "b")
    assert [mark["name"] for mark in news(pat)["marks"]] == ["b"]


def test_loading_takes_no_more_queries_as_a_board_fills(gail, pat, board, refs):
    def queries():
        with CaptureQueriesContext(connection) as made:
            news(pat)
        return len(made)

    news(pat)  # the first request also renews the session
    before = queries()
    for number in range(3):
        ref = Person(new_token(), gail.campaign).join().make().ref
        gail.do("place_tokens", board=board, refs=[ref])
        draw(pat, board, str(number))
    assert queries() == before


def test_boards_come_back_from_a_file_as_their_viewer_saw_them(gail, pat, board, refs):
    def boards(data):
        return [line["board"] for line in lines(gzip.decompress(data)) if "board" in line]

    draw(pat, board, "a")
    draw(gail, board, "b", LABEL)
    gail.do("new_board", name="The lair")
    (seen,) = boards(exported(pat))
    assert [token["ref"] for token in seen["tokens"]] == ["character:1"]

    whole = exported(gail)
    assert [len(each["tokens"]) for each in boards(whole)] == [3, 0]
    assert boards(exported(twin := imported(whole))) == boards(whole)
    both_shown = gzip.decompress(whole).replace(b'"is_shown":false', b'"is_shown":true')
    assert "Only one board" in send(twin, both_shown)["refusal"]


def test_a_hireling_s_token_is_in_a_file_that_is_made_between_fights(gail, pat, board):
    mule = pat.do("add_sheet", name="Mule", hireling=True)["sheet"]
    gail.do("new_fight")
    gail.do("join_fight", sheet=mule)
    gail.do("place_tokens", board=board, refs=[f"sheet:{mule}"])
    gail.do("end_fight")
    twin = imported(exported(gail))
    (token,) = twin.campaign.boards.get().tokens.all()
    assert twin.table.world.sheet(token.ref).name == "Mule"


@pytest.mark.parametrize("game", ["vsgmr"])
def test_a_unit_shows_how_many_figures_it_has_left(gail, pat, board, load_dice):
    warband(gail, "Blues", "Orcs")
    warband(pat, "Reds", "Pikes")
    gail.do("new_fight")
    gail.do("begin_fight")
    pat.do("place_tokens", board=board, refs=[c.sheet.ref for c in fights.fight(pat).combatants])
    load_dice(6, 1)
    fights.attack(gail, "Orcs", "Pikes")
    figures = {face["name"]: face["figures"] for face in faces(pat)}
    assert figures == {"Orcs": 2, "Pikes": 1}


def test_foes_tokens_come_back_with_their_fight(gail, board, refs):
    ended = gail.do("end_fight")
    gail.do("place_marker", board=board, marker={"name": "Chest", "colour": "#26231f"})
    gail.do("undo", seq=ended["seq"])
    assert set(refs.values()) < {each["ref"] for each in news(gail)["tokens"]}
