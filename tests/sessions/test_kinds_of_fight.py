"""Fights that are rerolled, by sides, with no turns, or with no health."""

from dataclasses import replace

import pytest

from rules.asking import Question
from rules.combat import targets
from rules.errors import Refusal
from rules.fields import Number
from sessions.features.story import recaps
from sessions.features.story.models import GameSession
from sessions.models import Pending
from tests.sessions import skirmish
from tests.sessions.fights import fight, who
from tests.sessions.live_page import LivePage, Room


@pytest.fixture
def game():
    return "plain"


@pytest.fixture
def begin(gail, pat, quinn, load_dice):
    """Bramble and Moss against some rats, with these dice for the order."""

    def begin(kind, *dice, rats=2, lurker=False):
        skirmish.play(gail, kind)
        pat.make("Bramble")
        quinn.make("Moss")
        gail.do("new_fight")
        gail.do("add_foes", foe="rat", count=rats)
        if lurker:
            gail.do("add_foes", foe="rat", hidden=True, choices={"name": "Lurker"})
        load_dice(*dice)
        return gail.do("begin_fight")

    return begin


@pytest.fixture
def with_rules(gail, monkeypatch):
    """Changes the rules of the fights in play."""

    def change(**rules):
        game = gail.table.game
        monkeypatch.setitem(vars(game), "combat", replace(game.combat, **rules))

    return change


def up(person):
    return [each.sheet.name for each in fight(person).up]


def order(person):
    return [each.sheet.name for each in fight(person).combatants]


def act(person, action, name, **fields):
    return person.do(action, combatant=who(person, name).id, **fields)


def attack(person, attacker, target, **fields):
    actor, target = (who(person, name).sheet.ref for name in (attacker, target))
    return person.do("move", move="move_attack", actor=actor, choices={"target": target}, **fields)


def texts(event):
    reports = [event, *event.get("more", [])]
    return [line["text"] for report in reports for line in report.get("lines", [])]


def roll_by_hand(gm):
    gm.do("set_house_rules", choices={"real_dice": True})
    gm.do("prefer", real_dice=True)


def panel(person):
    page = LivePage(person)
    page.update()
    return page.parts["fight"].replace("&#39;", "'")


# Rolled again each round


@pytest.mark.parametrize("how", ["move", "end_turn", "play_foes"])
def test_whatever_ends_a_round_tells_the_new_order_and_undo_restores_the_old(
    gail, begin, load_dice, how
):
    begin("rerolled", 1, 2, 3, rats=1)
    assert order(gail) == ["Bramble", "Moss", "Rat"]
    for name in ("Bramble", "Moss"):
        act(gail, "end_turn", name)
    load_dice(*[1] * (how != "end_turn"), 6, 4, 2)
    event = attack(gail, "Rat", "Moss") if how == "move" else act(gail, how, "Rat")
    assert "Round 2 begins" in texts(event)
    assert (order(gail), up(gail), fight(gail).now[0]) == (["Rat", "Moss", "Bramble"], ["Rat"], 2)
    gail.do("undo", seq=event["seq"])
    assert (order(gail), up(gail), fight(gail).now[0]) == (["Bramble", "Moss", "Rat"], ["Rat"], 1)


def test_a_new_round_asks_for_real_dice_and_never_for_a_hidden_foes(gail, pat, begin, load_dice):
    begin("rerolled", 3, 2, 1, 1, rats=1, lurker=True)
    for name in ("Rat", "Moss"):
        act(gail, "end_turn", name)
    roll_by_hand(gail)
    act(pat, "end_turn", "Bramble")
    waiting = Pending.objects.get()
    assert waiting.question["prompt"] == "Roll 1d6 for Rat: the order of round 2"
    with pytest.raises(Refusal, match="no such face"):
        gail.do("answer", pending=waiting.pk, choices={"faces": "9"})
    load_dice(5, 4)
    gail.do("answer", pending=waiting.pk, choices={"faces": "6"})
    assert order(pat) == ["Bramble", "Moss", "Rat"]
    assert "Lurker" not in pat.page()


