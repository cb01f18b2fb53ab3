"""Games that ship as files: choosing one, reading its rules, and taking its next edition."""

import json
import subprocess
import sys

import pytest

from rules import games
from rules.errors import Refusal
from sessions.errors import NotAllowed
from sessions.models import Campaign
from sheets.models import Character, Edition, find_game
from tests.cast import fresh, new_browser
from tests.library import BIG
from tests.sessions.live_page import LivePage

NEXT = BIG.replace('{ name = "Armour"', '{ name = "Fame", start = 3 },\n{ name = "Armour"')
OFFER = "Update the game"


@pytest.fixture
def game(ship):
    ship()
    return "9lives"


def press(person, button):
    address = f"{person.campaign.get_absolute_url()}game/"
    assert person.browser.post(address, {"do": button}).status_code == 302


def put_in_play(person, text):
    address = f"/api/campaigns/{person.campaign.pk}/game"
    assert person.api.put(address, text, "application/toml").status_code == 200


def sheet_file(person, character):
    return person.api.get(f"/api/characters/{character.pk}/file").content


def test_importing_the_games_reads_none_of_the_library():
    code = "from rules import games; list(games.GAMES); assert not games.LIBRARY.built"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("name", games.LIBRARY)
def test_each_library_game_is_credited_and_passes_the_checks_unchanged(name):
    game = games.LIBRARY[name]
    assert all([game.credit.author, game.credit.licence, game.credit.link])
    assert games.game_from(games.checked(game.definition)).id == game.id
    assert games.name_of(game) == name


def test_a_library_game_s_id_works_in_forms_addresses_and_files(gail):
    assert 'value="9lives"' in gail.browser.get("/").text
    assert gail.browser.post("/", {"game": "9lives"}).status_code == 302
    assert Campaign.objects.latest("pk").game is games.LIBRARY["9lives"]
    assert "Long Road" in gail.browser.get("/games/9lives/sheet/").text
    made = gail.api.post("/api/characters", {"game": "9lives"}, "application/json").json()
    file = sheet_file(gail, Character(pk=made["id"]))
    assert json.loads(file)["game"] == "9lives"
    again = gail.api.post("/api/characters/import", file, "application/json").json()
    assert Character.objects.get(pk=again["id"]).game is games.LIBRARY["9lives"]


def test_a_home_made_game_of_the_same_name_and_id_is_another_game(gail, pat, ship):
    own = Edition.objects.store(games.read_file(BIG.encode()))
    gail.campaign = Campaign.objects.start(gail.player, "Ours", own.id)
    ship(NEXT)
    assert find_game(own.id).definition == own.definition
    assert OFFER not in gail.page()
    assert "monster" not in games.for_players(find_game(own.id)).definition
    made = gail.api.post("/api/characters", {"game": "9lives"}, "application/json").json()
    with pytest.raises(Refusal, match="that character doesn't"):
        gail.do("bring_character", character=made["id"])


def test_a_campaign_keeps_its_edition_until_its_owner_updates(gail, pat, ship):
    gorp = pat.make(gold=40)
    assert OFFER not in gail.page()
    ship(NEXT)
    assert "fame" not in fresh(gorp).game.fields
    assert OFFER in gail.page()
    assert "newer edition" in gail.browser.get("/").text
    assert "newer edition" not in pat.page() + pat.browser.get("/").text
    with pytest.raises(NotAllowed):
        pat.do("update_game")
    live = LivePage(gail)
    gail.do("update_game")
    gail.do("update_game")
    live.update()
    live.check()
    assert (fresh(gorp).sheet["fame"], fresh(gorp).sheet["gold"]) == (3, 40)
    assert OFFER not in gail.page()
    assert pat.page().count("updates Long Road") == 1


def test_a_game_that_its_owner_changed_is_offered_no_update(gail, ship):
    put_in_play(gail, BIG.replace('"9lives"', '"napkin_9lives"').replace("Wolf", "Bear"))
    ship(NEXT)
    assert OFFER not in gail.page()
    with pytest.raises(Refusal, match="would drop your changes"):
        gail.do("update_game")


def test_an_earlier_edition_of_a_shipped_game_has_no_secrets(gail, pat, ship):
    gorp = pat.make()
    ship(NEXT)
    assert b"Wolf" in sheet_file(pat, gorp)


def test_a_draft_with_no_changes_leaves_the_library_s_edition_in_play(gail):
    assert "Zoë Quill" in gail.page("game/", part="game")
    press(gail, "from saved")
    press(gail, "play")
    assert fresh(gail.campaign).game is games.LIBRARY["9lives"]


def test_a_draft_can_start_again_from_a_library_game(gail):
    gail.campaign = Campaign.objects.start(gail.player, "Ours", "plain")
    press(gail, "from 9lives")
    press(gail, "play")
    assert fresh(gail.campaign).game.credit == games.LIBRARY["9lives"].credit


def test_the_rules_page_has_the_credit_and_the_moves_by_section(gail):
    page = new_browser().get("/games/9lives/").text
    told = ["By Zoë Quill · CC BY 4.0", 'href="https://example.org/road"', "either way"]
    told += ["On the road", "<strong>risk</strong>", "Make camp", "In a fight", "&lt;b&gt;hard"]
    places = [page.index(each) for each in (*told, "<em>Long Road</em>")]
    assert places == sorted(places)


def test_a_source_that_is_not_on_the_web_is_not_a_link(gail, ship):
    ship(BIG.replace("https://example.org/road", "javascript:go()"))
    page = new_browser().get("/games/9lives/").text
    assert "javascript:go()" in page
    assert 'href="javascript' not in page
