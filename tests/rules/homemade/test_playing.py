from contextlib import nullcontext
from fractions import Fraction
from itertools import product

import pytest

from rules import games
from rules.dice.roller import Roller
from rules.errors import Refusal
from rules.forecast import Fighter, forecast
from rules.games.homemade.playing import fighting, odds
from rules.games.homemade.trial import Trial
from tests.rules.homemade.helpers import FIELDS, button, load, made, with_move

TWO = 'outcome = [{ name = "Yes", when = "%s" }, { name = "No", tone = "bad" }]'


@pytest.mark.parametrize(
    ("move", "choices", "faces", "total"),
    [
        ('roll = "d@Blade + @hit_points.max - @{Hit Points}"', {}, [8], 8),
        ('roll = "d6 + @Gear + @Gear.Bonus"', {}, [1], 5),
        ('roll = "d6 / 2"', {}, [5], 2),
        ('roll = "d6 + @Gear.Bonus.highest"', {}, [5], 6),
        ('roll = "d6 - 2d@N"\nask = [{name = "N", kind = "number"}]', {}, [5], 5),
        (
            'roll = "d6 + @C"\nask = [{name = "C", kind = "choice", options = "Very hard -2"}]',
            {},
            [5],
            3,
        ),
        ('roll = "d6 - @N"\nask = [{name = "N", kind = "number"}]', {"number_n": -3}, [1], 4),
        (
            'roll = "d6"\nask = [{name = "T", kind = "tick", adds = "d4"}]',
            {"tick_t": True},
            [1, 4],
            5,
        ),
        (
            'roll = "1 + @Might d6"\nask = [{name = "T", kind = "tick", dice = 1}]',
            {"tick_t": True},
            [1, 2, 3],
            7,
        ),
        (
            'roll = "d20 + 1"\nask = [{name = "T", kind = "tick", drops = "lowest"}]',
            {"tick_t": True},
            [3, 9],
            10,
        ),
        ('roll = "(@Might - 3)d6kh1"\nwith_no_dice = "2d6kl1"', {}, [6, 2], 2),
        (
            'roll = "d6 + @Kit.Bonus"\nask = [{name = "Kit", kind = "items", of = "Gear"}]',
            {"items_kit": ["1", "2"]},
            [1],
            3,
        ),
    ],
)
def test_a_roll_uses_the_sheet_and_the_answers(move, choices, faces, total):
    assert made(with_move(move), faces, **choices)[0]["total"] == total


@pytest.mark.parametrize("when", ["7+", "doubles", "two 6s", "a die shows @Might", "natural 6"])
@pytest.mark.parametrize("roll", ["3d6kh1 + 1", "max(d6, 2d6 - 4)"])
def test_the_odds_on_a_button_are_those_of_playing_every_throw(roll, when):
    game = with_move(f'roll = "{roll}"\n{TWO % when}')
    wins = sum(made(game, faces)[0]["success"] for faces in product(range(1, 7), repeat=3))
    assert button(game).chance == Fraction(wins, 216)


@pytest.mark.parametrize("roll", ["900d1000kh450", "20d6!", "(d100)d100", "+".join(["d2"] * 120)])
def test_the_odds_of_a_huge_roll_take_bounded_work_once(roll, monkeypatch):
    game, thrown, throw = with_move(f'roll = "{roll}"\n{TWO % "doubles"}'), [], Roller.throw
    monkeypatch.setattr(Roller, "throw", lambda *a: thrown.append(a[-1]) or throw(*a))
    odds.results.cache_clear()
    odds.judged.cache_clear()
    assert "estimated" in button(game).remark
    work = sum(thrown)
    assert 0 < work < 3 * odds.BUDGET
    button(game)
    assert sum(thrown) == work