def test_the_gm_rolls_for_a_round_that_began_when_its_last_foe_fled(gail, begin, load_dice):
    begin("rerolled", 1, 2, 3, 4)
    for name in ("Bramble", "Moss", "Rat A"):
        act(gail, "end_turn", name)
    assert "Roll for the order" not in panel(gail)
    act(gail, "withdraw", "Rat B", how="fled")
    assert "Roll for the order" in panel(gail)
    load_dice(3, 1, 2)
    gail.do("roll_round")
    assert (up(gail), fight(gail).now[0]) == (["Moss"], 2)
    assert "lines" not in gail.do("roll_round")  # a second tap
    assert up(gail) == ["Moss"]


def test_the_last_blow_rolls_for_no_new_round(gail, pat, begin, load_dice):
    begin("rerolled", 3, 2, 1, rats=1)
    act(gail, "adjust_combatant", "Rat", by=-5)
    for name in ("Rat", "Moss"):
        act(gail, "end_turn", name)
    assert "Round 2 begins" not in texts(attack(pat, "Bramble", "Rat"))


# By sides


def test_each_of_the_party_goes_once_in_any_order_with_the_form_that_they_had(
    gail, pat, quinn, begin
):
    begin("sides")
    turn = fight(pat).turn_id
    assert all("The party's turn: anyone may go" in panel(each) for each in (gail, pat, quinn))
    assert "exception" not in attack(quinn, "Moss", "Rat A", turn=turn)
    assert ("has gone" in panel(pat), "End turn" in panel(pat)) == (True, True)
    assert "End turn" not in panel(quinn)
    with pytest.raises(Refusal, match="has had this round's move"):
        attack(quinn, "Moss", "Rat A", turn=turn)
    assert "exception" not in attack(pat, "Bramble", "Rat B", turn=turn)
    assert up(pat) == ["Rat A", "Rat B"]
    assert "The foes' turn" in panel(pat)


def test_a_player_ends_only_their_own_part_and_the_gm_the_whole_sides(gail, pat, begin):
    begin("sides")
    with pytest.raises(Refusal, match="Only"):
        act(pat, "end_turn", "Bramble", whole_side=True)
    act(pat, "end_turn", "Bramble")
    with pytest.raises(Refusal, match="not Bramble's turn"):
        act(pat, "end_turn", "Bramble")
    assert up(gail) == ["Moss"]
    act(gail, "end_turn", "Moss")
    assert act(gail, "end_turn", "Rat B", whole_side=True)["text"] == "The foes' turn ends."
    assert (up(gail), fight(gail).now[0]) == (["Bramble", "Moss"], 2)


def test_those_who_fail_the_opening_save_go_after_the_foes(gail, pat, begin):
    assert "Bramble goes after the foes" in texts(begin("saves", 11, 10))
    assert (order(pat), up(pat)) == (["Moss", "Rat A", "Rat B", "Bramble"], ["Moss"])
    assert "those before the foes" in panel(pat)
    act(gail, "end_turn", "Moss")
    act(gail, "play_foes", "Rat A")
    assert (up(pat), fight(pat).now[0]) == (["Bramble"], 1)


def test_one_roll_places_the_whole_party_in_each_round(gail, begin, load_dice):
    assert "The party goes before the foes" in texts(begin("one roll", 4))
    act(gail, "end_turn", "Moss", whole_side=True)
    load_dice(1, 1, 3)
    assert "The party goes after the foes" in texts(act(gail, "play_foes", "Rat A"))
    assert (up(gail), fight(gail).now[0]) == (["Rat A", "Rat B"], 2)


def test_a_latecomer_joins_the_party_wherever_its_one_roll_put_it(gail, pat, begin):
    begin("one roll", 1)
    gail.do("join_fight", character=gail.make("Fern").pk)
    act(gail, "end_turn", "Rat A", whole_side=True)
    assert up(gail) == ["Bramble", "Moss", "Fern"]


