"""A change by hand leads to what it would if a move had made it."""

import pytest

from sessions.features.characters import history
from sheets.display.layout import Display, hidden_on
from tests.cast import fresh
from tests.sessions.test_api import put_game


def key(character, label):
    return next(each.id for each in character.game.own_fields if each.label == label)


def value(character, label):
    return fresh(character).sheet[key(character, label)]


@pytest.mark.parametrize("game", ["forged"])
def test_stress_from_the_gm_brings_a_trauma(gail, pat):
    hero = pat.make()
    stress = key(hero, "Stress")
    pat.do("edit", character=hero.pk, field=stress, value=8)
    gail.do("adjust_party", characters=[hero.pk], field=stress, amount=2, direction="give")
    assert (value(hero, "Stress"), value(hero, "Trauma")) == (0, 1)


@pytest.mark.parametrize("game", ["dungeon_world"])
class TestDungeonWorld:
    def test_putting_a_score_back_puts_back_what_followed(self, pat):
        hero = pat.make()
        most, score = f"{key(hero, 'HP')}_max", key(hero, "Constitution")
        pat.do("edit", character=hero.pk, field=score, value=3)
        assert fresh(hero).sheet[most] < hero.sheet[most]
        change = history.changes(hero, pat.id).filter(field=score).latest("pk")
        pat.do("put_back", character=hero.pk, change=change.pk)
        assert fresh(hero).sheet[most] == hero.sheet[most]

    def test_a_move_that_is_written_in_counts_until_that_is_undone(self, pat):
        hero = pat.make()
        moves = key(hero, "Advanced moves")
        added = pat.do("add_item", character=hero.pk, field=moves, text="iron hide")
        assert "Extra armor +1" in added["follows"]
        assert value(hero, "Extra armor") == hero.sheet[key(hero, "Extra armor")] + 1
        pat.do("undo", seq=added["seq"])
        assert value(hero, "Extra armor") == hero.sheet[key(hero, "Extra armor")]

    def test_a_move_that_is_taken_off_and_written_in_again_counts_once(self, pat):
        hero = pat.make()
        where = {"character": hero.pk, "field": key(hero, "Advanced moves")}
        for _ in range(2):
            pat.do("add_item", text="Iron Hide", **where)
            pat.do("remove_item", item=fresh(hero).sheet.items(where["field"])[-1]["id"], **where)
        assert value(hero, "Extra armor") == hero.sheet[key(hero, "Extra armor")] + 1

    def test_a_move_that_went_with_starting_over_counts_again(self, pat):
        hero = pat.make()
        where = {"character": hero.pk, "field": key(hero, "Advanced moves")}
        pat.do("add_item", text="Iron Hide", **where)
        pat.do("start_over", character=hero.pk)
        pat.do("finish_character", character=hero.pk)
        before = value(hero, "Extra armor")
        pat.do("add_item", text="Iron Hide", **where)
        assert value(hero, "Extra armor") == before + 1

    @pytest.mark.parametrize(("typed", "level"), [("Fireball", 3), ("Fireball (level 2)", 2)])
    def test_a_known_name_brings_its_details_unless_it_has_others(self, pat, typed, level):
        hero = pat.make()
        spells = hero.game.fields[key(hero, "Spells")]
        pat.do("add_item", character=hero.pk, field=spells.id, text=typed)
        column = next(each.id for each in spells.columns if each.label == "Level")
        assert fresh(hero).sheet.items(spells.id)[-1][column] == level

    def test_a_program_can_name_a_move_and_an_option_as_a_player_sees_them(self, pat):
        made = pat.do(
            "move", character=pat.make().pk, move="Defy Danger", choices={"stat_stat": "DEX"}
        )
        assert "DEX" in str(made)

    def test_last_breath_takes_forward_and_ongoing(self, pat, load_dice):
        hero = pat.make()
        for label, number in [("HP", 0), ("Forward", 1), ("Ongoing", 2)]:
            pat.do("edit", character=hero.pk, field=key(hero, label), value=number)
        load_dice(3, 3)
        assert "A bargain" in str(pat.do("move", character=hero.pk, move="Last Breath"))
        assert value(hero, "Forward") == 0


