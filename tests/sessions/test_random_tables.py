import json
from importlib import import_module
from types import SimpleNamespace

import pytest

from rules import games
from rules.errors import Refusal
from sessions.features.dice.models import RandomTableRecord
from sessions.features.dice.templating import offers
from tests.cast import fresh
from tests.sessions.transfer.test_file import exported, imported, text_of

CHAPTER = "# Wilds\n## Weather\n1-3 **Rain**\n4-6 Sun\n## Beasts\n1 a\n3 b\n4 c\n"
CHAPTER += "## Prey\n|d2|x|\n|-|-|\n|1|d|\n|2|e|"


def names(who):
    return [row.name for row in who.campaign.random_tables.all()]


def test_a_chapter_is_saved_whole_or_in_part_and_only_once(gail):
    with pytest.raises(Refusal, match="Beasts: No row covers 2"):
        gail.do("save_table", text=CHAPTER)
    for _ in range(2):
        gail.do("save_table", text=CHAPTER, only=[0, 2])
    assert names(gail) == ["Prey", "Weather"]
    exported = gail.page("tables/download/")
    assert "## Weather\n\n| 1d6 | Result |\n| --- | --- |\n| 1–3 | **Rain** |" in exported


def test_players_have_only_the_tables_that_are_open(gail, pat):
    gail.do("save_table", name="Hoard", text="A wyvern egg")
    table = gail.do("save_table", name="Loot", text="*[[1d1]] chest* with [[hoard]] or d6")
    for page in (pat.page("tables/"), pat.page("tables/", q="o"), pat.page("tables/download/")):
        assert "Loot" not in page
    with pytest.raises(Refusal, match="No table is called “loot”"):
        pat.say("/t loot")
    gail.do("open_table", table=table["table_id"])
    pat.say("/t LOO")
    page = pat.page()
    assert "chest</em> with A wyvern egg" in page
    assert "Roll d6</button>" in page
    assert "Hoard" not in pat.page("tables/")
    gail.do("open_table", table=table["table_id"], is_open=False)
    with pytest.raises(Refusal, match="has not opened"):
        pat.do("roll_table", table=table["table_id"])


def test_the_games_tables_are_listed_with_the_gms(gail, pat):
    gail.do("save_table", name="Swamp things", text="Frog\nEel")
    found = gail.page("tables/", q="SWAMP")
    assert ("Swamp things" in found, "Locations" in found, "Situations" in found) == (1, 1, 0)
    gail.do("open_table", name="Locations")
    assert pat.say("/t Locations 6")["pieces"] == ["Jail"]


def test_a_results_markdown_carries_no_markup(gail):
    gail.do(
        "save_table", name="T", text='<img src=x> [a](http://a.example "[[1d4]]") [b](javascript:x)'
    )
    gail.say("/t T")
    page = gail.page()
    assert "<img src=x" not in page
    assert 'title="<span' not in page
    assert 'href="javascript' not in page


def test_a_file_becomes_text_to_paste(gail):
    table = {"name": "Loot", "formula": "1d2", "results": [{"range": [1, 2], "text": "<b>Gem</b>"}]}
    file = json.dumps(table).encode("utf-8-sig")
    address = f"/campaigns/{gail.campaign.pk}/tables/upload/"
    gail.do("save_table", text=gail.browser.post(address, file, "application/json").json()["text"])
    assert gail.say("/t loot")["pieces"] == ["**Gem**"]


def test_a_game_is_of_version_2_only_if_its_tables_need_that():
    def saved(entries, version):
        raw = {"version": version, "name": "G", "table": [{"name": "T", "entries": entries}]}
        source = games.review(games.upgraded(games.checked(raw)))[1]
        return source["version"], games.game_from(source).tables["T"]().formula

    wide = "1,a,3,c\n2,b,4,d"
    assert [saved("a\nb", 2), saved(wide, 1), saved(wide, 2)] == [
        (1, "1d2"),
        (1, "1d2"),
        (2, "1d4"),
    ]


def test_a_new_game_must_say_what_its_d66_means():
    raw = {"name": "G", "move": [{"name": "M", "roll": "d66"}]}
    assert games.checked(raw)
    assert "d6*10 + d6" in games.review(raw)[0][0].problem


def test_a_name_is_never_taken_for_another_tables(gail):
    for _ in range(2):
        gail.do("save_table", name="Level", text="A\nB")
    assert names(gail) == ["Level", "Level 2"]
    gail.do("delete_table", table=gail.campaign.random_tables.first().pk)
    with pytest.raises(Refusal, match="No table is called"):
        gail.say("/t level 1")


def test_a_campaigns_file_carries_each_table_as_it_was_read(gail):
    table = gail.do("save_table", name="T", text="A\tB\nC\tD", columns="separately", dice="d6")
    gail.do("open_table", table=table["table_id"])
    gail.do("open_table", name="Locations")
    twin = imported(exported(gail))
    before, after = (each.campaign.random_tables.get() for each in (gail, twin))
    assert (after.read(), after.corrections, after.is_open) == (
        before.read(),
        before.corrections,
        True,
    )
    assert fresh(twin.campaign).open_tables == ["Locations"]


