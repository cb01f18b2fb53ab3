from hypothesis import given
from hypothesis import strategies as st

from rules.sheet import starting_with
from rules.turns.record import FightValues

keys = st.sampled_from(["turn", "npc.1.name", "npc.12.name", "npc.1.gear.2.name", "place.1.side"])
WAYS = [
    lambda values, key: values.__setitem__(key, 1),
    lambda values, key: values.update({key: 2}),
    lambda values, key: values.__ior__({key: 3}),
    lambda values, key: values.setdefault(key, 4),
    lambda values, key: values.pop(key, None),
    lambda values, key: values.clear(),
]


@given(st.lists(st.tuples(st.sampled_from(WAYS), keys)))
def test_a_fight_s_values_are_found_as_in_any_dictionary_however_they_change(steps):
    ours, plain = FightValues(), {}
    for way, key in steps:
        assert way(ours, key) == way(plain, key)
        for prefix in ("", "npc.", "npc.1.", "npc.1.gear.", "place.1."):
            assert starting_with(ours, prefix) == starting_with(plain, prefix)
