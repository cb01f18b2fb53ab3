import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from rules.errors import Refusal
from rules.games import GAMES
from sessions.errors import NotAllowed
from sessions.models import Campaign, Change, Placement
from sheets.models import Character
from tests.cast import fresh
from tests.sheets.odd_game import ODD


def party(person):
    return [str(character) for character in person.table.playing()]


def test_a_second_character_is_a_spare_who_can_play_instead_or_as_well(pat):
    gorp, wizzo = pat.make("Gorp"), pat.make("Wizzo")
    assert party(pat) == ["Gorp"]
    pat.do("play_character", character=wizzo.pk, instead=True)
    assert party(pat) == ["Wizzo"]
    pat.do("play_character", character=gorp.pk)
    assert party(pat) == ["Gorp", "Wizzo"]


def test_the_bin_restores_and_only_its_contents_can_be_deleted(gail, pat):
    gorp = pat.make()
    with pytest.raises(Refusal, match="bin first"):
        pat.do("delete_character", character=gorp.pk)
    pat.do("set_aside", character=gorp.pk, status="binned")
    assert party(pat) == []
    assert "Gorp" in pat.page("characters/", group="binned")
    pat.do("restore_character", character=gorp.pk)
    assert (party(pat), fresh(gorp).values) == (["Gorp"], gorp.values)
    gail.do("set_aside", character=gorp.pk, status="binned")
    with pytest.raises(NotAllowed):
        gail.do("delete_character", character=gorp.pk)
    pat.do("delete_character", character=gorp.pk)
    assert not Character.objects.exists()
    assert not Change.objects.filter(thing=gorp.ref).exists()


def test_a_character_goes_to_the_shelf_and_back_only_with_their_player(gail, pat):
    gorp = pat.make()
    pat.do("take_away", character=gorp.pk)
    assert gail.browser.get(gorp.get_absolute_url()).status_code == 404
    assert "Bring Gorp" in pat.page()
    with pytest.raises(Refusal, match="not on your shelf"):
        gail.do("bring_character", character=gorp.pk)
    pat.browser.post(f"/characters/{gorp.pk}/bring/", {"campaign": pat.campaign.pk})
    assert party(gail) == ["Gorp"]


def test_a_character_of_another_game_stays_out(pat, monkeypatch):
    monkeypatch.setitem(GAMES, ODD.id, ODD)
    made = pat.api.post("/api/characters", {"game": "odd"}, content_type="application/json")
    with pytest.raises(Refusal, match="plays Masterless Badassery"):
        pat.do("bring_character", character=made.json()["id"])


def test_private_notes_pass_to_nobody_by_copy_or_hand_over(pat, quinn):
    gorp = pat.make()
    pat.do("edit", character=gorp.pk, field="secrets", value="I am the spy")
    copies = [person.do("copy_character", character=gorp.pk) for person in (pat, quinn)]
    mine, theirs = (Character.objects.get(pk=copy["character"]) for copy in copies)
    assert mine.values == fresh(gorp).values | {"name": "Gorp (copy)"}
    assert "the spy" not in str(theirs.values)
    pat.do("hand_over", character=gorp.pk, player=quinn.id)
    assert fresh(gorp).owner == quinn.player
    for path in ("", "history/", "file/", "print/?private"):
        seen = quinn.browser.get(f"/characters/{gorp.pk}/{path}", follow=True).text
        assert "Gorp" in seen
        assert "the spy" not in seen
    assert [(each.author, each.text) for each in pat.campaign.notes.readable_by(pat.id)] == [
        (pat.player, "I am the spy")
    ]
    assert not pat.campaign.notes.readable_by(quinn.id).exists()


def test_one_who_has_handed_a_character_over_cannot_undo_their_edits(gail, pat, quinn):
    gorp = pat.make()
    edit = pat.do("edit", character=gorp.pk, field="weakness", value="Cheese")
    gail.do("request_roll", formula="d6", players=[quinn.id])  # so that more is touched
    pat.do("hand_over", character=gorp.pk, player=quinn.id)
    with pytest.raises(NotAllowed, match="can undo that now"):
        pat.do("undo", seq=edit["seq"])
    gail.do("undo", seq=edit["seq"])
    assert fresh(gorp).values["weakness"] == gorp.values["weakness"]


