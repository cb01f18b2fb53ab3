"""Changing a campaign's game, and what that does to its characters."""

import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rules.games import BUILT_IN, STARTERS, read_file
from rules.games.homemade.drafts import tree
from sessions.features.builder import commands
from sessions.features.builder.actions import ChangeGame
from sessions.features.builder.drafting import Drafting
from sessions.features.characters import sheet_files
from sessions.models import Campaign
from sessions.state.keys import FIGHT
from sessions.writing.writer import perform
from sheets.models import Character, stored_game
from tests.cast import fresh
from tests.sessions import fights
from tests.sessions.transfer.test_file import exported, imported, text_of


@pytest.fixture
def game():
    return "lantern_and_ladder"


def handle(gail, name):
    parts = tree.root(Drafting(fresh(gail.campaign)).row.parts).walk()
    return next(part.id for part in parts if part.values.get("name") == name)


def press(gail, do, **typed):
    address = f"{gail.campaign.get_absolute_url()}game/"
    return gail.browser.post(address, {"do": do, **typed})


def add_field(gail, kind, **settings):
    new = press(gail, f"add game field {kind}").url.rpartition("=")[2]
    press(gail, "done", **{f"{new}.{key}": value for key, value in settings.items()})


def rename(gail, old, new):
    press(gail, "done", **{f"{handle(gail, old)}.name": new})


def play(gail):
    problems = Drafting(fresh(gail.campaign)).review.problems
    assert press(gail, "play").url == gail.campaign.get_absolute_url(), problems


def after(gail, do, **typed):
    """The page that a press leads to."""
    return gail.browser.get(press(gail, do, **typed).url).text


def numbers(character):
    character = fresh(character)
    return character.game.numbers(character.sheet)


def test_only_the_owner_reaches_the_builder(gail, pat, stranger):
    assert press(pat, "play").status_code == 403
    assert press(stranger, "play").status_code == 404
    assert pat.browser.get(f"{gail.campaign.get_absolute_url()}game/trial/").status_code == 403


def test_renames_keep_values_and_an_old_name_can_be_used_anew(gail, pat):
    gorp = pat.make(body=7, will=9)
    for old, new in [("Body", "Flesh & bone"), ("Will", "Spirit"), ("Damage", "Hurt")]:
        rename(gail, old, new)
    rename(gail, "Weapons", "Arms")
    add_field(gail, "number", name="Will", start="1")
    play(gail)
    assert [numbers(gorp)[name] for name in ("flesh & bone", "spirit", "will")] == [7, 9, 1]
    assert "@Weapon.Hurt" in json.dumps(fresh(gail.campaign).game.definition)


def test_a_removed_field_comes_back_under_its_last_name_even_through_a_file(gail, pat):
    add_field(gail, "list", name="Pets")
    add_field(gail, "number", name="Fame")
    play(gail)
    gorp = pat.make(fame=5, **{"pets-list.1.name": "Rex"})
    rename(gail, "Fame", "Renown")
    play(gail)
    for name in ("Renown", "Pets"):
        press(gail, f"remove {handle(gail, name)}")
    play(gail)
    assert "Rex" not in pat.page()
    data = sheet_files.download(pat.player, gorp.pk).content
    twin = Character.objects.get(pk=sheet_files.take_in(pat.player, gail.campaign.pk, data))

    add_field(gail, "number", name="Renown")
    press(gail, f"restore {handle(gail, 'Pets')}")
    play(gail)
    for each in (gorp, twin):
        assert numbers(each)["renown"] == 5
        assert fresh(each).sheet.items("pets-list")[0]["name"] == "Rex"


