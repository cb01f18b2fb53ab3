import re
import threading

import pytest
from django.utils.html import strip_tags

from rules.dice import parse
from rules.errors import Refusal
from sessions import log
from sessions.features.dice import odds
from tests.cast import fresh


def odds_of(person, text):
    return " ".join(strip_tags(person.page("odds/", text=text)).split())


def test_odds_are_told_in_words(pat):
    assert "42% to succeed · 2 to 12, 7 on average" in odds_of(pat, "/r 2d6 under 7")
    assert "1 or more, about 4.2 on average" in odds_of(pat, "d6!")
    assert not any("or more" in odds_of(pat, each) for each in ("20d6!", "d6!-d6!"))
    assert "about" in odds_of(pat, "/r 500d1000kh250")
    assert odds_of(pat, "did I win?") == ""
    assert "“zz” means nothing" in odds_of(pat, "/r 2d6zz")


def test_a_newer_request_for_odds_replaces_one_that_waits(monkeypatch):
    monkeypatch.setattr(odds, "worked_out", lambda formula: formula.text)
    answers = []
    with odds.turns[1]:
        older = threading.Thread(target=lambda: answers.append(odds.for_player(1, parse("d4"))))
        odds.newest.pop(1, None)
        older.start()
        while 1 not in odds.newest:
            older.join(0.001)
        odds.newest[1] = "a newer request"
    older.join()
    assert answers == [None]
    assert odds.for_player(1, parse("d6")) == "d6"


def test_the_campaigns_dialect_decides(gail, pat, load_dice):
    load_dice(19, 19)
    assert pat.say("/r 1d20cs>19")["total"] == 19
    gail.do("set_house_rules", choices={"dialect": "foundry"})
    assert pat.say("/r 1d20cs>19")["total"] == 0
    with pytest.raises(Refusal, match="owner"):
        pat.do("set_house_rules", choices={"dialect": "roll20"})


def test_a_saved_roll_follows_the_sheet_and_is_its_players_own(gail, pat, load_dice):
    gorp = pat.make(strong=7)
    pat.do("save_roll", text="d6+@STRONG # Shove")
    assert "Shove" in pat.page()
    assert "Shove" not in gail.page()
    pat.do("edit", character=gorp.pk, field="strong", value=8)
    load_dice(1)
    assert pat.say(pat.table.preferences(pat.id)["rolls"][0]["text"])["total"] == 9
    pat.do("forget_roll", name="Shove")
    assert "Forget Shove" not in pat.page()


def test_again_keeps_a_secret_roll_secret(pat):
    again = pat.say("2d6", mode="gm")["again"]
    assert pat.do(**again)["mode"] == "gm"


def test_a_table_is_rolled_with_its_inline_dice(gail, pat, load_dice):
    gail.do("save_table", name="Road", text="1\tNobody\r\n2-3\t[[1d4]] goblins\r\n4\tBees\r\n")
    table = gail.campaign.random_tables.get()
    load_dice(3, 2)
    drawn = gail.do("roll_table", table=table.pk)
    assert (drawn["total"], drawn["pieces"][0]["total"], drawn["pieces"][1]) == (3, 2, " goblins")
    with pytest.raises(Refusal, match="No row covers 2"):
        gail.do("save_table", name="Road", text="1 A\n3-4 B", table=table.pk)
    assert fresh(table).rows == table.rows
    with pytest.raises(Refusal, match="has not opened"):
        pat.do("roll_table", table=table.pk)


def test_the_log_pages_back_to_its_start(gail, monkeypatch):
    monkeypatch.setattr(log, "PAGE", 4)
    for n in range(10):
        gail.say(f"line {n}")
    page, seen = gail.page(), []
    while True:
        seen = re.findall(r'data-seq="(\d+)"', page) + seen
        if not (older := re.search(r"before=(\d+)", page)):
            break
        page = gail.page("log/", before=older[1])
    assert seen == [str(seq) for seq in range(1, 11)]


def test_search_filters_by_words_person_and_kind(gail, pat):
    gail.say("The ДРАКОН wakes")
    pat.say("/r d6 # дракон 100%")
    found = lambda **query: pat.page("search/", **{"q": "", **query}).count('class="entry')  # noqa: E731
    assert found(q="Дракон") == 2
    assert found(q="wakes дракон") == 1
    assert found(q="%") == 1
    assert found(q="дракон", by=pat.id) == 1
    assert found(kind="Talk") == 1
    assert found(kind="Talk", by=pat.id) == 0


def test_what_players_type_stays_text(gail, pat):
    nasty = '<img src=x onerror=1> data-seq="9"'
    pat.say(nasty)
    pat.say(f"/r d6[<b>] # {nasty}")
    pat.make(nasty)
    pat.do("save_roll", text=f"d6 # {nasty}")
    for html in (gail.page(), pat.replay(), pat.page("search/", q="img")):
        assert "<img src=x" not in html
        assert 'data-seq="9"' not in html


def test_the_page_knows_which_actions_take_the_rolls_switch(pat):
    rolls, whispered = re.search(r'data-rolls="(.*?)" data-whispers="(.*?)"', pat.page()).groups()
    assert set(whispered.split()) == {"say", "move", "roll_table"}
    assert set(rolls.split()) >= {*whispered.split(), "begin_fight", "play_foes"}
