from fractions import Fraction

import pytest

from rules import games
from rules.chances import chances
from rules.errors import Refusal
from tests.rules.homemade.table import Sitting, told

GAME = games.LIBRARY["dungeon_world"]
SCORES = ["Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"]
CLASSES = {  # base HP, damage, base load, races
    "Bard": (6, "6", 9, "Elf Human"),
    "Cleric": (8, "6", 10, "Dwarf Human"),
    "Druid": (6, "6", 6, "Elf Halfling Human"),
    "Fighter": (10, "10", 12, "Dwarf Elf Halfling Human"),
    "Paladin": (10, "10", 12, "Human"),
    "Ranger": (8, "8", 11, "Elf Human"),
    "Thief": (6, "8", 9, "Halfling Human"),
    "Wizard": (4, "4", 7, "Elf Human"),
}
MISSILE = "Magic Missile (level 1, prepared, 2 dice, damage d4)"
CURE = "Cure Light Wounds (level 1, prepared, 1 dice, heals d8)"
ARROWS = "Arrows (3 ammo)"


def one_tap(kind):
    tables = (Sitting(GAME, seed) for seed in range(200))
    return next(each for each in tables if each.get(each.hero, "Class") == kind)


def playing(kind="Fighter", **values):
    """With +0 in every stat and no armour, facing a zombie: 11 HP, armour 1, d6."""
    table = one_tap(kind)
    plain = dict.fromkeys(SCORES, 10) | {"Gear": [], "Weapons": ["Sword (close)"], "HP.max": 20}
    table.set(table.hero, plain | {"HP": 20} | values)
    table.foe("Zombie")
    return table


def get(table, *names):
    return [table.get(table.hero, name) for name in names]


def foe_hp(table):
    return table.get(table.other, "HP")


def offered(table, move, label):
    fields = table.move(move).fields(table.play(table.hero))
    return [each.label for field in fields if field.label == label for each in field.options]


@pytest.mark.parametrize("seed", range(60))
def test_a_one_tap_character_is_legal(seed):
    table = Sitting(GAME, seed)
    kind, race, con, strength = get(table, "Class", "Race", "Constitution", "STR")
    hp, damage, load, races = CLASSES[kind]
    assert sorted(get(table, *SCORES)) == [8, 9, 12, 13, 15, 16]
    assert get(table, "HP", "HP.max", "Damage") == [hp + con, hp + con, damage]
    assert get(table, "Load", "Level", "XP") == [load + strength, 1, 0]
    assert race in races.split()
    assert f"{race} {kind}" in table.get(table.hero, "Moves")
    assert all(get(table, "Alignment", "Weapons", "Gear", "Bonds"))
    prepared = [each for each in table.hero.items("spells-list") if each.get("prepared-tick")]
    assert [each["level"] for each in prepared] == [1, 1] * (kind in ("Cleric", "Wizard"))


@pytest.mark.parametrize(
    ("scores", "modifier"),
    [
        ((1, 3), -3),
        ((4, 5), -2),
        ((6, 8), -1),
        ((9, 12), 0),
        ((13, 15), 1),
        ((16, 17), 2),
        ((18,), 3),
    ],
)
def test_a_score_gives_its_modifier(scores, modifier):
    for score in scores:
        assert get(playing(Wisdom=score), "WIS") == [modifier]


def test_a_weak_hero_with_strength_16_misses_on_2_and_3_and_marks_xp():
    table = playing(Strength=16, Weak=True)
    assert table.make("Defy Danger", {"Stat": "STR"}, dice=[2, 3])["total"] == 6
    assert get(table, "XP", "Strength") == [1, 16]


def test_a_sick_fighter_with_constitution_15_has_25_hp():
    table = playing(Constitution=14, Sick=True, XP=8)
    table.make("Level Up", answers=[{"Score": "Constitution", "New move": "Heirloom"}])
    assert get(table, "Constitution", "CON", "HP.max", "HP") == [15, 0, 25, 21]


def test_level_2_with_10_xp_becomes_level_3_with_1():
    table = playing(Level=2, XP=10, Strength=18)
    table.make("Level Up", answers=[{"Score": "Wisdom", "New move": "Iron Hide"}])
    assert get(table, "Level", "XP", "Wisdom", "Armor") == [3, 1, 11, 1]
    scores = table.asked[0][1].inputs[0].options
    assert "Strength" not in [each.label for each in scores]
    assert not table.move("Level Up").offered(table.play(table.hero))