def test_a_list_that_is_added_again_finds_a_column_under_its_last_name(gail, pat):
    def add_column(name):
        parts = tree.root(Drafting(fresh(gail.campaign)).row.parts).live("field")
        pets = next(each.id for each in parts if each.name == "Pets")
        new = press(gail, f"add {pets} column number").url.rpartition("=")[2]
        press(gail, "done", **{f"{new}.name": name})
        play(gail)

    add_field(gail, "list", name="Pets")
    add_column("Size")
    gorp = pat.make(**{"pets-list.1.name": "Rex", "pets-list.1.size": 7})
    rename(gail, "Size", "Heft")
    play(gail)
    press(gail, f"remove {handle(gail, 'Pets')}")
    play(gail)
    add_field(gail, "list", name="Pets")
    add_column("Heft")
    (column,) = fresh(gorp).game.fields["pets-list"].columns[1:]
    assert (column.label, fresh(gorp).sheet[f"pets-list.1.{column.id}"]) == ("Heft", 7)


def test_a_removed_field_is_kept_for_an_npc_though_nobody_has_a_character(gail):
    add_field(gail, "number", name="Fame")
    play(gail)
    gail.do("new_npc", name="Nibbles", foe=gail.table.game.combat.foes[0].id)
    press(gail, f"remove {handle(gail, 'Fame')}")
    play(gail)
    assert {"name": "Fame", "removed": True} in fresh(gail.campaign).game.definition["field"]


def test_a_character_from_the_shelf_takes_on_the_campaign_s_edition(gail, pat):
    gorp = pat.make(will=9)
    pat.do("take_away", character=gorp.pk)
    rename(gail, "Will", "Spirit")
    play(gail)
    assert "spirit" not in numbers(gorp)
    assert "On your shelf" in pat.page()
    pat.do("bring_character", character=gorp.pk)
    assert numbers(gorp)["spirit"] == 9


def test_a_removed_field_comes_back_after_the_campaign_has_moved(gail):
    add_field(gail, "number", name="Fame")
    play(gail)
    gail.make(fame=5)
    press(gail, f"remove {handle(gail, 'Fame')}")
    play(gail)
    twin = imported(exported(gail))
    press(twin, f"restore {handle(twin, 'Fame')}")
    play(twin)
    assert numbers(twin.table.playing()[0])["fame"] == 5


def test_a_move_can_be_rolled_with_real_dice(gail, pat):
    gorp = pat.make(body=10)
    gail.do("set_house_rules", choices={"real_dice": True})
    gail.campaign.seats.filter(player=pat.id).update(preferences={"real_dice": True})
    asked = pat.do("move", character=gorp.pk, move="move_save", choices={"tick_edge": True})
    assert pat.do("answer", pending=asked["pending"], choices={"faces": "17 4"})["total"] == 4


def test_a_new_start_leaves_existing_characters_as_they_were(gail, pat):
    add_field(gail, "die", name="Blade", start="d6")
    add_field(gail, "counter", name="Luck", maximum="3")
    add_field(gail, "counter", name="Hope", maximum="3")
    play(gail)
    gorp = pat.make()
    changed = {"Blade": ("start", "d10"), "Luck": ("maximum", "d6"), "Hope": ("maximum", "5")}
    press(gail, "done", **{f"{handle(gail, n)}.{key}": to for n, (key, to) in changed.items()})
    play(gail)
    assert [numbers(gorp)[name] for name in ("blade", "luck", "luck_max", "hope_max")] == [
        6,
        3,
        3,
        5,
    ]


@pytest.mark.parametrize("game", ["night_work"])
def test_where_wounds_count_up_the_recap_names_a_fall_and_not_a_recovery(gail, pat, quinn):
    gorp, pip = pat.make(), quinn.make("Pip", wounds=1)
    gail.do("start_session")
    gail.do("adjust", character=gorp.pk, field="wounds", by=4)
    gail.do("adjust", character=pip.pk, field="wounds", by=-1)
    gail.do("end_session")
    recap = gail.campaign.game_sessions.get().values["recap"]
    assert "**Gorp** is taken out" in recap
    assert "falls" not in recap


def test_renaming_a_field_leaves_an_answer_of_the_same_name_alone(gail):
    rename(gail, "Weapons", "Weapon")
    rename(gail, "Weapon", "Arms")
    play(gail)
    attack = fresh(gail.campaign).game.definition["move"][1]
    assert (attack["ask"][0]["of"], attack["roll"].count("@Weapon")) == ("Arms", 2)


