from collections import defaultdict

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.combat.fight import Fight
from rules.combat.rules import Combat
from rules.sheet import Sheet


def fight_of(ranks, sides=None, **rules):
    fight = Fight(Sheet({}, {}), Combat(health="hp", moves=[], **rules), {}, lambda ref: None)
    for n, name in enumerate(ranks):
        fight.add(name, {"side": sides[n] if sides else name}, {"name": name, "hp": 1})
    for combatant in fight.combatants:
        fight.rank(combatant, ranks[combatant.id])
    fight.begin()
    return fight


def turns(fight, count):
    seen = ""
    for _ in range(count):
        seen += fight.now[1].id
        fight.end_turn(*fight.now)
    return seen


def test_ties_each_act_once_in_an_order_that_stays_put():
    assert turns(fight_of({"D": 15, "A": 18, "B": 18, "C": 18}), 8) == "ABCDABCD"


@given(st.lists(st.integers(-3, 3), min_size=1, max_size=8))
def test_the_order_is_a_stable_sort_by_rank(ranks):
    named = dict(zip("ABCDEFGH", ranks, strict=False))
    assert fight_of(named).order == sorted(named, key=lambda name: -named[name])


def test_a_latecomer_who_ranks_high_waits_for_the_next_round():
    fight = fight_of({"A": 9, "B": 5})
    turns(fight, 1)
    fight.rank(fight.add("L", {"side": "L"}, {"hp": 1}), 20)
    assert turns(fight, 4) == "BLAB"


def test_where_units_fight_a_turn_belongs_to_a_side():
    fight = fight_of(dict.fromkeys("ABCD", 0), sides="xxyy", units="units")
    assert [fight.is_up(each) for each in fight.combatants] == [True, True, False, False]
    assert turns(fight, 3) == "ACA"


def test_moving_whoever_is_up_costs_nobody_their_turn():
    fight = fight_of({"B": 4, "C": 3, "A": 2, "U": 1})
    turns(fight, 1)
    for _ in range(2):
        fight.shift(fight.get("C"), 1)
    assert turns(fight, 7) == "CAU" + "BAUC"


CHANGES = st.tuples(
    st.sampled_from(["end", "end", "end", "shift", "fell", "raise", "add", "remove"]),
    st.integers(0, 9),
    st.integers(-2, 2),
)


@settings(max_examples=150)
@given(st.booleans(), st.lists(CHANGES, min_size=20, max_size=60))
def test_in_each_round_everyone_who_can_act_has_exactly_one_turn(by_sides, changes):
    fight = fight_of(dict.fromkeys("ABCDE", 0), sides="xxyyz", units="units" * by_sides)
    had, steady = defaultdict(list), {}  # for each round: who acted, and who always could

    def able():
        return {fight.holder(each.id) for each in fight.able}

    for n, (change, which, by) in enumerate(changes):
        if not fight.able:
            break
        round_number, up = fight.now
        steady.setdefault(round_number, able())
        someone = fight.combatants[which % len(fight.combatants)]
        if change == "end":
            had[round_number].append(fight.holder(up.id))
            fight.end_turn(round_number, up)
        elif change == "shift":
            fight.shift(someone, by)
        elif change == "remove":
            fight.remove(someone)
        elif change == "add":
            fight.add(f"N{n}", {"side": "xyzw"[which % 4]}, {"hp": 1})
        else:
            someone.sheet["hp"] = int(change == "raise")
        steady[round_number] &= able()
    assert all(len(turns) == len(set(turns)) for turns in had.values())
    assert all(steady[n] <= set(had[n]) for n in steady if n < fight.now[0])