def test_the_odds_at_plus_one():
    def outcome(dice):
        table.set(table.hero, {"XP": 0})
        lines = told(table.make("Defy Danger", dice=dice.roll(2, 6)))
        return next(each for each in ("Success", "Partial", "Miss") if each in lines)

    table = playing(Strength=13)
    assert table.button("Defy Danger").chance == Fraction(13, 18)
    assert dict(chances(outcome)) == {
        "Success": Fraction(5, 18),
        "Partial": Fraction(4, 9),
        "Miss": Fraction(5, 18),
    }


def test_three_monsters_who_roll_4_deal_5_through_armour_1():
    table = playing(Gear=["Leather (1 armor)"])
    goblins = [table.foe("Goblin") for _ in range(3)]
    table.roll = lambda count, sides: [4] * count
    GAME.combat.together(goblins, table.hero, table)
    assert get(table, "HP") == [15]


def test_a_dragon_rolls_twice_and_pierces_and_hp_stops_at_0():
    table = playing(Gear=["Plate (3 armor)", "Mail (1 armor)", "Shield (1 shield)"], HP=20)
    assert get(table, "Armor") == [4]
    dragon, hero = table.foe("Dragon"), table.hero
    table.roll = lambda count, sides: [2, 9][:count]
    GAME.combat.tactic(dragon, table)(hero)
    assert get(table, "HP") == [6]
    GAME.combat.tactic(dragon, table)(hero)
    assert get(table, "HP") == [0]
    assert "Last Breath" in GAME.remarks(hero)[0]
    assert not GAME.combat.is_down(hero)  # so they can take it in a fight, and be hit again


@pytest.mark.parametrize(
    ("reckless", "dice", "foe", "own"),
    [
        (False, [5, 5, 4], 8, 20),
        (True, [5, 5, 2, 4, 3], 6, 17),
        (True, [4, 4, 4, 3], 8, 17),
        (False, [3, 3], 11, 20),
    ],
)
def test_hack_and_slash(reckless, dice, foe, own):
    table = playing()
    table.make("Hack and Slash", {"Reckless": reckless}, dice=dice)
    assert (foe_hp(table), *get(table, "HP")) == (foe, own)


def test_a_monster_need_not_hit_back():
    table = playing()
    table.set(table.other, {"Hits back": False})
    table.make("Hack and Slash", dice=[4, 4, 4])
    assert get(table, "HP") == [20]


def test_a_weapons_tags_count_and_forward_is_for_one_roll_and_not_damage():
    rapier = "Rapier (close, precise, 1 damage, 2 piercing)"
    table = playing(Dexterity=16, Weapons=[rapier], Forward=1, Ongoing=1)
    assert table.make("Hack and Slash", dice=[3, 3, 4])["total"] == 10
    assert (foe_hp(table), *get(table, "Forward", "Ongoing")) == (6, 0, 1)


@pytest.mark.parametrize(
    ("pick", "dice", "foe", "ammo"),
    [
        ("Step into danger", [5], 7, 3),
        ("A poor shot: −d6 damage", [2, 5], 9, 3),
        ("A poor shot: −d6 damage", [6, 1], 11, 3),
        ("Several shots", [5], 7, 2),
    ],
)
def test_a_partial_volley(pick, dice, foe, ammo):
    table = playing(Weapons=["Bow (near)"], Gear=[ARROWS])
    table.make("Volley", dice=[4, 4, *dice], answers=[pick])
    assert (foe_hp(table), table.hero.items("gear-list")[0]["ammo"]) == (foe, ammo)


def test_a_bow_needs_ammo():
    table = playing(Weapons=["Bow (near)"])
    assert not table.move("Volley").offered(table.play(table.hero))


def test_defend_holds_three_to_spend():
    table = playing(Level=3)
    friend = table.friend("Bo")
    table.make("Defend", dice=[5, 5])
    table.make("Strike Back")
    table.make("Spend Hold", {"To": "Halve it"})
    table.make("Spend Hold", {"To": "Give an ally an opening"}, answers=["Bo"])
    assert (foe_hp(table), table.get(friend, "Forward"), *get(table, "Defend hold")) == (9, 1, 0)


