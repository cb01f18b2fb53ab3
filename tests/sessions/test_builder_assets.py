"""A Datasworn file's assets, from the upload to a character's sheet."""

import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rules.errors import Refusal
from rules.games.homemade import assets
from sessions.features.builder.models import GameDraft
from tests.cast import fresh
from tests.rules.homemade.table import Sitting
from tests.sessions.test_builder import handle, play, press

FILE = Path(__file__).with_name("lanterns.json").read_bytes()
ARCHER = """*Talent*

1. *(From the start.)* Light an arrow, and choose.

     * Signal a friend.
     * Fire the reeds.

2. Strike blind.

   (See the table “Stray shots”.)"""


@pytest.fixture
def game():
    return "ironsworn"


def send(person, **form):
    return person.browser.post(f"{person.campaign.get_absolute_url()}game/assets/import/", form)


def opened(gail, data=FILE):
    return send(gail, file=SimpleUploadedFile("book.json", data))


def add(gail, **form):
    shown = opened(gail).context
    usual = {"read": shown["as_read"], "list": shown["usual"], "asset": ["0", "1"]}
    return send(gail, **usual | form)


def options(gail, name="Assets"):
    (field,) = (f for f in fresh(gail.campaign).game.definition["field"] if f["name"] == name)
    return {each["name"]: each["text"] for each in field["option"]}


def file_of(*found):
    return json.dumps([{"type": "asset", "abilities": [], **each} for each in found]).encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_is_read_as_plain_markdown_with_its_own_licence(encoding):
    heron, archer = assets.read(FILE.decode().encode(encoding))
    assert (heron.licence, archer.licence) == ("CC BY 4.0", "CC BY-NC-SA 4.0")
    assert heron.text.endswith("1. **Patient:** Add +1 to Resupply by fishing.")
    assert archer.text == ARCHER


def test_a_file_that_names_no_source_says_so():
    (owl,) = assets.read(file_of({"name": "Owl", "_source": {"title": None, "license": None}}))
    assert owl.credit == "Assets from a Datasworn file, reformatted. No licence given."


def test_assets_of_one_name_are_told_apart():
    data = file_of(
        {"name": "Owl", "category": "Path"},
        {"name": "Owl", "category": "Companion"},
        {"name": "Owl (snowy)"},
    )
    assert [each.name for each in assets.read(data)] == [
        "Path: Owl",
        "Companion: Owl",
        "Owl, snowy",
    ]


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"assets:\n  - heron", "can't be read as it"),
        (b'{"oracles": {}}', "no Datasworn assets"),
        (file_of({"name": "Owl", "abilities": [{}]}), "“Owl” can't be read at “abilities.0.text”"),
        (file_of({"name": "Owl", "requirement": "x" * 4001}), "at most 4000"),
        (file_of({"name": "?"}), "at “name”"),
        (file_of(*[{"name": "Owl"}] * 301), "301 assets"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_with_its_cause(data, why):
    with pytest.raises(Refusal, match=why):
        assets.read(data)


def test_opening_a_file_shows_it_and_saves_nothing(gail):
    page = opened(gail).content.decode()
    assert all(each in page for each in ("Heron", "CC BY-NC-SA 4.0", "<li>Signal a friend.</li>"))
    assert not GameDraft.objects.exists()
    assert "no Datasworn assets" in opened(gail, b"{}").context["refusal"]


def test_assets_join_the_list_and_the_credit_once_however_often_they_are_added(gail):
    before = options(gail)
    add(gail)
    add(gail)
    play(gail)
    after, game = options(gail), fresh(gail.campaign).game
    assert list(after) == [*before, "Heron (Health 2)"]
    assert after["Archer"] == ARCHER
    assert [game.credit.notice.count(each) for each in ("Tomkin", "Zoë Reed", "Ash Fen")] == [1] * 3

    table = Sitting(game)
    table.set(table.hero, {"XP": 3, "Assets": []})
    table.make("Advance", {"Asset": "Heron (Health 2)"})
    assert "wades ahead" in table.field("Assets").about(*table.get(table.hero, "Assets"))


def test_only_the_ticked_ones_go_to_the_list_that_was_picked(gail):
    add(gail, list=handle(gail, "Bonds"), asset=["0"])
    play(gail)
    assert list(options(gail, "Bonds")) == ["Heron"]
    assert "Ash Fen" not in fresh(gail.campaign).game.credit.notice


def test_a_game_with_no_such_list_gets_one(gail):
    press(gail, "from lantern_and_ladder")
    add(gail, list="new")
    add(gail, list="new")
    play(gail)
    assert list(options(gail)) == ["Heron", "Archer"]


@pytest.mark.parametrize(
    ("form", "why"),
    [({"asset": []}, "at least one"), ({"list": "7"}, "any more"), ({"read": "[1"}, "again")],
)
def test_a_form_that_will_not_do_changes_nothing(gail, form, why):
    assert why in add(gail, **form).context["refusal"]
    assert not GameDraft.objects.exists()
