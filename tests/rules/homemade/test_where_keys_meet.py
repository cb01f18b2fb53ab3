"""Keys of a game file that work by themselves work together too."""

from fractions import Fraction

import pytest

from rules import games
from rules.errors import Refusal
from rules.games.homemade.trial import Trial
from tests.dice import ListedDice
from tests.rules.homemade.helpers import button, load, made, with_move
from tests.rules.homemade.table import Sitting, told

SIX = 'outcome = [{ name = "Yes", when = "6+" }, { name = "No", tone = "bad" }]'


def test_what_a_class_gives_comes_on_top_of_a_start_that_is_worked_out_later():
    table = Sitting(
        load("""name = "Test"
        field = [
          { name = "Might", start = 2 },
          { name = "Gold", start = "d1" },
          { name = "HP", kind = "counter", maximum = "6 + @Might" },
          { name = "Class", kind = "choice", option = [
            { name = "Fighter", changes = ["HP.max gains 4", "Gold gains 10"] },
          ] },
        ]""")
    )
    assert [table.get(table.hero, name) for name in ("HP", "HP.max", "Gold")] == [12, 12, 11]


@pytest.mark.parametrize(
    ("step", "chance"),
    [
        ('rerolls = "roll", which = "under 6", times = 3', 1 - Fraction(5, 6) ** 4),
        ('adds = 3, cost = "Guard loses 9"', Fraction(1, 6)),
        ('adds = 3, cost = "Hit points loses 6 - @total"', Fraction(2, 3)),
    ],
)
def test_the_odds_count_an_automatic_step_as_often_as_it_can_be_taken(step, chance):
    steps = f'step = [{{ name = "Again", automatic = true, {step} }}]'
    assert abs(button(with_move(f'roll = "d6"\n{steps}\n{SIX}')).chance - chance) < 0.03


def test_a_rerolled_die_keeps_its_place():
    step = 'step = [{ name = "Again", automatic = true, rerolls = "roll", which = "lowest" }]'
    assert made(with_move(f'roll = "d6*10 + d6"\n{step}'), [1, 5, 3])[0]["total"] == 35


def test_a_step_is_offered_for_a_part_that_a_change_uses():
    table = Sitting(
        with_move("""roll = "d6"
        part = [{ name = "Damage", roll = "d8" }]
        step = [{ name = "Again", rerolls = "Damage" }]
        outcome = [{ name = "Hit", changes = "Might gains @Damage" }]""")
    )
    table.make("Try", dice=[1, 6, 7], answers=["Again"])
    assert table.get(table.hero, "Might") == 9


def test_what_cannot_be_paid_for_after_a_roll_does_not_take_the_roll_back():
    game = with_move("""roll = "d6"
        outcome = [{ name = "Miss", changes = "you make Save", pick = 2, option = [
          { name = "Duck", cost = "Guard loses 2" }, { name = "Dodge", cost = "Guard loses 1" },
        ] }]
        [[move]]
        name = "Save"
        cost = "Guard loses 5"
        """)
    said = " ".join(told(made(game, [1])[0]))
    assert ("can't pay for Save" in said, "Duck" in said, "Dodge" in said) == (True, True, False)


def test_a_standing_rule_can_write_words_with_a_number_in_them():
    table = Sitting(
        load("""name = "Test"
        field = [{ name = "Level", start = 1 }, { name = "Title", kind = "text" }]
        move = [{ name = "Rise", changes = "Level gains 1" }]
        rule = [{ name = "Rank", when = "@Level >= 2", changes = "Title becomes Rank @Level" }]""")
    )
    for title in ("Rank 2", "Rank 3"):
        table.make("Rise")
        assert table.get(table.hero, "Title") == title


def test_a_monsters_health_follows_from_the_hit_dice_that_it_rolled():
    game = load("""name = "Test"
        field = [
          { name = "HD" }, { name = "HP", kind = "counter", maximum = 6, for_monsters = "4 * @HD" },
        ]
        fight = { health = "HP" }
        monster = [{ name = "Ogre", stats = "HD d6" }]""")
    table = Sitting(game)
    game.combat.roll_up(ogre := table.foe("Ogre"), ListedDice([6]))
    assert (table.get(ogre, "HP"), table.get(ogre, "HP.max")) == (24, 24)