def test_moving_a_foe_earlier_springs_an_ambush(gail, begin):
    begin("sides")
    act(gail, "shift_combatant", "Rat B", by=-1)
    assert up(gail) == ["Rat A", "Rat B"]
    act(gail, "play_foes", "Rat A")
    assert (up(gail), fight(gail).now[0]) == (["Bramble", "Moss"], 1)


def test_a_hidden_foes_conditions_are_not_told_when_its_side_has_had_its_turn(gail, pat, begin):
    begin("sides", lurker=True)
    act(gail, "set_condition", "Lurker", text="Asleep", turns=1)
    act(gail, "end_turn", "Moss", whole_side=True)
    act(gail, "end_turn", "Rat A", whole_side=True)
    assert "Lurker" not in pat.page()


def test_foes_who_share_a_turn_and_a_target_strike_as_one(gail, begin, with_rules):
    def together(attackers, target, world):
        names = " and ".join(each.name for each in attackers)
        return lambda: {"title": f"{names} mob {target.name}"}

    begin("sides", rats=3)
    with_rules(together=together)
    act(gail, "set_condition", "Rat C", text="Slow", turns=1)
    act(gail, "end_turn", "Moss", whole_side=True)
    event = act(gail, "play_foes", "Rat A")
    titles = [each["title"] for each in (event, *event["more"])]
    assert titles == ["Rat A and Rat C mob Bramble", "Rat B · Attack → Moss"]
    assert texts(event).count("Rat C: Slow wears off") == 1
    assert up(gail) == ["Bramble", "Moss"]


@pytest.mark.parametrize("kind", ["sides", "down when"])
def test_the_foes_turns_wait_for_each_answer_and_are_one_entry_with_one_undo(
    gail, pat, quinn, begin, with_rules, kind
):
    def tactic(attacker, world):
        def strike(target):
            blow = world.dice(attacker).roll(1, 1)[0] + 2
            parry = Number("parry", "Parry", low=0, high=3)
            target["hp"] -= blow - world.ask(target, Question("parry", "How?", [parry]))["parry"]
            return lambda: {"title": f"{attacker.name} bites"}

        return strike

    def health():
        return [who(gail, name).sheet["hp"] for name in ("Bramble", "Moss")]

    begin(kind)
    with_rules(tactic=tactic)
    for name in ("Bramble", "Moss"):
        act(gail, "end_turn", name)
    act(gail, "play_foes", "Rat A", turn=fight(gail).turn_id)
    pat.do("answer", pending=Pending.objects.get().pk, choices={"parry": 1})
    assert (health(), up(gail)[0]) == ([9, 9], "Rat A")
    event = quinn.do("answer", pending=Pending.objects.get().pk, choices={"parry": 2})
    assert [event["title"], event["more"][0]["title"]] == ["Rat A bites", "Rat B bites"]
    assert (health(), up(gail)[0]) == ([7, 8], "Bramble")
    gail.do("undo", seq=event["seq"])
    assert (health(), up(gail)[0]) == ([9, 9], "Rat A")


def test_a_mistyped_die_in_the_foes_turns_is_refused_and_costs_no_attack(gail, begin):
    begin("sides", rats=1)
    act(gail, "end_turn", "Moss", whole_side=True)
    roll_by_hand(gail)
    act(gail, "play_foes", "Rat")
    with pytest.raises(Refusal, match="no such face"):
        gail.do("answer", pending=Pending.objects.get().pk, choices={"faces": "9"})
    gail.do("answer", pending=Pending.objects.get().pk, choices={"faces": "4"})
    assert who(gail, "Bramble").sheet["hp"] == 5


@pytest.mark.parametrize("kind", ["sides", "down when"])
def test_a_passing_turn_sends_neither_the_panel_nor_a_bystanders_row(gail, pat, begin, kind):
    begin(kind)
    room = Room(gail.campaign)
    pages = [LivePage(each, room) for each in (gail, pat)]
    room.update()
    act(pat, "end_turn", "Bramble")
    room.update()
    for page in pages:
        sent = "".join(target for target, _ in page.sent)
        assert f"combatant-{who(gail, 'Bramble').id}" in sent
        assert "#fight" not in sent
        assert f"combatant-{who(gail, 'Rat A').id}" not in sent