@pytest.mark.parametrize(("to", "forward"), [("Aid", 1), ("Interfere", -2)])
def test_aid_or_interfere_rolls_bonds(to, forward):
    table = playing(Bonds=["Bo owes me", "Bo is soft"])
    friend = table.friend("Bo")
    choices = {"Who": "Bo", "To": to, "Bonds with them": ["Bo owes me", "Bo is soft"]}
    assert table.make("Aid or Interfere", choices, dice=[2, 3])["total"] == 7
    assert table.get(friend, "Forward") == forward


@pytest.mark.parametrize(
    ("move", "score"),
    [("Spout Lore", "Intelligence"), ("Discern Realities", "Wisdom"), ("Parley", "Charisma")],
)
def test_a_basic_move_rolls_its_stat(move, score):
    table = playing(**{score: 18})
    assert table.make(move, dice=[3, 3])["total"] == 9
    assert get(table, "Forward") == [move == "Discern Realities"]


@pytest.mark.parametrize(("weight", "total", "remarks"), [(12, 8, 0), (14, 7, 1), (15, 7, 2)])
def test_encumbrance(weight, total, remarks):
    table = playing(Gear=[f"Loot ({weight - 1} weight)"], Coins=100)
    assert table.make("Defy Danger", dice=[4, 4])["total"] == total
    assert len(GAME.remarks(table.hero)) == remarks


@pytest.mark.parametrize(("kind", "total"), [("Fighter", 8), ("Thief", 7)])
def test_clumsy_armour_hinders_all_but_the_armored(kind, total):
    table = playing(kind, Gear=["Scale (2 armor, clumsy)"])
    assert table.make("Defy Danger", dice=[4, 4])["total"] == total


@pytest.mark.parametrize(
    ("dice", "fate"), [([5, 5], "Alive"), ([3, 4], "A bargain"), ([3, 3], "Doomed")]
)
def test_last_breath_adds_nothing(dice, fate):
    table = playing(HP=0, Constitution=18)
    assert fate in told(table.make("Last Breath", dice=dice))


@pytest.mark.parametrize(("gear", "is_hungry"), [(["Food (1 rations)"], False), ([], True)])
def test_camp_takes_a_ration_and_heals_half(gear, is_hungry):
    table = playing(HP=2, Gear=gear)
    table.party = lambda: [table.hero]
    assert ("No ration to eat" in told(table.make("Make Camp"))) == is_hungry
    assert get(table, "HP") == [12]
    assert not any(each["rations"] for each in table.hero.items("gear-list"))


def test_a_halfling_druid_needs_no_ration_and_sings():
    table = playing("Druid", HP=2, Moves=["By Nature Sustained", "Halfling Druid"])
    table.party = lambda: [table.hero]
    assert "No ration to eat" not in told(table.make("Make Camp", dice=[3]))
    assert get(table, "HP") == [15]


@pytest.mark.parametrize(
    ("days", "healer", "sick"), [(2, False, True), (3, False, False), (2, True, False)]
)
def test_recovery(days, healer, sick):
    table = playing(HP=1, Sick=True)
    table.make("Recover", {"Days": days, "With a healer": healer})
    assert get(table, "HP", "Sick") == [20, sick]


def test_a_potion_heals_ten_and_is_gone_at_its_last_use():
    table = playing(HP=1, Gear=["Healing potion (heals 10, 2 uses)"])
    table.make("Use a Remedy")
    assert get(table, "HP", "Gear") == [11, ["Healing potion"]]
    table.make("Use a Remedy")
    assert get(table, "HP", "Gear") == [20, []]


def test_bonuses_for_healing_others_are_not_for_oneself():
    moves = {"Advanced moves": ["Devoted Healer", "Invigorate"]}
    table = playing("Cleric", HP=1, Level=5, Gear=["Potion (heals 10, 2 uses)"], **moves)
    table.set(friend := table.friend("Bo"), {"HP.max": 20, "HP": 1})
    table.make("Use a Remedy")
    table.make("Use a Remedy", {"Target": "Bo"})
    assert get(table, "HP", "Damage forward") == [11, 0]
    assert [table.get(friend, name) for name in ("HP", "Damage forward")] == [16, 2]


def test_a_remedy_with_no_uses_left_heals_nothing():
    table = playing(HP=1, Gear=["Bandages (heals 4, 3 uses)"])
    table.hero.parts("gear-list", {})[0]["item-uses"] = 0
    with pytest.raises(Refusal, match="Pick a remedy"):
        table.make("Use a Remedy")


