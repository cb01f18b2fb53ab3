import re
from collections import Counter
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from rules.dice.source import RandomDice
from rules.errors import Refusal
from rules.games.usr import GAME, checks, contests, driving, foes, settings, track, vehicles
from rules.games.usr.bonuses import Bonus
from rules.games.usr.chase import Chase
from rules.games.usr.rolls import Roll
from rules.moves import Play
from tests.dice import ListedDice
from tests.rules.runners.usr import Stage, hero

RULES_PAGE = (Path(__file__).parents[3] / "templates/games/usr/rules.html").read_text("utf-8")
FOES = {foe.id: GAME.npc(foe.values) for foe in foes.CHART}


def is_on_the_rules_page(*cells):
    return "".join(f"<td>{cell}</td>" for cell in cells).removesuffix("</td>") in RULES_PAGE


@pytest.mark.parametrize(
    ("level", "power", "die", "bonus", "hits", "examples"),
    [
        (1, "I", 6, 0, 5, "giant rat, goblin"),
        (2, "II", 6, 1, 10, "guard, orc, thug, wolf"),
        (3, "III", 8, 2, 15, "ninja, security robot, soldier"),
        (4, "IV", 8, 3, 20, "bear, gang boss"),
        (5, "V", 10, 4, 25, "ogre, super-soldier"),
        (6, "VI", 10, 5, 30, "dragon, vampire lord"),
        ("6_d12", "VI", 12, 5, 30, ""),
    ],
)
def test_the_monster_chart(level, power, die, bonus, hits, examples):
    names = [re.sub("[ -]", "_", name) for name in examples.split(", ") if name]
    for foe_id in (f"level_{level}", *names):
        keys = ("power", "action", "wits", "ego", "bonus", "hits", "hits_max")
        assert [FOES[foe_id][key] for key in keys] == [power, die, die, die, bonus, hits, hits]
    assert is_on_the_rules_page(f"+{bonus}", hits, examples)


def test_the_other_charts():
    assert list(checks.LADDER) == [2, 4, 7, 10, 14]
    presets = [(m["name"], m["armour"], m["hits"]) for m in vehicles.MODELS.values() if "hits" in m]
    assert presets == [
        ("Bike", 1, 10),
        ("Small car", 2, 15),
        ("Large car", 3, 20),
        ("Small truck", 4, 25),
        ("Large truck", 5, 30),
    ]
    assert all(is_on_the_rules_page(name, f"+{armour}", hits) for name, armour, hits in presets)
    assert [vehicles.MODELS[size]["bonus"] for size in ("light", "medium", "heavy")] == [1, 2, 3]
    assert len(settings.SETTINGS) == 19
    for title, by, genre, _ in settings.SETTINGS.values():
        assert is_on_the_rules_page(title.replace("&", "&amp;"), by, genre)


def rolled_up(seed, chosen=(), **house_rules):
    sheet, stage = GAME.sheet({"name": "Pip"}), Stage(RandomDice(Random(seed)), **house_rules)
    stage.shared["settings"] = list(chosen)
    GAME.making.begin(sheet)
    GAME.making.finish(Play(sheet, stage))
    return sheet


def test_a_rolled_hero_is_legal_in_any_settings():
    for seed in range(300):
        chosen = Random(seed).sample(list(settings.SETTINGS), seed % 4)
        sheet = rolled_up(seed, chosen)
        dice = [8, 10, 12] if "superheroes" in chosen else [6, 8, 10]
        assert sorted(sheet[stat] for stat in ("action", "wits", "ego")) == dice
        assert sheet["hits"] == sheet["hits_max"] == sheet["action"] + sheet["wits"]
        assert len({each["name"] for each in sheet.items("specialisms")}) == 3
        assert sheet["narrative"] + sum(item["bonus"] for item in sheet.items("gear")) == 7
        assert sheet["narrative"] >= 3
        assert GAME.remarks(sheet) == []


def test_house_rules_give_larger_dice_and_rolled_hit_points():
    heroes = [rolled_up(seed, superheroes=True, classic_hits=True) for seed in range(50)]
    assert all(sheet["action"] + sheet["wits"] + sheet["ego"] == 30 for sheet in heroes)
    assert all(2 <= sheet["hits"] <= sheet["action"] + sheet["wits"] for sheet in heroes)
    assert len({sheet["hits"] for sheet in heroes}) > 8


def test_gear_beyond_four_points_is_refused():
    with pytest.raises(Refusal, match="costs 5 gear points"):
        GAME.move("gear").make(
            Play(GAME.sheet({}), Stage(ListedDice([]))), {"weapon_bonus": "3", "armour_bonus": "2"}
        )


def test_levels_stop_at_five_and_stay_legal():
    play = Play(sheet := rolled_up(1), Stage(ListedDice([])))
    level_up, hits, sheet["xp"] = GAME.move("level_up"), sheet["hits"], 4
    assert not level_up.offered(play)
    sheet["xp"] = 99
    for choices in ({}, {"new": "Juggling"}, {}, {"new": "Yodelling"}):
        level_up.make(play, choices)
        assert GAME.remarks(sheet) == []
    assert not level_up.offered(play)
    assert (sheet["level"], sheet["hits_max"]) == (5, hits + 20)
    assert [each["bonus"] for each in sheet.items("specialisms")] == [5, 3, 2, 2, 2]


def test_a_new_level_raises_nobody_who_is_down():
    play = Play(sheet := rolled_up(1), Stage(ListedDice([])))
    sheet.update({"xp": 99, "hits": 0})
    GAME.move("level_up").make(play, {})
    assert (sheet["level"], sheet["hits"]) == (2, 0)


def test_a_tied_contest_is_rolled_again_and_its_odds_allow_for_that():
    first, second = hero("Pip", 6), hero("Rook", 6)
    report = contests.CONTEST.make(Play(first, Stage(ListedDice([3, 3, 2, 5]), first, second)), {})
    assert report["lines"][-1]["text"] == "Rook wins"
    better = Roll("action", 6, [Bonus("", "", 1)])
    assert contests.chance_to_win(better, Roll("action", 6)) == Fraction(21, 31)


@pytest.mark.parametrize("kind", ["pursue", "flee", "race"])
def test_the_exact_chances_of_a_chase_match_playing_it(kind):
    dice, ends, games = RandomDice(Random(7)), Counter(), 400
    for _ in range(games):
        stage = Stage(dice, pip := hero("Pip", 10))
        choices = {"kind": kind, "rival": "ninja", "terrain": 6, "marks": 5}
        GAME.move("start_chase").make(Play(stage.shared, stage), choices)
        exact = driving.prospects(Chase(stage))
        while Chase(stage).is_running:
            driving.DRIVE.make(Play(pip, stage), {})
        ends[Chase(stage).track.result] += 1
    assert sum(exact.values()) == 1
    assert exact.keys() == ends.keys()
    assert all(abs(ends[result] / games - exact[result]) < 0.06 for result in exact)


def test_the_chance_of_a_catch_matches_a_sum_done_by_hand():
    # On three marks, the pursuer must move twice before the target moves at all.
    half = (Fraction(1, 2), Fraction(1, 2))
    assert track.endings(track.Track(marks=3), half, half)["caught"] == Fraction(1, 9)
    lifted = (Fraction(1), Fraction(1, 2))
    assert track.endings(track.Track(marks=3), lifted, half)["caught"] == Fraction(1, 6)
    never = (Fraction(0), Fraction(0))
    assert track.endings(track.Track(), never, never) == {"stuck": 1}
