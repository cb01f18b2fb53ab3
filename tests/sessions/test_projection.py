"""A view, a part or a file can't leak what its table does not hold."""

import pytest

from sessions.state.keys import FIGHT
from tests.sessions.fights import HERO, begin, who


def held(person):
    table = person.table
    return dict(table.thing(f"encounter:{table.state[FIGHT]}").values)


def test_a_players_table_holds_nothing_of_a_hidden_foe(gail, pat):
    pat.make("Gorp", **HERO)
    begin(gail, {}, {"hidden": True, "choices": {"name": "Lurker"}})
    lurker = who(gail, "Lurker").id
    assert "Lurker" in held(gail).values()
    assert "Lurker" not in held(pat).values()
    assert not [key for key in held(pat) if f".{lurker}." in key]
    assert lurker not in held(pat)["order"]


def test_it_is_the_same_whatever_a_foes_secret_stats_are(gail, pat):
    pat.make("Gorp", **HERO)
    begin(gail, {"veiled": True})
    before = held(gail), held(pat)
    gail.do("edit_foe", combatant=who(gail, "Bee").id, choices={"grrr": 9})
    assert (held(gail) == before[0], held(pat) == before[1]) == (False, True)


def test_private_notes_are_only_in_their_writers_own_copy(gail, pat):
    gorp = pat.make("Gorp")
    pat.do("edit", character=gorp.pk, field="secrets", value="I stole it")

    def has_it(table, is_own):
        character = table.character(gorp.pk)
        return "I stole it" in dict((table.own(character) if is_own else character).values).values()

    found = [has_it(each.table, is_own) for each in (pat, gail) for is_own in (True, False)]
    assert found == [True, False, False, False]


def test_what_a_view_is_given_cannot_be_changed(pat):
    gorp = pat.make("Gorp")
    with pytest.raises(TypeError):
        pat.table.character(gorp.pk).values["hits"] = 1


def test_there_are_no_dice_until_an_action_says_who_sees_them(pat):
    with pytest.raises(RuntimeError, match="must say who sees its roll"):
        pat.table.dice()
