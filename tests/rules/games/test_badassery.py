import pytest

from rules.combat.arena import Arena
from rules.forecast import Fighter, forecast
from rules.games.badassery import GAME, checks, foes, scenes
from rules.moves import Play
from tests.dice import ListedDice


class Alone(Arena):
    luck = property(lambda self: self)

    def party(self):
        return []


@pytest.mark.parametrize("seed", range(40))
def test_a_character_rolled_by_chance_is_legal(seed):
    sheet = GAME.sheet({"name": "Gorp"})
    GAME.making.begin(sheet)
    GAME.making.finish(Play(sheet, Alone({}, seed)))
    assert GAME.remarks(sheet) == []
    assert all(3 <= sheet[stat] <= 8 for stat in ("strong", "bad", "crap"))


def test_rolling_under_nine_works_26_times_in_36():
    assert checks.chance_under(9) * 36 == 26


def test_the_monster_chart_row_by_row():
    sheets = [GAME.npc(foe.values) for foe in foes.CHART]
    specials = [len(sheet["specials"].split(",")) if sheet["specials"] else 0 for sheet in sheets]
    assert [sheet["grrr"] for sheet in sheets] == [4, 5, 5, 6, 7, 7, 8]
    assert [sheet["hits"] for sheet in sheets] == [10, 12, 12, 14, 15, 21, 32]
    assert [sheet["energy"] for sheet in sheets] == [2, 3, 3, 4, 6, 14, 16]
    assert specials == [0, 0, 1, 1, 2, 2, 3]
    assert [sheet["worth"] for sheet in sheets] == [2, 5, 10, 15, 20, 25, 35]
    extras = [(len(sheet.items("talents")), len(sheet.items("gear"))) for sheet in sheets]
    assert extras == [(0, 0)] * 5 + [(1, 0), (1, 1)]


def test_a_scene_takes_a_die_for_each_column():
    scene = scenes.roll_scene(ListedDice([3, 6]))
    assert (scene.title, scene.foe) == ("A boat on the ocean", "level_3")


def test_a_forecast_of_equals_is_about_even_and_of_helpless_ones_never_ends():
    def tally(values):
        both = [Fighter(side, side, values) for side in ("party", "foes")]
        return forecast("badassery", both, {"net_margin": False}, 400, 1)

    even = tally(foes.CHART[1].values | {"hits": 60, "hits_max": 60, "grrr": 7})
    assert 160 < even.wins < 250
    assert even.falls["foes"] >= even.wins
    assert tally(foes.CHART[0].values | {"grrr": 2}).stalemates == 400