def test_an_opposed_blow_spills_over_and_steps_a_die_down():
    changes = '["target.Guard loses @margin, then Hit points", "Blade loses 1"]'
    game = with_move(
        'target = "enemy"\nroll = "d6"\nagainst = "d6 - @target.Might"\n'
        f'outcome = [{{name = "Hit", when = "margin 1+", changes = {changes}}}, {{name = "No"}}]'
    )
    _, trial = made(game, [6, 3])
    assert (trial.other["guard"], trial.other["hit_points"], trial.hero["blade-die"]) == (0, 3, "6")


def test_the_chosen_stat_and_item_can_be_changed():
    game = with_move("""changes = ["Stat loses 1", "Kit.Bonus gains 2"]
        ask = [{name = "Stat", kind = "stat", of = "Might"},
               {name = "Kit", kind = "item", of = "Gear"}]""")
    hero = made(game, [], item_kit="2")[1].hero
    assert (hero["might"], hero["gear-list.2.bonus"]) == (1, 3)
    assert len(made(game, [], item_kit="")[0]["lines"]) == 1


def test_computed_values_go_only_so_deep():
    def chain(length):
        links = (
            f'{{name = "V{n}", kind = "computed", formula = "@V{n + 1} + 1"}}'
            for n in range(length)
        )
        return load(f'name = "A"\nfield = [{", ".join(links)}, {{name = "V{length}"}}]')

    game = chain(20)
    assert game.numbers(game.sheet({}))["v0"] == 20
    with pytest.raises(Refusal, match="20 deep"):
        chain(21)


def test_costs_add_up_and_are_refused_before_any_die():
    tick = 'ask = [{ name = "T", kind = "tick", cost = ["Guard loses 1"] }]'
    game = with_move(f'roll = "d6"\ncost = ["Guard loses 2"]\n{tick}')
    assert made(game, [1])[1].hero["guard"] == 0
    with pytest.raises(Refusal, match="takes 3 Guard"):
        made(game, [], tick_t=True)


@pytest.mark.parametrize(
    ("roll", "faces", "total"),
    [
        ("{d6, d@N}kh1", [5], 5),
        ("{d@N, d6}kh1", [5], 5),
        ("d6 + 2d@N kh1", [5], 5),
        ("d6 + d@N[help]", [5], 5),
        ("d6 + d@N!", [5], 5),
        ("d6 + (@Might)d@N", [5], 5),
        ("d6 + d(@N * @Blade)", [5], 5),
        ("d6 + d(@N - 1)", [5], 5),
        ("2d@N>=5", [], 0),
    ],
)
def test_a_die_with_no_sides_rolls_0_wherever_it_stands(roll, faces, total):
    ask = 'ask = [{name = "N", kind = "choice", options = "Nobody 0, Ally 8"}]'
    game = with_move(f'roll = "{roll}"\n{ask}\n{TWO % "4+"}')
    assert made(game, faces)[0]["total"] == total
    assert button(game).chance == (Fraction(1, 2) if faces else 0)


@pytest.mark.parametrize(("stress", "after"), [(6, 8), (7, None), (8, None)])
def test_a_push_needs_room_for_all_of_its_stress(stress, after):
    game = games.STARTERS["night_work"]
    trial = Trial(game, 1)
    trial.hero["stress"] = stress
    for use in (game.moves[0].preview, game.moves[0].make):
        with nullcontext() if after else pytest.raises(Refusal, match="adds 2 Stress"):
            use(trial.play(trial.hero), {"tick_push": True})
    assert trial.hero["stress"] == (after or stress)