# No turns, and no health


def test_with_no_turns_anyone_moves_at_any_time(gail, pat, begin):
    begin("no turns")
    for person, attacker, target in [(pat, "Bramble", "Rat A"), (gail, "Rat B", "Moss")] * 2:
        assert 'value="move_attack"' in panel(pat)
        assert "exception" not in attack(person, attacker, target)
    for words in ("· round", "End turn", "Skip", "Your turn", "Play the foes", "aria-current"):
        assert words not in panel(gail) + panel(pat)
    assert "Act for" in panel(gail)
    assert "<form" not in panel(gail)
    for action in ("end_turn", "play_foes"):
        with pytest.raises(Refusal, match="has no turns"):
            act(gail, action, "Rat B")
    assert "round" not in gail.do("end_fight")["text"]


@pytest.mark.parametrize(("kind", "has_one"), [("no turns", False), ("down when", True)])
def test_there_is_a_forecast_only_where_it_means_something(gail, pat, kind, has_one):
    skirmish.play(gail, kind)
    pat.make()
    gail.do("bring_foes", foe="rat")
    assert ("forecast-" in panel(gail)) == has_one


def test_with_no_health_there_are_no_bars_and_the_gm_says_who_is_beaten(gail, pat, begin):
    begin("no health", rats=1)
    number = gail.table.state.values["fight"]
    assert "<progress" not in panel(gail) + panel(pat)
    assert "Is beaten" in gail.page(f"fights/{number}/combatants/{who(gail, 'Rat').id}/")
    assert "Health shown" not in gail.page(f"fights/{number}/add/")
    with pytest.raises(Refusal, match="no counter for health"):
        act(gail, "adjust_combatant", "Rat", by=-1)
    assert act(gail, "withdraw", "Rat", how="beaten")["text"] == "Rat is beaten."
    assert "The party wins" in panel(pat)


def test_with_no_health_a_foe_can_be_kept_and_prepared(gail):
    skirmish.play(gail, "no health")
    prepared = gail.do("prepare_fight", title="Cellar")["fight"]
    gail.do("stock_fight", fight=prepared, foe="rat")
    assert "Rat" in gail.page("npcs/")
    assert "thousand times" not in gail.page(f"prepared/{prepared}/")


def test_players_see_that_a_foe_with_hidden_stats_is_down_and_not_why(gail, pat, begin):
    begin("down when", rats=1)
    act(gail, "edit_foe", "Rat", choices={"veiled": True, "dex": -3})
    assert not fight(pat).is_able(rat := who(pat, "Rat"))
    assert "dex" not in rat.sheet.own_values()


def test_a_recap_notices_a_fall_that_follows_from_any_field(gail, pat):
    skirmish.play(gail, "down when")
    bramble = pat.make("Bramble")
    gail.do("start_session")
    for value in (0, 3):
        gail.do("edit", character=bramble.pk, field="dex", value=value)
    gail.do("end_session")
    assert "**Bramble** falls, but lives." in recaps.write(gail.table, GameSession.objects.get())


def test_a_move_at_a_friend_starts_on_one_who_has_fallen(gail, pat, begin):
    begin("sides")
    bramble, moss = (who(gail, name).sheet.ref for name in ("Bramble", "Moss"))
    assert targets.friend_choice(pat.table.world.play_as(bramble)).default == bramble
    act(gail, "adjust_combatant", "Moss", by=-99)
    assert targets.friend_choice(pat.table.world.play_as(bramble)).default == moss


def test_outside_a_fight_an_attack_says_that_its_targets_are_companions(gail, pat, begin):
    begin("sides")
    assert "These are your companions" not in pat.page()
    gail.do("end_fight")
    assert "These are your companions" in pat.page()
