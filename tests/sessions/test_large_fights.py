import pytest

from rules.errors import Refusal
from sessions.models import Change, FightRecord
from tests.sessions.fights import HERO, begin, end_turn, fight, now, who


@pytest.fixture
def gorp(pat):
    return pat.make("Gorp", **HERO | {"hits": 900, "hits_max": 900})


@pytest.mark.parametrize(("counts", "lots"), [([25], [20, 5]), ([50, 50, 5], [10] * 10 + [5])])
def test_a_horde_s_turns_are_played_a_few_at_a_time_and_each_once(gail, gorp, counts, lots):
    begin(gail, *({"count": count} for count in counts))
    end_turn(gail)
    entries = [gail.do("play_foes", combatant=fight(gail).now[1].id) for _ in lots]
    assert [1 + len(each["more"]) for each in entries] == lots
    assert ["still to go" in str(each) for each in entries] == [True] * len(lots[1:]) + [False]
    assert now(gail) == (2, "Gorp")


def test_a_foe_s_values_are_one_change_which_an_undo_takes_back(gail, gorp):
    begin(gail, {})
    before = FightRecord.objects.get().values
    added = gail.do("add_foes", foe="level_1", count=3, choices={"name": "Wasp"})["seq"]
    assert Change.objects.filter(seq=added, field__startswith="npc.").count() == 3
    hurt = gail.do("adjust_combatant", combatant=who(gail, "Wasp B").id, by=-1)["seq"]
    with pytest.raises(Refusal, match="in the way"):
        gail.do("undo", seq=added)
    gail.do("undo", seq=hurt)
    gail.do("undo", seq=added)
    assert FightRecord.objects.get().values == before


def test_deleting_an_npc_is_in_the_way_of_an_earlier_edit_until_it_is_undone(gail):
    npc = gail.do("new_npc", name="Ogg", foe="level_1")["npc"]
    edited = gail.do("edit_npc", npc=npc, about="Tall")["seq"]
    values = gail.campaign.npcs.get().values
    deleted = gail.do("delete_npc", npc=npc)["seq"]
    with pytest.raises(Refusal, match="in the way"):
        gail.do("undo", seq=edited)
    gail.do("undo", seq=deleted)
    assert gail.campaign.npcs.get().values == values