def test_a_new_field_is_rolled_for_characters_at_the_table_on_a_shelf_or_in_a_file(gail, pat):
    here, away = pat.make(body=7), pat.make("Pip", body=7)
    data = sheet_files.download(pat.player, here.pk).content
    pat.do("take_away", character=away.pk)
    add_field(gail, "number", name="Fame", start="d6 + 10")
    add_field(gail, "counter", name="Breath", maximum="@Body * 2")
    add_field(gail, "list", name="Pets", start="Rex")
    add_field(gail, "number", name="Odd", start="1 / (@Body - 7) * 0")
    play(gail)
    pat.do("bring_character", character=away.pk)
    filed = Character.objects.get(pk=sheet_files.take_in(pat.player, gail.campaign.pk, data))
    for each in (here, away, filed):
        assert 11 <= numbers(each)["fame"] <= 16
        assert [numbers(each)[name] for name in ("body", "breath", "odd")] == [7, 14, 0]
        assert [pet["name"] for pet in fresh(each).sheet.items("pets-list")] == ["Rex"]
    before = fresh(here).values
    rename(gail, "Fame", "Renown")
    play(gail)
    assert fresh(here).values == before


def test_a_sheet_file_has_the_rules_but_not_the_gm_s_monsters_and_tables(gail, pat):
    for name, entry in [("Twists", "The mayor did it"), ("Hats", "A fez")]:
        new = press(gail, "add game table").url.rpartition("=")[2]
        press(gail, "done", **{f"{new}.name": name, f"{new}.entries": entry})
    add_field(gail, "text", name="Hat", table="hats")
    play(gail)
    data = sheet_files.download(pat.player, pat.make().pk).content
    assert b"mayor" not in data
    assert b"troll" not in data.lower()
    shelf = Campaign.objects.shelf_of(pat.id)
    twin = Character.objects.get(pk=sheet_files.take_in(pat.player, shelf.pk, data))
    assert twin.sheet["hat-text"] == "A fez"
    assert sheet_files.download(pat.player, twin.pk).content == data


def test_a_new_game_is_asked_for_its_name_only_when_it_is_put_in_play(gail):
    press(gail, "from nothing")
    assert "This is needed" not in gail.page("game/")
    assert "This is needed" not in after(gail, "open")
    assert "This is needed" in after(gail, "play")


def test_only_a_gm_s_campaign_file_has_the_monsters(gail, pat):
    rename(gail, "Will", "Spirit")
    play(gail)
    gorp = pat.make(will=9)
    assert "Well troll" in text_of(exported(gail))
    assert "Well troll" not in text_of(data := exported(pat))
    assert numbers(imported(data).table.playing()[0]) == numbers(gorp)


def test_the_chart_calls_health_what_the_game_does(gail):
    rename(gail, "Body", "Pluck")
    play(gail)
    gail.do("new_fight")
    assert "Pluck</option>" in gail.page(f"fights/{gail.table.state[FIGHT]}/add/")


def test_a_field_whose_name_ends_in_picture_is_not_taken_for_one(gail, pat):
    add_field(gail, "number", name="Mental picture", start="3")
    play(gail)
    pat.do("add_sheet", name="Mule", hireling=True)
    assert '"mental_picture":3' in text_of(exported(gail))


def test_a_game_is_read_once(gail, django_assert_num_queries):
    rename(gail, "Will", "Spirit")
    play(gail)
    campaign = fresh(gail.campaign)
    stored_game.cache_clear()
    with django_assert_num_queries(1):
        assert campaign.game is campaign.game


def test_a_mistake_or_a_bad_file_changes_nothing_and_the_draft_stays(gail):
    add_field(gail, "computed", name="Odd", formula="@Nothing")
    assert "There is no field called “Nothing”" in after(gail, "play")
    assert "line 1" in after(gail, "open", file=SimpleUploadedFile("a.toml", b"name = = 1"))
    press(gail, "from nothing")
    assert "@Nothing" not in gail.page("game/")
    press(gail, "back")
    assert "@Nothing" in gail.page("game/")
    assert fresh(gail.campaign).game is STARTERS["lantern_and_ladder"]