def test_a_character_in_the_bin_is_not_handed_over(pat, quinn):
    gorp = pat.make()
    pat.do("set_aside", character=gorp.pk, status="binned")
    with pytest.raises(Refusal, match="in the bin"):
        pat.do("hand_over", character=gorp.pk, player=quinn.id)


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("play_character", {}),
        ("set_aside", {"status": "retired"}),
        ("restore_character", {}),
        ("take_away", {}),
        ("hand_over", {"player": 1}),
        ("share_character", {"shared": True}),
        ("put_back", {"change": 1}),
    ],
)
def test_another_player_may_not(pat, quinn, action, fields):
    with pytest.raises(NotAllowed):
        quinn.do(action, character=pat.make().pk, **fields)


def test_of_those_who_leave_together_only_the_first_plays_on_the_shelf(pat):
    old, spare, playing = (pat.make(name) for name in ("Gorp", "Wizzo", "Pip"))
    pat.do("set_aside", character=old.pk, status="retired")
    pat.do("play_character", character=playing.pk)
    pat.do("leave")
    assert [fresh(each).status for each in (old, spare, playing)] == ["retired", "playing", "spare"]
    assert Campaign.objects.shelf_of(pat.id).placements.count() == 3


@pytest.mark.parametrize("ending", ["revoke", "bin", "hand over"])
def test_a_link_shows_the_sheet_and_portrait_until_it_ends(gail, pat, ending):
    gorp = pat.make(notes="Likes hats")
    pat.do("edit", character=gorp.pk, field="secrets", value="I am the spy")
    link = pat.do("share_character", character=gorp.pk, shared=True)["link"]
    assert link not in f"{gail.events()}{gail.browser.get(f'/characters/{gorp.pk}/menu/').text}"
    anyone = Client(HTTP_HOST="localhost")
    for page in (anyone.get(link), anyone.get(f"{link}?print&private")):
        assert "Likes hats" in page.text
        assert "the spy" not in page.text
    assert anyone.get(f"{link}portrait")["Cache-Control"] == "no-store"
    action, fields = {
        "revoke": ("share_character", {"shared": False}),
        "bin": ("set_aside", {"status": "binned"}),
        "hand over": ("hand_over", {"player": gail.id}),
    }[ending]
    pat.do(action, character=gorp.pk, **fields)
    assert {anyone.get(link + path).status_code for path in ("", "portrait")} == {404}


def test_a_second_tab_that_makes_a_link_does_not_end_the_first(pat):
    gorp = {"character": pat.make().pk, "shared": True}
    link = pat.do("share_character", **gorp, keep=True)["link"]
    assert pat.do("share_character", **gorp, keep=True)["link"] == link
    assert pat.do("share_character", **gorp)["link"] != link


def test_two_hundred_characters_out_of_play_do_not_swell_the_pages(pat):
    gorp = pat.make()

    def cost_with(more):
        for status in ["spare", "retired", "binned", "spare"] * (more // 4):
            made = pat.player.characters.create(
                game_id=gorp.game_id, status=status, values=gorp.values
            )
            Placement.objects.create(character=made, campaign=pat.campaign)
        with CaptureQueriesContext(connection) as queries:
            size = len(pat.page() + pat.page("characters/"))
            pat.browser.get("/")
        return len(queries), size

    pat.page()
    (few_queries, small), (queries, size) = cost_with(44), cost_with(156)
    assert queries == few_queries
    assert size < small + 500


def test_a_game_with_no_templates_of_its_own_is_shown_and_printed(pat, quinn, monkeypatch):
    monkeypatch.setitem(GAMES, ODD.id, ODD)
    Campaign.objects.update(game_id=ODD.id)
    gorp = pat.make()
    pat.do(
        "add_item",
        character=gorp.pk,
        field="units",
        choices={"name": "Pikes", "size": "d10", "figures": 3},
    )
    on_paper = pat.browser.get(f"/characters/{gorp.pk}/print/").text
    for page in (pat.page(), quinn.page(sheet=gorp.pk), on_paper):
        assert all(word in page for word in ("Pikes", "Figures", "Large", "Luck"))
    assert "Mounted" in pat.browser.get("/games/odd/sheet/").text
