import json

import pytest

from rules.errors import Refusal
from sessions.state.keys import FIGHT
from tests.cast import fresh
from tests.sessions import fights
from tests.sessions.characters.test_sheet_files import export, send

PLAIN = {"job": "Thief", "brawn": 2, "guts": 1, "poise": 1, "hp": 11, "hp_max": 11}


@pytest.fixture
def game():
    return "dagame"


def move(person, character, name, **choices):
    return person.do("move", character=character.pk, move=name, choices=choices)


def lend(person, character, call, helps="yes"):
    question = f"help from {character.ref}"
    return person.do("answer", pending=call["pending"], question=question, choices={"helps": helps})


@pytest.fixture
def team(gail, pat, quinn):
    return (
        pat.make("Pip", **PLAIN),
        quinn.make("Ox", **PLAIN | {"brawn": 3}),
        gail.make("Al", **PLAIN),
    )


def test_helpers_answer_in_any_order_and_the_strongest_rolls(gail, pat, quinn, team, load_dice):
    pip, ox, al = team
    call = move(pat, pip, "teamwork")
    assert "Will Ox lend Brawn 3?" in quinn.page()
    assert "A roll is waiting" in quinn.browser.get("/").text
    lend(gail, al, call)
    assert "Helping so far: Al. No word from Ox." in pat.page()
    load_dice(3, 3, 4)
    done = lend(quinn, ox, call)
    assert (done["title"], done["total"]) == ("Pip, Al, Ox together: Ox rolls", 14)
    assert done["success"]


def test_a_silent_helper_holds_nobody_up(gail, pat, quinn, team, load_dice):
    pip, ox, al = team
    call = move(pat, pip, "teamwork")
    lend(gail, al, call)
    load_dice(1, 1)
    assert pat.do("answer", pending=call["pending"])["total"] == 4
    assert "Will Ox lend" not in quinn.page()
    with pytest.raises(Refusal, match="answered or called off"):
        lend(quinn, ox, call)


def test_a_helper_who_leaves_is_no_longer_counted_on(gail, pat, quinn, team):
    pip, ox, _ = team
    call = move(pat, pip, "teamwork")
    lend(quinn, ox, call)
    quinn.do("leave")
    assert "Look again" in pat.do("answer", pending=call["pending"])["text"]
    assert "Helping so far: nobody" in pat.page()


def test_a_helper_answers_only_for_themselves(pat, quinn, team):
    pip, ox, al = team
    call = move(pat, pip, "teamwork")
    for attempt in (
        lambda: lend(quinn, al, call),
        lambda: lend(pat, ox, call),
        lambda: lend(quinn, ox, call, "perhaps"),
        lambda: quinn.do("answer", pending=call["pending"]),
        lambda: quinn.do("cancel", pending=call["pending"]),
    ):
        with pytest.raises(Refusal):
            attempt()
    lend(quinn, ox, call, "no")
    assert "Helping so far: nobody. No word from Al." in pat.page()


def test_stats_are_bought_from_the_pool_and_lawyers_are_human(pat):
    pat.do("make_character", name="Finch")
    hero = pat.table.my_character()
    with pytest.raises(Refusal, match="Lawyers are human"):
        move(pat, hero, "who", species="Elf", job="Lawyer")
    move(pat, hero, "who", other_species="Newt", job="Fighter")
    move(pat, hero, "method", method="buy")
    for choices, why in (({"brawn": 5}, "22 points"), ({"soul": 0}, "from 1")):
        with pytest.raises(Refusal, match=why):
            move(pat, hero, "stats", **choices)
    move(pat, hero, "stats", brawn=6, soul=1)
    move(pat, hero, "magic", casting="smarts")
    sheet = fresh(hero).sheet
    assert [sheet[key] for key in ("species", "brawn", "hp", "mp")] == ["Newt", 7, 14, 3]


