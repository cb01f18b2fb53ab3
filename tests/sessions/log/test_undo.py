import pytest

from rules.errors import Refusal
from tests.cast import fresh
from tests.sessions.fights import HERO, attack, begin, now, who


@pytest.fixture
def gorp(pat):
    return pat.make("Gorp", **HERO)


def hurt(person, character, by=-1):
    return person.do("adjust", character=character.pk, field="hits", by=by)["seq"]


def test_undo_puts_back_all_that_an_attack_changed_and_keeps_its_dice(gail, pat, gorp, load_dice):
    begin(gail)
    before = fresh(gorp).values
    load_dice(2, 2, 6, 6)
    seq = attack(pat, "Gorp", "Bee", boost=True)["seq"]
    with pytest.raises(Refusal, match="Dice were rolled"):
        pat.do("undo", seq=seq)
    gail.do("undo", seq=seq)
    assert (fresh(gorp).values, who(gail, "Bee").sheet["hits"]) == (before, 10)
    assert now(gail) == (1, "Gorp")
    struck = next(event for event in pat.events() if event["seq"] == seq)
    assert struck["undone"]
    assert struck["lines"][0]["faces"]


def test_the_author_or_the_gm_undoes_once(gail, pat, quinn, gorp):
    seq = hurt(pat, gorp)
    with pytest.raises(Refusal, match="Only whoever"):
        quinn.do("undo", seq=seq)
    pat.do("undo", seq=seq)
    with pytest.raises(Refusal, match="already"):
        gail.do("undo", seq=seq)
    assert fresh(gorp).sheet["hits"] == 12


def test_a_later_change_in_the_way_is_named(gail, pat, gorp):
    first, second = hurt(pat, gorp), hurt(gail, gorp, -2)
    pat.do("edit", character=gorp.pk, field="bad", value=8)
    with pytest.raises(Refusal, match="First undo “Gorp's HITS 11 → 9”"):
        pat.do("undo", seq=first)
    gail.do("undo", seq=second)
    pat.do("undo", seq=first)
    assert [fresh(gorp).sheet[key] for key in ("hits", "bad")] == [12, 8]


def test_a_lowered_maximum_is_in_the_way_of_its_counter(pat, gorp):
    seq = hurt(pat, gorp, -5)
    pat.do("edit", character=gorp.pk, field="hits_max", value=8)
    with pytest.raises(Refusal, match="Maximum HITS"):
        pat.do("undo", seq=seq)


def test_a_secret_in_the_way_is_not_named(gail, pat, gorp):
    seq = pat.do("edit", character=gorp.pk, field="energy", value=3)["seq"]
    gail.do("move", character=gorp.pk, move="check", choices={"boost": True}, mode="self")
    with pytest.raises(Refusal, match="something that you can't see"):
        pat.do("undo", seq=seq)


def test_adding_a_foe_cannot_be_undone_from_under_its_wounds(gail, gorp):
    begin(gail)
    seq = gail.do("add_foes", foe="boss")["seq"]
    gail.do("edit_foe", combatant=who(gail, "Boss").id, choices={"carried": True})
    with pytest.raises(Refusal, match="in the way"):
        gail.do("undo", seq=seq)


def test_seats_and_departed_characters_are_out_of_reach(gail, pat, gorp):
    seq = hurt(gail, gorp)
    removal = gail.do("remove_player", player=pat.id)["seq"]
    with pytest.raises(Refusal, match="can't be undone"):
        gail.do("undo", seq=removal)
    with pytest.raises(Refusal, match="has left"):
        gail.do("undo", seq=seq)


def test_a_former_gm_undoes_only_what_they_could_do_now(gail, pat, quinn, gorp):
    own = quinn.make("Quill", **HERO)
    gail.do("set_role", player=quinn.id, role="gm")
    to_another, to_own = hurt(quinn, gorp), hurt(quinn, own)
    scene = quinn.do("new_scene", title="A swamp")["seq"]
    gail.do("set_role", player=quinn.id, role="player")
    for seq in (to_another, scene):
        with pytest.raises(Refusal, match="can undo that now"):
            quinn.do("undo", seq=seq)
    quinn.do("undo", seq=to_own)
    assert [fresh(each).sheet["hits"] for each in (gorp, own)] == [11, 12]


def kept_npc(gail):
    return "delete_npc", {"npc": gail.do("new_npc", name="Ned")["npc"]}


def shared_sheet(gail):
    return "remove_sheet", {"sheet": gail.do("add_sheet", name="Boat")["sheet"]}


def card(gail):
    return "put_card_away", {"card": gail.do("add_card", title="Fog")["card"]}


def prepared_fight(gail):
    return "drop_prepared", {"fight": gail.do("prepare_fight", title="Bees")["fight"]}


def character_in_play(gail):
    gail.do("play_character", character=(number := gail.make().pk))
    return "set_aside", {"character": number, "status": "spare"}


@pytest.mark.parametrize(
    ("make", "limit", "most"),
    [
        (kept_npc, "state.prep.MAX_NPCS", 1),
        (shared_sheet, "features.small_sheets.actions.MAX_SHEETS", 2),  # with the stash
        (card, "features.cards.cards.MAX_OUT", 1),
        (prepared_fight, "state.prep.MAX_FIGHTS", 1),
        (character_in_play, "features.characters.placement.MAX_PLAYING", 1),
    ],
)
def test_undo_brings_a_thing_back_only_if_there_is_room(gail, monkeypatch, make, limit, most):
    monkeypatch.setattr(f"sessions.{limit}", most)
    remove, first = make(gail)
    removal = gail.do(remove, **first)["seq"]
    _, second = make(gail)
    for one_too_many in (lambda: make(gail), lambda: gail.do("undo", seq=removal)):
        with pytest.raises(Refusal, match=f" {most} "):
            one_too_many()
    gail.do(remove, **second)
    gail.do("undo", seq=removal)