def test_a_hidden_foe_s_armour_stays_out_of_a_player_s_odds_and_log(gail, pat):
    gorp = pat.make()
    gail.do("new_fight")
    gail.do("add_foes", foe="well_troll", veiled=True)
    gail.do("begin_fight")
    assert "against 2" not in pat.page("preview/", actor=gorp.ref, move="move_attack")
    pat.do("move", character=gorp.pk, move="move_attack")
    assert "against 2" in gail.page()
    assert "against 2" not in pat.page()


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_built_in_game_takes_fields_of_the_gm_s_own(gail, pat, game):
    gorp = pat.make()
    add_field(gail, "counter", name="Sanity", maximum="7")
    add_field(gail, "computed", name="Dread", formula="100 - @Sanity")
    add_field(gail, "text", name="Home town", start="Mudwick")
    play(gail)
    pat.do("adjust", character=gorp.pk, field="own-sanity", by=-2)
    printed = pat.browser.get(f"{gorp.get_absolute_url()}print/").text
    for page in (pat.page(), printed):
        assert all(word in page for word in ("Sanity", "Dread", "95", "Mudwick"))
    assert fresh(gorp).game.moves == BUILT_IN[game].moves
    data = sheet_files.download(pat.player, gorp.pk).content
    copy = Character.objects.get(pk=sheet_files.take_in(pat.player, gail.campaign.pk, data))
    assert numbers(copy)["sanity"] == 5


def test_a_counter_with_no_maximum_moves_by_steps_and_shows_no_bar(gail, pat):
    add_field(gail, "counter", name="Gold", start="15")
    play(gail)
    gorp = pat.make()
    for by, left in [(500, 515), (-600, 0), (7, 7)]:
        pat.do("adjust", character=gorp.pk, field="gold", by=by)
        assert numbers(gorp)["gold"] == left
    assert re.search(r'aria-label="Gold"[^>]*>7</output>', pat.page())


def test_each_monster_rolls_its_own_health(gail):
    press(gail, "done", **{f"{handle(gail, 'Cellar rat')}.stats": "Body 2d1000"})
    play(gail)
    gail.do("new_fight")
    gail.do("add_foes", foe="cellar_rat", count=5)
    rats = [each.sheet for each in gail.table.world.current_fight.combatants]
    assert len({rat["body"] for rat in rats}) > 1
    assert all(rat["body"] == rat["body_max"] for rat in rats)


def test_a_monster_s_page_and_a_table_s_show_how_they_were_read(gail):
    troll = gail.page("game/", part=handle(gail, "Well troll"))
    assert re.search(r'aria-label="Body"[^>]*>16/16<', troll)
    table = press(gail, "add game table").url.rpartition("=")[2]
    press(gail, "done", **{f"{table}.name": "Sky", f"{table}.entries": "Rain, Sun, Hail"})
    assert "Rolled with 1d3" in gail.page("game/", part=table)


def test_two_fields_can_swap_names(gail, pat):
    gorp = pat.make(agility=3, will=9)
    rename(gail, "Agility", "Will")
    press(gail, "done", **{f"{int(handle(gail, 'Will')) + 1}.name": "Agility"})
    play(gail)
    assert fresh(gail.campaign).game.definition["fight"]["initiative"] == "d20 + @Will"
    assert {f.label: fresh(gorp).sheet[f.id] for f in fresh(gorp).game.own_fields[:2]} == {
        "Will": 3,
        "Agility": 9,
    }


@pytest.mark.parametrize("game", ["badassery"])
def test_a_field_can_t_take_the_name_of_a_built_in_number_or_its_formulas(gail):
    add_field(gail, "computed", name="Lift", formula="@STRONG * 5")
    add_field(gail, "number", name="Strong")
    assert "has a number called “Strong” already" in after(gail, "play")
    rename(gail, "Strong", "Sturdy")
    play(gail)
    assert numbers(gail.make(strong=3))["lift"] == 15