def test_a_step_of_making_is_passed_over_if_its_move_does_not_suit():
    game = load("""name = "Test"
        field = [{ name = "Might", start = "d1" }]
        creation = [
          { name = "Roll", kind = "roll", fields = "Might" },
          { name = "Boon", kind = "move", move = "Boon" },
        ]
        move = [{ name = "Boon", only_if = "@Might > 5", changes = "Might gains 1" }]""")
    assert Trial(game, 1).hero["might"] == 1


def test_no_dice_are_not_all_sixes():
    outcomes = 'outcome = [{ name = "Yes", when = "all 6s" }, { name = "No" }]'
    assert made(with_move(f'roll = "(@Might - 2)d6"\n{outcomes}'), [])[0]["outcome"] == "No"


def test_a_cost_can_be_every_item_of_a_name():
    table = Sitting(with_move('cost = "Gear loses every Rope"'))
    table.make("Try")
    assert table.get(table.hero, "Gear") == ["Hat"]


def test_words_have_no_highest():
    with pytest.raises(Refusal, match="holds words"):
        load("""name = "Test"
        field = [{ name = "Gear", kind = "list", column = [{ name = "Note", kind = "text" }] }]
        move = [{ name = "Try", changes = "Gear.Note.highest becomes x" }]""")


def test_a_start_that_is_rolled_again_replaces_the_first():
    game = load("""name = "Test"
        field = [
          { name = "Might", start = "3d1" },
          { name = "Class", kind = "choice", option = [{ name = "A", changes = "Might gains 1" }] },
        ]
        creation = [
          { name = "Roll", kind = "roll", fields = "Might" },
          { name = "Again", kind = "roll", fields = "Might", only_if = "@Might < 6" },
        ]""")
    assert Trial(game, 1).hero["might"] == 4


def test_a_step_that_betters_the_total_is_offered_though_it_lowers_a_part():
    table = Sitting(
        with_move("""roll = "d20 - @Risk"
        part = [{ name = "Risk", roll = "d6" }]
        step = [{ name = "Care", cancels = "Risk" }]
        outcome = [{ name = "Done", changes = ["Might gains @total", "Guard loses @Risk"] }]""")
    )
    assert table.make("Try", dice=[2, 10], answers=["Care"])["total"] == 10


def test_a_blast_keeps_its_answers_once_it_is_paid_for():
    table = Sitting(
        with_move("""target = "enemies"
        roll = "d6 + @Bomb.Bonus"
        cost = ["Gear loses @Bomb", "Guard loses @Push"]
        ask = [
          { name = "Bomb", kind = "item", of = "Gear" },
          { name = "Push", kind = "number", start = 2, must = "@Push <= @Guard" },
        ]
        changes = "target.Hit points loses @total"
        """)
    )
    table.set(table.hero, {"Gear": ["Bomb (3)"]})
    targets = [table.friend("Al"), table.friend("Bo")]
    table.make("Try", {"Targets": ["Al", "Bo"]}, dice=[1, 1])
    assert [table.get(each, "Hit points") for each in targets] == [2, 2]
    assert (table.get(table.hero, "Gear"), table.get(table.hero, "Guard")) == ([], 0)


def test_a_standing_rule_hears_of_what_is_passed_on():
    table = Sitting(
        with_move("""changes = "Guard loses 9, then Hit points"
        [[rule]]
        name = "Out"
        when = "@Hit_points < 1"
        changes = "Might becomes 0"
        """)
    )
    table.make("Try")
    assert table.get(table.hero, "Might") == 0


@pytest.mark.parametrize(("faces", "outcome"), [([20, 3], "Critical"), ([17, 3], "Plain")])
def test_a_die_that_is_added_is_no_part_of_a_natural_roll(faces, outcome):
    game = with_move("""roll = "d20"
        ask = [{ name = "Bless", kind = "tick", adds = "d4" }]
        outcome = [{ name = "Critical", when = "natural 20" }, { name = "Plain" }]""")
    assert made(game, faces, tick_bless=True)[0]["outcome"] == outcome


@pytest.mark.parametrize(("roll", "adds"), [("2d6kh1", "d6"), ("d6kh1", "d6"), ("2d6kh1 + d6", 0)])
def test_a_pool_that_grows_takes_no_die_from_elsewhere(roll, adds):
    game = with_move(f"""roll = "{roll}"
        ask = [{{ name = "Aid", kind = "tick", adds = "{adds}" }}]
        step = [{{ name = "More", automatic = true, dice = 1 }}]""")
    pool = [2] if roll == "d6kh1" else [2, 2]
    assert made(game, [*pool, 6, 1], tick_aid=True)[0]["total"] == 8


