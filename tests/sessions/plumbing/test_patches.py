import json
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from sessions.plumbing import patches

texts = st.text() | st.text("ab\n🎲", min_size=100, max_size=600)
edits = st.lists(st.tuples(st.integers(0, 20_000), st.integers(0, 30), st.text(max_size=30)))


def prose(length, seed=1):
    return "".join(Random(seed).choices("etaoin shrdlu\n", k=length))


@given(texts, texts)
def test_a_stored_patch_turns_any_text_into_any_other(old, new):
    assert patches.applied(old, json.loads(json.dumps(patches.between(old, new)))) == new


@given(edits)
def test_a_patch_is_about_as_long_as_its_edits_wherever_they_are(edits):
    old = new = prose(20_000)
    for start, cut, text in edits[:8]:
        new = new[:start] + text + new[start + cut :]
    patch = patches.between(old, new)
    assert patches.applied(old, patch) == new
    assert sum(len(text) for _, _, text in patch) <= 200 * len(edits[:8])


def test_edits_at_both_ends_of_a_text_that_repeats_itself_are_small():
    old = "All work and no play. " * 900
    assert len(json.dumps(patches.between(old, f"Dear diary: {old} The end."))) < 200
