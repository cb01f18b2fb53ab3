"""No stored value changes because a default did."""

from copy import deepcopy

import pytest

from rules import games
from rules.errors import Refusal
from sessions.features.builder.actions import ChangeGame
from sessions.state import prep
from sessions.writing.writer import perform
from sheets.models import Character, stored_game
from tests.cast import fresh
from tests.sessions.fights import begin, fight, who

GAME = {
    "name": "Yarn",
    "field": [
        {"name": "Wits", "start": "3"},
        {"name": "Health", "kind": "counter", "maximum": "10"},
        {"name": "Luck", "kind": "counter", "maximum": "2"},
        {"name": "Gold", "kind": "counter"},
        {"name": "Blade", "kind": "die", "start": "d6"},
        {"name": "XP", "start": "1"},
        {"name": "Brave", "kind": "tick"},
        {"name": "Motto", "kind": "text", "start": "Onward"},
        {
            "name": "Gear",
            "kind": "list",
            "start": "Hatchet",
            "column": [{"name": "Damage", "kind": "die", "start": "d6"}],
        },
    ],
    "shared": [{"name": "Lantern", "maximum": "6", "start": "6"}],
    "fight": {"health": "Health"},
    "monster": [{"name": "Rat", "stats": "Health 10, Gear Teeth"}],
}


def change(gail, **edits):
    """Each field's settings are replaced by these, or with None it is removed."""
    source = deepcopy(GAME)
    for part in ("field", "shared"):
        edited = ((each, edits.get(each["name"], {})) for each in source[part])
        source[part] = [each | edit for each, edit in edited if edit is not None]
    perform(gail.player, gail.campaign.pk, ChangeGame(definition=games.checked(source)))


def shown(gail, sheet):
    numbers = gail.table.game.numbers(sheet)
    gear = [item["damage-die"] for item in sheet.items("gear-list")]
    return {**numbers, "gear": gear, "brave": sheet["brave-tick"], "motto": sheet["motto-text"]}


@pytest.fixture
def game():
    return "plain"


@pytest.fixture
def gorp(gail, pat):
    change(gail)
    return pat.make()


EDITS = [
    {"Luck": {"start": "1"}},
    {"Health": {"start": "0"}},
    {"Gear": {"column": [{"name": "Damage", "kind": "die", "start": "d4"}]}},
    {"Wits": {"start": "5"}, "Brave": {"start": "yes"}, "Motto": {"start": "Backward"}},
    {"Blade": {"start": "d4"}},
]


@pytest.mark.parametrize("edits", EDITS, ids=lambda edits: " ".join(edits))
def test_a_new_start_changes_no_character_foe_or_npc(gail, gorp, edits):
    begin(gail, {"foe": "rat"})
    npc = gail.do("new_npc", name="Nibbles", foe="rat")["npc"]

    def everyone():
        sheets = [fresh(gorp).sheet, who(gail, "Bee").sheet, prep.npc_sheet(gail.table, npc)]
        return [shown(gail, sheet) for sheet in sheets]

    before = everyone()
    change(gail, **edits)
    assert everyone() == before


@pytest.mark.parametrize("edits", EDITS, ids=lambda edits: " ".join(edits))
def test_nor_does_it_change_one_who_was_stored_without_their_defaults(gail, gorp, edits):
    before = shown(gail, gorp.sheet)
    sparse = {"name": "Gorp", "gear-list.1.name": "Hatchet"}
    Character.objects.update(values=sparse)
    change(gail, **edits)
    assert shown(gail, fresh(gorp).sheet) == before


def test_a_counter_that_gets_a_maximum_keeps_its_value(gail, gorp):
    change(gail, Gold={"maximum": "100"}, XP={"kind": "counter", "maximum": "5 + @Wits"})
    sheet = fresh(gorp).sheet
    assert [sheet[key] for key in ("gold", "gold_max", "xp", "xp_max")] == [0, 100, 1, 8]


@pytest.mark.parametrize(
    ("field", "value", "edits"),
    [
        ("gold", 50_000, {"Gold": {"maximum": "100"}}),
        ("gold", 50_000, {"Gold": {"kind": "number"}}),
        ("wits", -1, {"Wits": {"kind": "counter"}}),
    ],
)
def test_a_field_is_not_narrowed_past_a_value_that_it_holds(gail, pat, gorp, field, value, edits):
    pat.do("edit", character=gorp.pk, field=field, value=value)
    with pytest.raises(Refusal, match=rf"(?i)Gorp's {field} doesn't fit"):
        change(gail, **edits)
    assert fresh(gorp).sheet[field] == value
    pat.do("edit", character=gorp.pk, field=field, value=5)
    change(gail, **edits)


def test_a_counter_that_comes_back_is_not_above_its_maximum(gail, pat, gorp):
    plain = [{"name": "Luck"} if each["name"] == "Luck" else each for each in GAME["field"]]
    definition = games.checked(GAME | {"field": plain})
    perform(gail.player, gail.campaign.pk, ChangeGame(definition=definition))
    pat.do("edit", character=gorp.pk, field="luck", value=9)
    change(gail, Luck={"maximum": "12"})
    assert [fresh(gorp).sheet[key] for key in ("luck", "luck_max")] == [9, 12]


def test_a_field_that_goes_and_comes_back_with_another_start_has_its_old_value(gail, gorp):
    change(gail, Blade=None)
    change(gail, Blade={"start": "d4"})
    assert fresh(gorp).sheet["blade-die"] == "6"


