"""What one-page games often say, written as their books write it."""

from fractions import Fraction

import pytest

from rules.errors import Refusal
from rules.games.homemade.trial import Trial
from tests.dice import ListedDice
from tests.rules.homemade.helpers import FIELDS, button, load, made, with_move

KIT = """
name = "Test"
fight = { health = "HP", down = "@HP <= 0 or @Fled" }
field = [
  { name = "HP", kind = "counter", maximum = 6 },
  { name = "Gold", kind = "counter", start = "2d1 * 10" },
  { name = "Fled", kind = "tick" },
  { name = "Cover", kind = "computed", formula = "@Kit.Armour" },
  { name = "Kit", kind = "list", start = "%s", column = [
    { name = "Damage", kind = "die" }, { name = "Armour" }, { name = "Bulky", kind = "tick" }] },
]
"""


def with_monster(stats):
    game = load(f'{KIT % ""}monster = [{{ name = "M", stats = "{stats}" }}]')
    return game, game.npc(dict(game.combat.foes[0].values))


@pytest.mark.parametrize(
    ("text", "item"),
    [
        ("Sword (d8)", {"name": "Sword", "damage-die": "8"}),
        ("Sword d8", {"name": "Sword", "damage-die": "8"}),
        ("Pike (d10 damage, bulky)", {"name": "Pike", "damage-die": "10", "bulky-tick": True}),
        ("Mail (Armour: 2, rusty)", {"name": "Mail (rusty)", "armour": 2}),
        ("Shield (+1)", {"name": "Shield", "armour": 1}),
        ("Rations (3 days)", {"name": "Rations (3 days)"}),
    ],
)
def test_an_item_s_brackets_fill_its_columns(text, item):
    assert Trial(load(KIT % text), 1).hero.items("kit-list") == [{**item, "id": "1"}]
    assert with_monster(f"HP 1, Kit {text}")[1].items("kit-list") == [{**item, "id": "1"}]


def test_a_counter_with_no_maximum_has_only_a_floor():
    move = '[[move]]\nname = "Pay"\nchanges = "Gold %s"'
    for change, left in [("gains 500", 520), ("loses 50", 0)]:
        assert made(load(KIT % "" + move % change), [])[1].hero["gold"] == left


def test_a_monster_s_stat_line_may_put_numbers_first_and_give_what_is_computed():
    game, foe = with_monster("4 HP; 2 Cover")
    assert (foe["hp"], game.numbers(foe)["cover"]) == (4, 2)
    assert game.combat.describe(foe) == "Cover 2"


def test_a_monster_s_dice_show_their_average_and_are_rolled_once_unless_overruled():
    game, foe = with_monster("HP 2d6, Gold d4 * 10")
    assert (foe["hp"], foe["hp_max"]) == (7, 7)
    foe["gold"] = 5
    for faces in ([6, 5], []):
        game.combat.roll_up(foe, ListedDice(faces))
    assert (foe["hp"], foe["hp_max"], foe["gold"]) == (11, 11, 5)


def test_a_tick_by_itself_is_a_condition():
    game, foe = with_monster("HP 3")
    assert not game.combat.is_down(foe)
    foe["fled-tick"] = True
    assert game.combat.is_down(foe)


@pytest.mark.parametrize(
    ("change", "after"),
    [
        ("Guard.max gains 1", {"guard": 2, "guard_max": 3}),
        ("Guard.max loses 1", {"guard": 1, "guard_max": 1}),
        ("Blade becomes d4", {"blade-die": "4"}),
        ("Blade becomes none", {"blade-die": "0"}),
        ("Guard loses 3, then Hit points", {"guard": 0, "hit_points": 5}),
    ],
)
def test_a_change_reaches_a_maximum_or_states_a_die(change, after):
    hero = made(with_move(f'changes = "{change}"'), [])[1].hero
    assert {key: hero[key] for key in after} == after


def test_a_change_can_pick_the_item_with_the_most():
    game = load(
        FIELDS.replace("Hat", "Hat (3)")
        + '[[move]]\nname = "Try"\nchanges = "Gear.Bonus.highest loses 1"'
    )
    assert [each.get("bonus") for each in made(game, [])[1].hero.items("gear-list")] == [None, 2]


def test_a_cost_on_an_item_needs_one_chosen():
    game = with_move(
        'cost = "Kit.Bonus loses 2"\nask = [{name = "Kit", kind = "item", of = "Gear"}]'
    )
    with pytest.raises(Refusal, match="no item is chosen"):
        made(game, [], item_kit="")


def test_an_extra_outcome_counts_as_well_and_sees_the_changes():
    game = with_move("""roll = "d6"
        outcome = [
          { name = "Insight", when = "a die shows @Might", also = true, changes = "Might gains 1" },
          { name = "Pass", when = "4+" },
          { name = "Fail", tone = "bad", changes = "Guard loses 2" },
          { name = "Exposed", when = "@Guard = 0", also = true },
        ]""")
    report, trial = made(game, [2])
    told = [line["text"].removeprefix(f"{trial.hero.name}: ") for line in report["lines"][1:]]
    assert told == ["Fail", "Guard −2", "Insight", "Might +1", "Exposed"]
    assert made(game, [5])[0]["outcome"] == "Pass"
    assert button(game).chance == Fraction(1, 2)


def test_the_target_can_answer_with_the_stat_that_was_chosen():
    game = with_move("""target = "enemy"
        roll = "d6 + @target.Stat"
        ask = [{ name = "Stat", kind = "stat", of = "Might, Guard" }]""")
    trial = Trial(game, 1)
    trial.other["guard"] = 1
    assert game.moves[0].preview(trial.play(trial.hero), {"stat_stat": "guard"}).remark == "1d6 + 1"


def test_a_count_against_a_stat_rolls_even_when_every_face_meets_it():
    game = with_move('roll = "2d6<=@Hit_points"')
    assert made(game, [6, 1])[0]["total"] == 2
    assert button(game).remark == "2d6, count dice of 6 or less"


@pytest.mark.parametrize("option", ["Hard 14", "Hard: 14", "Hard (+14)", "Hard=14"])
def test_an_option_s_number_is_found(option):
    game = with_move(f'roll = "@C"\nask = [{{name = "C", kind = "choice", options = "{option}"}}]')
    report, _ = made(game, [])
    assert (report["working"], report["total"]) == ("Hard", 14)


def test_a_weapon_stays_in_hand():
    game = with_move('roll = "@Kit.Bonus"\nask = [{name = "Kit", kind = "item", of = "Gear"}]')
    _, trial = made(game, [], item_kit="2")
    assert game.moves[0].make(trial.play(trial.hero), {})["working"] == "Hat"