@pytest.mark.parametrize("game", ["badassery"])
def test_a_stored_game_with_such_a_field_keeps_its_meaning_in_files_and_when_renamed(gail):
    source = read_file(b"""
        name = "Ours"
        extends = "badassery"
        field = [
          { name = "Strong", start = 1 },
          { name = "Lift", kind = "computed", formula = "@STRONG * 5" },
        ]""")
    perform(gail.player, gail.campaign.pk, ChangeGame(definition=source))
    gorp = gail.make(strong=3)
    data = sheet_files.download(gail.player, gorp.pk).content
    filed = Character.objects.get(pk=sheet_files.take_in(gail.player, gail.campaign.pk, data))
    moved = imported(exported(gail)).table.playing()[0]
    rename(gail, "Strong", "Sturdy")
    play(gail)
    assert [numbers(each)["lift"] for each in (gorp, filed, moved)] == [5, 5, 5]


def game_changes(gail):
    return str(gail.events()).count("changes the game")


def test_a_second_tap_on_put_it_in_play_does_nothing_however_soon_it_comes(gail):
    rename(gail, "Will", "Spirit")
    early, late = (Drafting.by_owner(gail.player, gail.campaign.pk) for _ in range(2))
    assert early.finished  # it has read the draft, and the other has read only the campaign
    play(gail)
    for drafting in (early, late):
        commands.run(gail.player, drafting, ["play"], None)
    play(gail)
    assert game_changes(gail) == 1
    rename(gail, "Spirit", "Will")
    play(gail)
    assert game_changes(gail) == 2


def test_what_another_tab_types_while_the_game_is_put_in_play_stays_in_the_draft(gail):
    rename(gail, "Will", "Spirit")
    drafting = Drafting.by_owner(gail.player, gail.campaign.pk)
    assert drafting.finished
    press(gail, "done", **{"game.rules": "Just typed"})
    commands.run(gail.player, drafting, ["play"], None)
    assert "Just typed" in gail.page("game/", part="game")


@pytest.mark.parametrize("game", ["vsgmr"])
def test_the_preview_asks_for_no_picture_of_a_unit_that_is_stored_nowhere(gail):
    units = gail.page("game/").partition('data-list="units"')[2]
    assert 'class="face' in units
    assert "<img" not in units


def test_trying_several_starters_leaves_the_way_back_to_what_was_written(gail):
    rename(gail, "Will", "Spirit")
    for starter in ("close_shave", "night_work", "nothing"):
        press(gail, f"from {starter}")
    assert "Spirit" in after(gail, "back")


def test_a_rename_that_was_left_by_back_is_followed_before_the_next_page(gail):
    drafting = Drafting(fresh(gail.campaign))
    drafting.type_in({f"{handle(gail, 'Agility')}.name": "Speed"})
    assert "d20 + @Speed" in gail.page("game/", part="fight")


def test_a_page_of_a_draft_that_is_gone_leads_to_the_first(gail):
    address = f"{gail.campaign.get_absolute_url()}game/"
    assert gail.browser.get(address, {"part": "7"}).url == address


@pytest.mark.parametrize("source", ["nothing", "close_shave"])
def test_after_starting_again_a_field_finds_the_values_of_its_latest_name(gail, pat, source):
    gorp = pat.make(agility=7, will=9)
    for old, new in [("Agility", "Speed"), ("Will", "Agility")]:
        rename(gail, old, new)
    play(gail)
    press(gail, f"from {source}")
    press(gail, "done", **{"game.name": "Ours"})
    add_field(gail, "number", name="Agility")
    play(gail)
    assert numbers(gorp)["agility"] == 9


def test_a_number_called_hidden_leaves_a_foe_s_switch_working(gail):
    add_field(gail, "number", name="Hidden")
    play(gail)
    gail.make()
    fights.begin(gail, {"foe": "well_troll", "hidden": True})
    gail.do("edit_foe", combatant=fights.who(gail, "Bee").id, choices={"hidden": False})
    assert not fights.who(gail, "Bee").is_hidden