@pytest.mark.parametrize("game", ["fate"])
def test_what_a_move_marks_on_a_hireling_shows_until_it_is_cleared(gail, pat):
    hob = pat.do("add_sheet", name="Hob", hireling=True)["sheet"]
    out = key(pat.make(), "Out of the scene")
    for is_out in (True, False):
        pat.do("edit", sheet=hob, field=out, value=is_out)
        assert (out in hidden_on(pat.table.small_sheet(hob))) != is_out


@pytest.mark.parametrize(
    ("game", "label", "crossed"), [("forged", "Stress", "xx---"), ("cairn", "HP", "--xxx")]
)
def test_paper_crosses_off_what_has_been_gained_or_else_lost(pat, label, crossed):
    hero = pat.make()
    counter = key(hero, label)
    for field, number in [(f"{counter}_max", 5), (counter, 2)]:
        pat.do("edit", character=hero.pk, field=field, value=number)
    pool = next(each for each in Display.of(fresh(hero)).pools if each.now.key == counter)
    assert "".join("-" if each else "x" for each in pool.pips) == crossed


def test_rolling_the_rest_fills_the_blanks_of_a_step_and_keeps_what_was_typed(pat):
    made = {"character": pat.do("make_character", name="Gorp")["character"]}
    while True:
        play = pat.table.play(pat.table.character(made["character"]))
        step = pat.table.game.making.due(play.actor)
        if texts := [each.id for each in step.move.fields(play) if each.kind == "text"]:
            break
        pat.do("move", move=step.move.id, **made)
    pat.do("finish_character", choices=dict.fromkeys(texts, "") | {texts[0]: "Yodelling"}, **made)
    hero = pat.table.character(made["character"])
    assert not hero.game.making.due(hero.sheet)
    assert "Yodelling" in hero.values.values()


BREAKING = b"""name = "Breaking"
fight = { health = "Stress", initiative = "d6" }
shared = [{ name = "Tier" }]
field = [
  { name = "Stress", kind = "counter", maximum = 9, start = 0 },
  { name = "Trauma" },
  { name = "Will", start = 10 },
  { name = "Gear", kind = "list", start = "Rope", slots = "@Will - 10" },
]
rule = [
  { name = "Break", when = "@Stress >= @Stress.max", changes = [
    "Trauma gains 1", "Stress becomes 0",
  ] },
  { name = "Scarred", when = "@Trauma >= 1", changes = "Will loses 2" },
]"""


@pytest.mark.parametrize("game", ["plain"])
class TestStandingRules:
    @pytest.fixture
    def hero(self, gail, pat):
        assert put_game(gail, BREAKING).status_code == 200
        return pat.make()

    def test_one_that_another_sets_off_is_followed_once(self, hero, pat):
        pat.do("edit", character=hero.pk, field="stress", value=9)
        assert (value(hero, "Trauma"), value(hero, "Will")) == (1, 8)

    def test_a_maximum_that_the_game_lowers_sets_them_off(self, hero, gail, pat):
        pat.do("edit", character=hero.pk, field="stress", value=7)
        put_game(gail, BREAKING.replace(b"maximum = 9", b"maximum = 6"))
        assert (value(hero, "Stress"), value(hero, "Trauma")) == (0, 1)

    def test_none_reads_a_shared_counter(self, gail):
        assert (
            "no shared counter" in put_game(gail, BREAKING.replace(b"@Trauma", b"@table.Tier")).text
        )

    def test_a_list_with_no_slots_left_says_how_far_over_it_is(self, hero, pat):
        assert "1 of 0 slots" in pat.page()

    def test_a_fight_in_order_does_not_go_on_by_sides(self, hero, gail):
        gail.do("new_fight")
        by_sides = BREAKING.replace(b'initiative = "d6"', b'turns = "by sides"')
        assert "End the one at the table" in put_game(gail, by_sides).text