@pytest.mark.parametrize(
    ("cost", "told"),
    [
        ("Guard loses 9, then Hit points", "takes 9 Guard or Hit points"),
        ("Guard gains d6", "adds 1 Guard"),
        ("Blade loses 5", "takes 5 Blade"),
        ("Blade gains 5", "adds 5 Blade"),
    ],
)
def test_no_kind_of_cost_is_free_when_it_can_t_be_paid(cost, told):
    with pytest.raises(Refusal, match=told):
        made(with_move(f'cost = "{cost}"'), [])


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ("Guard loses 5", "Guard −2"),
        ("Guard gains 2", "Guard is unchanged"),
        ("Guard loses 20, then Hit points", "Guard −2, Hit points −6"),
        ("Blade loses 9", "Blade −4"),
    ],
)
def test_the_log_tells_what_really_changed(change, told):
    report, trial = made(with_move(f'changes = "{change}"'), [])
    assert report["lines"] == [{"text": f"{trial.hero.name}: {told}"}]


def test_creation_by_points_and_by_a_set_is_legal_whatever_the_dice():
    game = load("""
        name = "Test"
        field = [{name = "A"}, {name = "B"}, {name = "C", kind = "die"}, {name = "D", kind = "die"}]
        creation = [
          { name = "One", kind = "points", fields = "A, B", points = 5, least = 1, most = 3 },
          { name = "Two", kind = "assign", fields = "C, D", values = "10, 4" },
        ]""")
    heroes = [Trial(game, seed).hero for seed in range(30)]
    assert {(each["a"], each["b"]) for each in heroes} == {(2, 3), (3, 2)}
    assert {(each["c-die"], each["d-die"]) for each in heroes} == {("10", "4"), ("4", "10")}


def test_an_option_that_is_bought_with_points_makes_its_changes_once():
    game = load("""
        name = "Test"
        creation = [{ name = "Learn", kind = "points", fields = "Skills.Rank", points = 2 }]
        [[field]]
        name = "Speed"
        [[field]]
        name = "Skills"
        kind = "list"
        column = [{ name = "Rank" }]
        option = [{ name = "Run", changes = "Speed gains 3" }]""")
    assert Trial(game, 1).hero["speed"] == 3


@pytest.mark.parametrize("starter", ["close_shave", "lantern_and_ladder", "night_work"])
def test_a_starter_s_forecast_has_wins_and_losses(starter):
    game = games.STARTERS[starter]
    hero, foe = Trial(game, 1).hero.values, game.combat.foes[1].values
    sides = [Fighter("hero", "party", hero), Fighter("foe", "foes", foe)]
    tally = forecast(game.definition, sides, {}, 100, seed=1)
    assert 0 < tally.wins < 100
    assert not tally.stalemates


def test_a_forecast_of_an_endless_fight_stops_early(monkeypatch):
    game = with_move('target = "enemy"\nroll = "d6"\n[fight]\nhealth = "Guard"')
    sides = [Fighter(side, side, Trial(game, 1).hero.values) for side in ("party", "foes")]
    monkeypatch.setattr(fighting, "FORECAST_TURNS", 1000)
    tally = forecast(game.definition, sides, {}, 1000, seed=1)
    assert tally.fights == tally.stalemates == 50


def test_making_has_a_last_step_only_if_something_is_left_to_start():
    text = 'name = "Test"\nfield = [{name = "Goal", kind = "text"}, {name = "Luck", start = "%s"}]'
    assert [len(load(text % start).making.steps) for start in ("", "d6")] == [1, 2]


def test_a_foe_s_line_has_its_counters_but_not_its_health():
    monster = 'monster = [{name = "M", stats = "Hit points 5, Guard 2, Might 1"}]'
    game = load(f'{FIELDS}{monster}\nfight = {{health = "Hit points"}}')
    assert game.combat.describe(game.npc(game.combat.foes[0].values)) == "Might 1 · Guard 2"


@pytest.mark.parametrize(
    ("filled", "told"),
    [
        ("1d(max(4, 1 * 6)) + 0", "1d6"),
        ("(1 + 2)d(4)kh1", "3d4, keep the highest"),
        ("(1d4)d(2 * 3)", "(1d4)d6"),
    ],
)
def test_a_button_tells_computed_dice_plainly(filled, told):
    assert button(with_move(f'roll = "{filled}"')).remark == told