def test_a_stored_tables_dice_mean_what_they_did(gail, load_dice):
    rows = [[1, 66, "[[d66]] and [[2d6 plus 1]]"]]
    gail.campaign.random_tables.create(name="Old", text="", formula="1d66", rows=rows)
    as_then = SimpleNamespace(get_model=lambda app, name: RandomTableRecord)
    import_module("sessions.migrations.0005_random_tables").respell_inline_rolls(as_then, None)
    load_dice(9, 7, 1, 2)
    first, _, second = gail.say("/t old")["pieces"]
    assert (first["total"], second["total"]) == (7, 3)


@pytest.mark.parametrize("mode", ["gm", "self", "blind"])
def test_a_secret_draws_dice_stay_secret_when_it_has_no_again(gail, mode):
    gail.do("save_table", name="Assassins", text="2d6 killers")
    drawn = gail.say("/t Assassins", voice=gail.make().ref, mode=mode)
    assert "again" not in drawn
    assert [action["mode"] for _, action in offers(drawn)] == [mode]


def test_a_whispered_draws_dice_stay_secret_after_an_import(gail, pat):
    gail.do("save_table", name="Assassins", text="2d6 killers")
    drawn = gail.say("/t Assassins", to=pat.id)
    assert offers(drawn)[0][1]["to"] == pat.id
    del drawn["again"]
    assert offers(drawn)[0][1]["mode"] == "self"


def test_again_is_on_the_same_table_or_none(gail):
    weather = gail.do("save_table", name="Weather", text="Rain")["table_id"]
    gail.do("save_table", name="Weather cult secrets", text="The mayor")
    again = gail.say("/t Weather")["again"]
    assert gail.do(**again)["pieces"] == ["Rain"]
    gail.do("delete_table", table=weather)
    with pytest.raises(Refusal, match="has been deleted"):
        gail.do(**again)


def test_a_draw_on_an_open_table_names_no_closed_one(gail, pat):
    gail.do("save_table", name="The mayor is a vampire", text="A pale man")
    table = gail.do("save_table", name="Rumours", text="[[The mayor is a vampire]]")["table_id"]
    gail.do("open_table", table=table)
    for drawn in (str(each.say("/t Rumours")) for each in (gail, pat)):
        assert "A pale man" in drawn
        assert "vampire" not in drawn


def test_the_next_storyteller_does_not_find_a_closed_table(gail, pat):
    twist = gail.do("save_table", name="Twist", text="Pat is the mole")["table_id"]
    gail.do("open_table", table=gail.do("save_table", name="Weather", text="Rain")["table_id"])
    gail.do("skip_storyteller")
    assert pat.table.is_gm
    seen = pat.page("tables/") + pat.page("tables/download/") + text_of(exported(pat))
    assert "Weather" in seen
    assert "Twist" not in seen
    assert "Twist" in text_of(exported(gail))
    for action, more in [("delete_table", {}), ("open_table", {}), ("save_table", {"text": "x"})]:
        with pytest.raises(Refusal, match="has been deleted"):
            pat.do(action, table=twist, **more)
    with pytest.raises(Refusal, match="another storyteller's"):
        pat.do(
            "open_table", table=gail.campaign.random_tables.get(name="Weather").pk, is_open=False
        )
    pat.do("save_table", name="Probe", text="[[Twist]]")
    assert pat.say("/t Probe")["pieces"] == ["[[Twist]]"]
    pat.do("skip_storyteller")
    assert "Twist" in gail.page("tables/")


def test_a_chapter_rolls_on_its_own_tables_though_a_name_is_taken(gail):
    gail.do("save_table", name="Loot", text="An old boot")
    for _ in range(2):
        gail.do("save_table", text="# Dragon\n1 [[loot]]\n2 [[1t[Loot]]]\n# Loot\n1 Gold\n2 Gold")
    assert names(gail) == ["Dragon", "Loot", "Loot 2"]
    for row in (1, 2):
        assert gail.say(f"/t Dragon {row}")["pieces"] == ["Gold"]


@pytest.mark.parametrize("game", ["plain"])
@pytest.mark.parametrize("others", [[], ["Weather"]])
@pytest.mark.parametrize("name", ["wild_magic", "Loot (d6)", "d20 Things", "*Stars*:", "a `b` c"])
def test_a_name_comes_back_from_markdown(gail, name, others):
    for each in (name, *others):
        gail.do("save_table", name=each, text="1 a\n2 b\n3 c\n4 d")
    text, before = gail.page("tables/download/"), names(gail)
    gail.campaign.random_tables.all().delete()
    gail.do("save_table", text=text)
    assert names(gail) == before
    assert {row.formula for row in gail.campaign.random_tables.all()} == {"1d4"}