def test_a_staunch_defender_who_misses_holds_just_one():
    table = playing(**{"Advanced moves": ["Staunch Defender"]})
    for faces, hold in (([6, 6], 4), ([1, 1], 1), ([1, 1], 1)):
        table.make("Defend", dice=faces)
        assert get(table, "Defend hold") == [hold]


def test_a_good_watch_readies_the_camp_and_a_good_scout_sees_trouble():
    table = playing()
    friend = table.friend("Bo")
    journey = table.make("Undertake a Perilous Journey", {"Job": "Scout"}, dice=[5, 5])
    assert "You see trouble first" in told(journey)
    table.make("Take Watch", dice=[5, 5])
    assert (table.get(friend, "Forward"), *get(table, "Forward")) == (1, 1)


def test_a_session_can_give_five_xp():
    table = playing(Bonds=["Bo owes me"])
    table.make(
        "End of Session", dict.fromkeys(["A discovery", "A notable foe", "A treasure"], True)
    )
    table.make("Bond and Alignment", {"Resolved": "Bo owes me", "Alignment fulfilled": True})
    assert get(table, "XP", "Bonds") == [5, []]


def test_prepared_levels_add_up_to_level_plus_one_at_most():
    spells = ["Light", "Alarm (level 1, prepared)", "Sleep (level 1)", "Charm (level 1)"]
    table = playing("Wizard", Spells=spells, **{"Casting penalty": 2})
    with pytest.raises(Refusal, match="level \\+ 1"):
        table.make("Prepare Spells", {"Choose spells": ["Alarm", "Sleep", "Charm"]})
    table.make("Prepare Spells", {"Choose spells": ["Sleep", "Charm"]})
    assert offered(table, "Cast a Spell", "Spell") == ["Light", "Sleep", "Charm"]
    assert get(table, "Casting penalty") == [0]


def test_a_partial_casting_works_and_can_lose_the_spell():
    table = playing("Wizard", Spells=["Light", MISSILE], Intelligence=13)
    table.make("Cast at a Foe", dice=[3, 3, 2, 4], answers=["Lose the spell"])
    assert (foe_hp(table), offered(table, "Cast a Spell", "Spell")) == (6, ["Light"])
    with pytest.raises(Refusal, match="prepared spell"):
        table.make("Cast at a Foe")


def test_a_cleric_casts_with_wisdom_less_penalties():
    table = playing("Cleric", Spells=["Bless (level 1, prepared, sustain)", CURE], Wisdom=16, HP=5)
    penalty = "−1 to cast, until you renew your spells"
    table.make("Cast a Spell", {"Spell": "Bless"}, dice=[3, 3], answers=[penalty])
    assert table.make("Cast to Heal", dice=[5, 5, 7])["total"] == 10
    assert get(table, "HP") == [12]


@pytest.mark.parametrize("kind", CLASSES)
def test_every_class_reaches_level_10_with_a_new_move_each_time(kind):
    table = one_tap(kind)
    table.set(table.hero, {"XP": 200})
    level_up = table.move("Level Up")
    while level_up.offered(play := table.play(table.hero)):
        level_up.make(play, {})
    level, moves, spells = get(table, "Level", "Advanced moves", "Spells")
    assert (level, len(set(moves)), sum(get(table, *SCORES))) == (10, 9, 82)
    assert ("Hold Person" in spells) == (kind == "Cleric")


def test_a_move_can_be_written_in_and_rolled():
    table = playing(XP=8, Charisma=15)
    table.make("Level Up", answers=[{"Score": "Charisma", "Or write one in": "Evil Eye"}])
    report = table.make("Another Move", {"Move": "Evil Eye", "Stat": "CHA"}, dice=[4, 4])
    assert (report["working"], report["total"]) == ("Evil Eye, CHA +2", 10)


def test_a_partial_laying_on_of_hands_moves_the_wounds():
    table = playing("Paladin")
    friend = table.friend("Bo")
    table.set(friend, {"HP.max": 20, "HP": 16})
    table.make("Lay on Hands", {"Target": "Bo"}, dice=[4, 4, 7])
    assert (table.get(friend, "HP"), *get(table, "HP")) == (20, 16)


