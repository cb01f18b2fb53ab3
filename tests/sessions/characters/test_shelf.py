"""A shelf holds characters of any games, who know nothing of each other."""

import json

import pytest
from markupsafe import escape

from rules.games import GAMES
from sessions.models import Campaign
from sheets.models import Character


@pytest.fixture
def shelver(pat):
    pat.campaign = Campaign.objects.shelf_of(pat.id)
    return pat


@pytest.mark.parametrize("first", GAMES)
def test_every_sheet_opens_beside_one_of_any_game(shelver, first):
    for game in (first, *GAMES):
        made = shelver.do("make_character", game=game, name=game, at_random=True)["character"]
        shelver.do("make_character", game=game)
        assert "More: history, print, share" in shelver.page(sheet=made)
    shelver.do("copy_character", character=made)
    shelver.do("play_character", character=made)
    for character in shelver.table.placed():
        assert "could not be shown" not in shelver.page(sheet=character.pk)


@pytest.mark.parametrize("game", GAMES)
def test_a_half_made_character_goes_on_from_the_same_step_after_a_file(pat):
    character = Character.objects.get(pk=pat.do("make_character", name="Gorp")["character"])
    while step := character.game.making.due(character.sheet):
        file = pat.api.get(f"/api/characters/{character.pk}/file").content
        twin = pat.api.post("/api/characters/import", file, "text/plain").json()["id"]
        assert Character.objects.get(pk=twin).values.items() >= character.values.items()
        assert escape(step.title) in pat.browser.get(f"/characters/{twin}/", follow=True).text
        choices = step.by_chance(pat.table.play(character))
        pat.do("move", character=character.pk, move=step.move.id, choices=choices)
        while waiting := pat.campaign.pending.first():  # a step may ask something after its roll
            usual = {each["id"]: each["default"] for each in waiting.question["inputs"]}
            pat.do("answer", pending=waiting.pk, choices=usual)
        character.refresh_from_db()


def test_a_file_at_a_step_without_its_rolls_is_refused(pat):
    file = pat.api.get(f"/api/characters/{pat.make().pk}/file").json()
    damaged = json.dumps(file | {"making": {"step": "assign"}})
    answer = pat.api.post("/api/characters/import", damaged, "text/plain")
    assert "lacks the rolls for “Assign them”" in answer.json()["detail"]


def test_a_file_saved_from_the_page_holds_private_notes_only_when_asked(pat):
    gorp = pat.make()
    pat.do("edit", character=gorp.pk, field="secrets", value="I am the spy")
    address = f"/characters/{gorp.pk}/"
    assert "the spy" not in pat.browser.get(f"{address}file/").text
    assert "file/?private" in pat.browser.get(f"{address}menu/").text
    assert "the spy" in pat.browser.get(f"{address}file/?private").text