def test_spells_cost_mp_and_the_referee_grants_levels_and_rests(gail, pat):
    hero = pat.make(**PLAIN, casting="soul", soul=3, mp=3, mp_max=3)
    hero.values = {key: value for key, value in hero.values.items() if "spells" not in key}
    hero.save()
    pat.do("add_item", character=hero.pk, field="spells", choices={"name": "Zap", "cost": 2})
    move(pat, hero, "cast")
    for name, why in (("cast", "takes 2 MP"), ("level", "can't do that")):
        with pytest.raises(Refusal, match=why):
            move(pat, hero, name)
    move(gail, hero, "level")
    assert [fresh(hero).sheet[key] for key in ("hp", "hp_max", "mp", "mp_max")] == [12, 12, 4, 6]
    gail.do("move", move="rest")
    assert fresh(hero).sheet["mp"] == 6


def test_a_contest_can_pit_different_stats(pat, team, load_dice):
    pip, ox, _ = team
    load_dice(1, 2, 3, 2, 2, 1)
    done = move(pat, pip, "contest", rival=ox.ref, their_stat="poise")
    assert done["lines"][-1]["text"] == "Pip wins, after a tie"


@pytest.mark.parametrize(("stat", "faces", "left"), [("guts", [1], 3), ("poise", [1, 1], 4)])
def test_the_house_rule_picks_the_defence(gail, pat, load_dice, stat, faces, left):
    gail.campaign.house_rules = {"defence": stat}
    gail.campaign.save()
    pat.make("Pip", **PLAIN)
    fights.begin(gail, {"foe": "lousy", "choices": {"name": "Rat", "guts": 1, "hp_max": 14}})
    load_dice(6, 6, *faces)
    fights.attack(pat, "Pip", "Rat", style="melee")
    rat = fights.who(gail, "Rat").sheet
    assert (rat["hp"], rat["hp_max"]) == (left, 14)


def test_a_fight_ends_in_the_round_of_its_last_blow(gail, pat, load_dice):
    pat.make("Pip", **PLAIN)
    fights.begin(gail, {"foe": "lousy", "choices": {"name": "Rat", "guts": 0, "poise": 0}})
    load_dice(6, 6)
    fights.attack(pat, "Pip", "Rat", style="melee")
    assert "ends in round 1. The party wins" in gail.do("end_fight")["text"]


def set_up(gail, **switches):
    gail.do("new_fight")
    gail.do("add_foes", foe="lousy", choices={"name": "Rat", "poise": 1}, **switches)


def shown_to(person):
    return person.page() + person.replay() + json.dumps(person.events(), default=str)


@pytest.mark.parametrize(("mode", "switches"), [("blind", {}), ("public", {"veiled": True})])
def test_secret_initiative_sets_the_order_and_shows_no_number(gail, pat, load_dice, mode, switches):
    pat.make("Pip", **PLAIN)
    set_up(gail, **switches)
    load_dice(2, 5)
    gail.do("begin_fight", mode=mode)
    assert fights.now(pat) == (1, "Rat")
    assert "Rat: 5" in shown_to(gail)
    assert "Rat: 5" not in shown_to(pat)
    assert ("Pip: 2" in shown_to(pat)) == (mode == "public")


def test_a_latecomers_initiative_can_be_blind_too(gail, pat, quinn, load_dice):
    pat.make("Pip", **PLAIN)
    fights.begin(gail, {"foe": "lousy"})
    late = quinn.make("Ox", **PLAIN)
    load_dice(77, 4)  # their id in the fight, and then their roll
    quinn.do("join_fight", character=late.pk, mode="blind")
    assert "Ox: 4" in shown_to(gail)
    assert "Ox: 4" not in shown_to(quinn) + shown_to(pat)


@pytest.mark.parametrize("mode", ["public", "blind"])
def test_a_hidden_foe_arrives_and_rolls_with_no_sign(gail, pat, mode):
    pat.make("Pip", **PLAIN)
    set_up(gail)
    gail.do("add_foes", foe="okay", choices={"name": "Lurker"}, hidden=True)
    gail.do("begin_fight", mode=mode)
    before, seen, turn = pat.replay(after=pat.table.roster.last_seq), pat.events(), fights.now(pat)
    gail.do("add_foes", foe="unbelievable", choices={"name": "Lurker 2"}, hidden=True, mode=mode)
    gail.do("move", actor=fights.who(gail, "Lurker").sheet.ref, move="check")
    assert (pat.events(), fights.now(pat)) == (seen, turn)
    assert "Lurker" not in shown_to(pat) + before