@pytest.mark.parametrize(
    ("gear", "times"), [(["Rope"], 1), (["Rope", "Rope"], 2), (["Rope (2 uses)"], 2), ([], 0)]
)
def test_an_item_pays_for_a_step_only_as_often_as_it_can(gear, times):
    step = '{ name = "Pull", automatic = true, adds = 1, times = 3, cost = "Gear loses Rope" }'
    table = Sitting(with_move(f'roll = "d6"\nstep = [{step}]'))
    table.set(table.hero, {"Gear": gear})
    assert table.make("Try", dice=[1])["total"] == 1 + times
    assert table.get(table.hero, "Gear") == []


@pytest.mark.parametrize(
    "effect",
    [
        'outcome = [{ name = "Hit", changes = "Might gains @Harm.highest" }]',
        'changes = "Hit points loses @Harm"',
        'outcome = [{ name = "Hit" }, { name = "Nice", also = true, when = "@Harm = 1" }]',
    ],
)
def test_a_step_is_offered_for_whatever_it_could_better(effect):
    table = Sitting(
        with_move(f"""roll = "d6"
        part = [{{ name = "Harm", roll = "d6" }}]
        step = [{{ name = "Again", rerolls = "Harm" }}]
        {effect}""")
    )
    table.make("Try", dice=[6, 6], answers=["Keep it"])
    assert len(table.asked) == 1


@pytest.mark.parametrize(
    ("keys", "advice"),
    [
        (
            'outcome = [{ name = "Yes", when = "nat 19 or 20" }, { name = "No" }]',
            "19 or natural 20",
        ),
        ('outcome = [{ name = "Yes", when = "natural 20" }, { name = "No" }]', "Name the part"),
        ('ask = [{ name = "Edge", kind = "tick", drops = "lowest" }]', "no dice for “Edge”"),
    ],
)
def test_what_would_do_nothing_or_mean_something_else_is_a_mistake(keys, advice):
    game = with_move(f'part = [{{ name = "Die", roll = "d20" }}]\nroll = "@Die + 1"\n{keys}')
    (mistake,), _ = games.review(game.definition)
    assert advice in mistake.problem


def test_a_row_of_a_starting_table_can_hold_several_items():
    table = Sitting(
        load("""name = "Test"
        field = [{ name = "Gear", kind = "list", table = "Kit" }]
        table = [{ name = "Kit", entries = ["Hat; Pole", "Hat; Pole"] }]""")
    )
    assert table.get(table.hero, "Gear") == ["Hat", "Pole"]


def test_a_die_that_a_tick_adds_can_be_looked_at_though_the_roll_has_none():
    game = with_move("""part = [{ name = "Base", roll = "@Might" }]
        roll = "@Base"
        ask = [{ name = "Luck", kind = "tick", adds = "d6" }]
        outcome = [{ name = "Yes", when = "a 6" }, { name = "No" }]""")
    assert games.review(game.definition)[0] == []


@pytest.mark.parametrize(
    ("when", "is_clear"),
    [("natural 1 or 20", False), ("highest 5 or 6", False), ("highest 6 or 7+", True)],
)
def test_a_number_after_or_must_say_whether_it_is_a_total(when, is_clear):
    outcomes = f'outcome = [{{ name = "Yes", when = "{when}" }}, {{ name = "No" }}]'
    assert (not games.review(with_move(f'roll = "d20"\n{outcomes}').definition)[0]) == is_clear


@pytest.mark.parametrize(
    ("words", "is_in"),
    [("lore (Elves)", 1), ("Lore (orcs)", 0), ("Rope (2)", 1), ("Lore", 1), ("Hat", 0)],
)
def test_words_are_in_a_list_only_with_the_same_words_in_brackets(words, is_in):
    table = Sitting(with_move('ask = [{ name = "New", kind = "text" }]\nroll = "@New.in.Gear"'))
    table.set(table.hero, {"Gear": ["Lore (elves)", "Rope"]})
    assert table.make("Try", {"New": words})["total"] == is_in
