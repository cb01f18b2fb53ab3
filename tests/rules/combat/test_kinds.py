"""Turns that are shared, spent on a comrade's move, or not taken at all."""

from collections import Counter, defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import forecast
from rules.combat.arena import Arena
from rules.combat.fight import Fight
from rules.combat.rules import Combat
from rules.errors import Refusal
from rules.sheet import Sheet
from rules.turns.combatant import AFTER_FOES, FOES, PARTY
from tests.rules.homemade.helpers import load
from tests.sessions import skirmish


def fight_of(turns):
    """A, B and C against x and y. By sides, C goes after those."""
    fight = Fight(Sheet({}, {}), Combat(health="hp", moves=[], turns=turns), {}, lambda ref: None)
    for name in "ABCxy":
        fight.add(name, {"side": PARTY if name.isupper() else FOES}, {"name": name, "hp": 1})
    if fight.is_by_sides:
        fight.rerank({"C": AFTER_FOES})
    fight.begin()
    return fight


def ids(combatants):
    return "".join(each.id for each in combatants)


CHANGES = st.tuples(
    st.sampled_from(["go"] * 5 + ["side", "join", "shift", "fell", "raise", "add", "remove"]),
    st.integers(0, 9),
    st.sampled_from([-1, 1]),
)


@settings(max_examples=300)
@given(st.sampled_from(["in order", "by sides"]), st.lists(CHANGES, min_size=20, max_size=60))
def test_everyone_able_gets_exactly_one_turn_a_round(turns, changes):
    fight = fight_of(turns)
    had, steady = defaultdict(list), {}  # for each round: who acted, and who always could
    for n, (change, which, by) in enumerate(changes):
        if not fight.able:
            break
        round_number, first = fight.now
        steady.setdefault(round_number, {each.id for each in fight.able})
        someone = fight.combatants[which % len(fight.combatants)]
        mover = fight.up[which % len(fight.up)]
        if change in ("go", "join"):
            helpers = fight.ready_comrades(mover)[: 2 * (change == "join")]
            for each in helpers:
                fight.use_turn(each)
            had[round_number] += [each.id for each in (mover, *helpers)]
            fight.moved(mover, round_number, first)
        elif change == "side":
            had[round_number] += [each.id for each in fight.up]
            fight.end_turn(round_number, first)
        elif change == "shift":
            fight.shift(someone, by)
        elif change == "remove":
            fight.remove(someone)
        elif change == "add":
            fight.add(f"N{n}", {"side": PARTY if by > 0 else FOES}, {"hp": 1})
        else:
            someone.sheet["hp"] = int(change == "raise")
        steady[round_number] &= {each.id for each in fight.able}
    assert all(len(turns) == len(set(turns)) for turns in had.values())
    assert all(steady[n] <= set(had[n]) for n in steady if n < fight.now[0])


@pytest.mark.parametrize("turns", ["in order", "by sides"])
def test_a_comrade_who_joins_in_is_passed_over_in_this_round_only(turns):
    fight = fight_of(turns)
    if fight.is_by_sides:
        fight.shift(fight.get("C"), -1)
    assert ids(fight.ready_comrades(fight.get("A"))) == "BC"
    fight.use_turn(fight.get("C"))
    assert ids(fight.ready_comrades(fight.get("A"))) == "B"
    seen = ""
    while fight.now[0] < 3:
        seen += fight.now[1].id
        fight.moved(fight.now[1], *fight.now)
    assert (seen[:4], sorted(seen[4:])) == ("ABxy", list("ABCxy"))


def test_a_comrade_who_goes_after_the_foes_cannot_join_in_before_them():
    fight = fight_of("by sides")
    assert ids(fight.ready_comrades(fight.get("A"))) == "B"


def test_with_no_turns_every_able_comrade_is_always_ready():
    fight = fight_of("none")
    fight.use_turn(fight.get("B"))
    fight.get("C").place["hidden"] = True
    assert (ids(fight.ready_comrades(fight.get("A"))), fight.up) == ("B", [])


def test_a_sides_turn_passes_when_the_last_who_could_go_falls():
    fight = fight_of("by sides")
    fight.moved(fight.get("B"), *fight.now)
    fight.get("A").sheet["hp"] = 0
    assert ids(fight.up) == "xy"


def blows(**rules):
    """Who strikes whom in a forecast's fight of A and B against x, y and z, in which none falls."""
    told = []

    def together(attackers, target, world):
        told.append("".join(each.ref for each in attackers) + f">{target.ref}")

    def contender(name):
        sheet = Sheet({"hp": 1}, {}, name)
        return forecast.Contender(name.isupper(), sheet, lambda at: told.append(name))

    combat = Combat(health="hp", moves=[], together=together, **rules)
    forecast.play_out(combat, list(map(contender, "ABxyz")), Arena({}, 1), forecast.Results())
    return told


def test_in_a_forecast_only_those_who_share_a_turn_and_a_target_strike_as_one():
    assert blows(turns="by sides")[:5] == ["A", "B", "xz>A", "y", "A"]
    assert blows()[:5] == list("ABxyz")


def test_a_forecast_follows_the_opening_roll_and_rolls_again_if_the_game_does():
    def first(sheet, world):
        rolls[sheet.ref] += 1
        return {"title": "", "success": sheet.ref == "B"}

    rolls = Counter()
    assert blows(turns="by sides", first=first)[:4] == ["B", "xz>B", "y", "A"]
    assert rolls == {"A": 1, "B": 1}
    rolls.clear()
    blows(turns="by sides", first=first, first_is_for_all=True, each_round=True)
    assert rolls == {"": forecast.MAX_ROUNDS}


@pytest.mark.parametrize(
    ("fight", "problem"),
    [
        ('turns = "by sides"\ninitiative = "d6"', "Initiative is for turns “in order”"),
        ('health = "HP"\nfirst = "Dex save"', "only when turns are “by sides”"),
        ('turns = "by sides"\nfirst = "Dex sav"', "Dex sav"),
        ('turns = "by sides"\nfirst = "Attack"', "aimed at nobody"),
        ('turns = "by sides"\neach_round = true', "nothing to roll again"),
        ('health = "HP"\nlowest_first = true', "no initiative to be the lowest"),
        ('down = "@Dex <= 0"', "or choose their turns"),
    ],
)
def test_an_order_that_makes_no_sense_is_refused_with_its_cause(fight, problem):
    with pytest.raises(Refusal, match=problem):
        load(skirmish.GAME + fight)