def test_a_shared_clock_keeps_its_place(gail, gorp):
    change(gail, Lantern={"start": "3"})
    assert ">6/6<" in gail.page()


def test_an_undo_after_a_change_of_game_gives_the_value_that_there_was(gail, pat, gorp):
    edit = pat.do("edit", character=gorp.pk, field="gear-list.1.damage-die", value="d8")
    added = pat.do("add_item", character=gorp.pk, field="gear-list", choices={"name": "Pike"})
    columns = [{"name": "Damage", "kind": "die", "start": "d4"}, {"name": "Weight", "start": "1"}]
    change(gail, Gear={"column": columns})
    for event in (added, edit):
        pat.do("undo", seq=event["seq"])
    assert shown(gail, fresh(gorp).sheet)["gear"] == ["6"]


def test_an_unhurt_foe_stays_in_the_fight_when_a_new_counter_is_health(gail, gorp):
    begin(gail, {"foe": "rat"})
    source = deepcopy(GAME) | {"fight": {"health": "Grit"}, "monster": []}
    source["field"].append({"name": "Grit", "kind": "counter", "maximum": "4 + @Wits"})
    perform(gail.player, gail.campaign.pk, ChangeGame(definition=games.checked(source)))
    assert len(fight(gail).able) == 2


@pytest.mark.parametrize("game", ["badassery"])
def test_a_list_added_to_a_built_in_game_gets_its_starting_items(gail, pat):
    old = pat.make()
    pockets = {"name": "Pockets", "kind": "list", "start": "Lint, Key"}
    source = games.checked({"name": "More", "extends": "badassery", "field": [pockets]})
    perform(gail.player, gail.campaign.pk, ChangeGame(definition=source))
    for character in (fresh(old), pat.make()):
        assert [x["name"] for x in character.sheet.items("own-pockets-list")] == ["Lint", "Key"]


def test_a_release_that_edits_a_starter_changes_no_running_campaign(gail, pat, monkeypatch):
    gorp, was = pat.make(), games.GAMES["plain"]
    stored_game.cache_clear()
    monkeypatch.setitem(games.GAMES, "plain", games.GAMES["close_shave"])
    assert fresh(gorp).game.definition == gail.table.game.definition == was.definition


@pytest.mark.parametrize("game", ["plain"])
def test_a_new_start_for_health_puts_nobody_down(gail, pat):
    change(gail)
    pat.make()
    begin(gail, {"foe": "rat"})
    for _ in range(2):
        change(gail, Health={"start": "0"})
        assert len(fight(gail).able) == 2


@pytest.mark.parametrize("game", ["plain"])
def test_a_lower_maximum_leaves_no_counter_above_it(gail, pat):
    change(gail)
    hero = pat.make()
    change(gail, Health={"maximum": "6"})
    assert (fresh(hero).sheet["health"], fresh(hero).sheet.maximum("health")) == (6, 6)


@pytest.mark.parametrize("game", ["plain"])
def test_no_undo_takes_a_counter_past_a_maximum_that_the_game_has_lowered(gail, pat):
    change(gail)
    step = pat.do("adjust", character=pat.make().pk, field="health", by=-1)
    change(gail, Health={"maximum": "6"})
    with pytest.raises(Refusal, match="Gail changes the game"):
        pat.do("undo", seq=step["seq"])


@pytest.fixture
def ended(gail, pat):
    """The event that ended a fight with a rat."""
    change(gail)
    pat.make()
    begin(gail, {"foe": "rat"})
    return gail.do("end_fight")


@pytest.mark.parametrize("game", ["plain"])
def test_a_fight_that_undo_brings_back_has_followed_the_game(gail, ended):
    source = deepcopy(GAME) | {"fight": {"health": "Vim"}, "monster": []}
    source["field"].append({"name": "Vim", "kind": "counter", "maximum": "4"})
    perform(gail.player, gail.campaign.pk, ChangeGame(definition=games.checked(source)))
    gail.do("undo", seq=ended["seq"])
    assert len(fight(gail).able) == 2


@pytest.mark.parametrize("game", ["plain"])
def test_a_hireling_and_a_shared_counter_follow_the_game(gail, pat):
    change(gail, Wits=None)
    hob = pat.do("add_sheet", name="Hob", hireling=True)["sheet"]
    change(gail, Health={"maximum": "6"}, Lantern={"maximum": "4", "start": "4"})
    sheet = pat.table.small_sheet(hob).sheet
    assert (sheet["wits"], sheet["health"], sheet.maximum("health")) == (3, 6, 6)
    assert pat.table.world.shared["shared-lantern"] == 4


@pytest.mark.parametrize("game", ["plain"])
def test_no_undo_takes_a_shared_counter_past_its_new_maximum(gail):
    change(gail)
    tick = gail.do("move", move="tick", choices={"by": -3})
    change(gail, Lantern={"maximum": "4", "start": "4"})
    gail.do("undo", seq=tick["seq"])
    assert gail.table.world.shared["shared-lantern"] == 4


@pytest.mark.parametrize("game", ["plain"])
def test_a_fight_that_is_undone_into_a_game_with_none_does_not_hold_up_the_builder(gail, ended):
    peaceful = {"name": "Yarn", "field": GAME["field"]}
    perform(gail.player, gail.campaign.pk, ChangeGame(definition=games.checked(peaceful)))
    gail.do("undo", seq=ended["seq"])
    renamed = games.checked(peaceful | {"name": "Tale"})
    perform(gail.player, gail.campaign.pk, ChangeGame(definition=renamed))
    assert gail.table.game.title == "Tale"