def test_the_forecast_favours_the_stronger_side(gail, pat):
    pat.make("Pip", **PLAIN | {"brawn": 9, "guts": 9})
    set_up(gail)
    assert "100%" in gail.page(f"fights/{gail.table.state[FIGHT]}/forecast/")


def test_a_sheet_survives_its_file_and_rolls_on_the_shelf(pat, stranger):
    hero = pat.make()
    ring = {"name": "Ring", "dice": -1, "flat": 3, "use": "soul"}
    pat.do("add_item", character=hero.pk, field="modifiers", choices=ring)
    data = export(pat, hero.pk)
    copy = send(stranger, data).json()["id"]
    assert export(stranger, copy) == data
    assert json.loads(data)["sheet"]["modifiers"] == [ring]
    page = stranger.browser.get(f"/characters/{copy}/", follow=True).text
    assert 'name="move" value="check"' in page


def test_a_spell_can_hurt_through_a_defence_or_heal(pat, team, load_dice):
    spell = {"spells.1.name": "Zap", "spells.1.cost": 2, "spells.1.effect": ""}
    wiz = pat.make("Wiz", **PLAIN | spell | {"casting": "soul", "soul": 1, "mp": 5, "mp_max": 5})
    ox = team[1]
    load_dice(4, 5, 6, 5)  # Soul and 2 MP, against Guts
    move(pat, wiz, "cast", spell="1", aim=f"hurt {ox.ref}")
    assert fresh(ox).sheet["hp"] == 1
    load_dice(2, 3)
    move(pat, wiz, "cast", spell="1", aim=f"heal {ox.ref}")
    assert (fresh(ox).sheet["hp"], fresh(wiz).sheet["mp"]) == (6, 1)
    pat.do("adjust", character=wiz.pk, field="mp", by=1)
    load_dice(6, 6)
    told = move(pat, wiz, "cast", spell="1", aim=f"heal {ox.ref}")
    assert (fresh(ox).sheet["hp"], told["lines"][-1]["text"]) == (11, "Ox is back to full health")


def test_the_referee_gives_the_stat_of_someone_with_no_sheet(gail, pat, load_dice):
    waiting = move(pat, pat.make("Pip", **PLAIN), "contest", rival="stranger", their_stat="guts")
    assert "Their Guts" in gail.page()
    load_dice(3, 3, 5)
    done = gail.do("answer", pending=waiting["pending"], choices={"guts": 1})
    assert done["lines"][-1]["text"] == "Pip wins"


@pytest.mark.parametrize("aim", ["hurt", "heal"])
def test_a_hidden_caster_appears_if_its_spell_is_to_hurt(gail, pat, aim):
    pip = pat.make("Pip", **PLAIN)
    spell = {"spells.1.name": "Zap", "spells.1.cost": 3, "spells.1.effect": ""}
    witch = gail.make("Witch", **PLAIN | spell | {"mp": 9, "mp_max": 9})
    fights.begin(gail, {"foe": witch.ref, "choices": {"name": "Lurker"}, "hidden": True})
    lurker = fights.who(gail, "Lurker").sheet
    target = pip.ref if aim == "hurt" else lurker.ref
    gail.do("move", actor=lurker.ref, move="cast", choices={"spell": "1", "aim": f"{aim} {target}"})
    assert fights.who(gail, "Lurker").is_hidden == (aim == "heal")
    assert ("Lurker casts Zap" in pat.replay()) == (aim == "hurt")


def test_a_spell_takes_a_bonus_as_any_roll_does(pat, team, load_dice):
    spell = {"spells.1.name": "Zap", "spells.1.cost": 1, "spells.1.effect": ""}
    wiz = pat.make("Wiz", **PLAIN | spell | {"casting": "soul", "soul": 1, "mp": 5, "mp_max": 5})
    load_dice(1, 1, 1, 1)  # Soul, 1 MP and the bonus, against Guts
    cast = move(pat, wiz, "cast", spell="1", aim=f"hurt {team[1].ref}", dice=1, flat=2)
    assert cast["lines"][-1]["text"] == "Ox takes 4"