def test_arcane_art_adds_to_the_next_damage_only():
    table = playing("Bard")
    table.make("Arcane Art", {"Effect": "Add damage"}, dice=[5, 5, 3])
    table.make("Deal Damage", dice=[2])
    assert (foe_hp(table), *get(table, "Damage forward")) == (7, 0)


def test_a_strong_backstab_picks_two():
    table = playing("Thief")
    table.make("Backstab", dice=[5, 5, 3, 4], answers=[["Deal damage +d6", "Stay out of melee"]])
    assert foe_hp(table) == 5


def test_a_companion_adds_to_damage_and_armour():
    table = playing("Ranger", Ferocity=2, **{"Side by side": True, "Its armor": 1})
    table.make("Deal Damage", dice=[2])
    assert (foe_hp(table), *get(table, "Armor")) == (8, 1)


def test_a_missed_shapeshift_still_holds_one():
    table = playing("Druid")
    table.make("Shapeshifter", dice=[1, 1])
    assert get(table, "Shape hold", "XP") == [1, 1]


def test_a_spell_takes_damage_forward():
    table = playing("Wizard", Spells=[MISSILE], Intelligence=13, **{"Damage forward": 3})
    table.make("Cast at a Foe", dice=[6, 6, 2, 4])
    assert (foe_hp(table), *get(table, "Damage forward")) == (3, 0)


def test_a_potion_is_not_wasted_on_someone_who_is_unhurt():
    table = playing(Gear=["Healing potion (heals 10, 1 use)"])
    with pytest.raises(Refusal, match="someone who is hurt"):
        table.make("Use a Remedy")


def test_camp_says_who_went_hungry_and_does_not_raise_the_doomed():
    table = playing(HP=0, Doomed=True)
    table.party = lambda: [table.hero]
    lines = [each["text"] for each in table.make("Make Camp")["lines"]]
    assert (lines, get(table, "HP")) == ([f"→ {table.hero.name}", "No ration to eat"], [0])


def test_a_wizard_who_learns_to_commune_still_casts_with_intelligence():
    moves = ["Cast a Spell", "Prepare Spells", "Commune"]
    table = playing("Wizard", Spells=["Light"], Moves=moves, Intelligence=18, Wisdom=8)
    assert table.make("Cast a Spell", dice=[5, 5])["total"] == 13


@pytest.mark.parametrize(("gear", "bows"), [([ARROWS], ["Bow"]), ([], [])])
def test_a_called_shot_needs_ammo(gear, bows):
    table = playing("Ranger", Weapons=["Bow (near)"], Gear=gear)
    assert offered(table, "Called Shot", "Weapon") == bows


def test_the_doomed_neither_breathe_again_nor_recover():
    table = playing(HP=0, Doomed=True)
    assert not table.move("Last Breath").offered(table.play(table.hero))
    assert GAME.remarks(table.hero) == []
    table.make("Recover")
    assert GAME.combat.is_down(table.hero)


def test_a_hospitaller_lays_hands_better_only_on_others():
    table = playing("Paladin", HP=2, **{"Advanced moves": ["Hospitaller"]})
    table.set(friend := table.friend("Bo"), {"HP.max": 20, "HP": 2})
    table.make("Lay on Hands", dice=[6, 6, 3])
    table.make("Lay on Hands", {"Target": "Bo"}, dice=[6, 6, 3, 4])
    assert (*get(table, "HP"), table.get(friend, "HP")) == (5, 9)


def test_a_cure_that_became_a_rote_is_cast_only_to_heal():
    table = playing("Cleric", Spells=["Light", "Cure (level 0, 1 dice, heals d8)"])
    assert offered(table, "Cast a Spell", "Spell") == ["Light"]
    assert offered(table, "Cast to Heal", "Spell") == ["Cure"]


def test_a_called_shot_needs_a_bow_for_its_arrows():
    table = playing("Ranger", Gear=[ARROWS])
    assert not table.move("Called Shot").offered(table.play(table.hero))


def test_striking_back_adds_the_extra_die():
    table = playing(Level=3, **{"Extra die": "4", "Defend hold": 1})
    table.make("Strike Back", dice=[4])
    assert foe_hp(table) == 5


def test_doubled_aid_says_how_to_count_it():
    table = playing("Bard")
    report = table.make("Arcane Art", {"Effect": "Double their next aid"}, dice=[5, 5])
    assert "Their next aid is +2" in told(report)
