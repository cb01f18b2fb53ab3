import pytest

from rules import small_sheets
from rules.errors import Refusal
from rules.games import GAMES
from rules.small_sheets import NUMBERS
from sessions.features.combat import parts
from sessions.models import Campaign
from tests.cast import fresh
from tests.sessions import fights
from tests.sessions.live_page import LivePage
from tests.sessions.transfer.test_file import round_trip


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_a_stash_and_hirelings(gail, pat):
    pat.make()
    page, stash = LivePage(pat), gail.campaign.small_sheets.get()
    page.update()
    main = stash.game.lists[1].id
    pat.do("add_item", sheet=stash.pk, field=main, text="A bent key")
    dog = pat.do("add_sheet", name="Dog", hireling=True)["sheet"]
    pat.do("give_item", sheet=stash.pk, field=main, item="1", to=f"sheet:{dog}")
    page.update()
    page.check()
    assert "A bent key" in page.parts["small_sheets"].partition(f"small-s{dog}")[2]
    with pytest.raises(Refusal, match="stays with the table"):
        gail.do("remove_sheet", sheet=stash.pk)
    round_trip(gail)
    assert Campaign.objects.latest("pk").small_sheets.count() == 2


def test_a_number_with_no_maximum_goes_on_up(pat):
    ship = {"sheet": pat.do("add_sheet", name="The Heron")["sheet"]}
    for number, text in enumerate(("Hull 5/8", "Coins 40"), 1):
        pat.do("add_item", **ship, field=NUMBERS.id, text=text)
        pat.do("adjust", **ship, field=f"{NUMBERS.id}.{number}.amount", by=20)
    assert ">8/8</output>" in pat.page()
    assert ">60</output>" in pat.page()


def test_a_removed_sheet_comes_back_whole_on_an_open_page(pat, quinn):
    mule = pat.do("add_sheet", name="Mule")["sheet"]
    quinn.do("add_item", sheet=mule, field="gear", text="Tent")
    page = LivePage(quinn)
    removed = pat.do("remove_sheet", sheet=mule)
    page.update()
    assert "Tent" not in page.parts["small_sheets"]
    pat.do("undo", seq=removed["seq"])
    page.update()
    assert "Tent" in page.parts["small_sheets"]


@pytest.mark.parametrize("game", ["badassery", "usr", "dagame", "close_shave"])
def test_a_hireling_takes_its_turn_in_a_fight_and_its_player_plays_it(gail, pat, quinn):
    quinn.make("Zed")
    dog = pat.do("add_sheet", name="Dog", hireling=True)["sheet"]
    fights.begin(gail, {"foe": gail.table.game.combat.foes[-1].id})
    assert "Bring in <bdi>Dog" in pat.page()
    pat.do("join_fight", sheet=dog)
    while fights.now(gail)[1] != "Dog":
        fights.end_turn(gail)
    assert ("Your turn" in pat.page(), "Your turn" in quinn.page()) == (True, False)
    (attack, *_), *_ = [each for _, _, each in parts.moves(pat.table)["actors"]]
    with pytest.raises(Refusal, match="Only their own player"):
        quinn.do("move", move=attack.move.id, actor=f"sheet:{dog}")
    assert pat.do("move", move=attack.move.id, actor=f"sheet:{dog}")["voice"] == "Dog"
    round_trip(gail)
    pat.do("remove_sheet", sheet=dog)
    assert "Dog" not in [each.sheet.name for each in fights.fight(gail).combatants]
    assert "could not be shown" not in gail.page()


def test_a_hireling_is_the_tables_once_its_player_has_left(gail, pat, quinn):
    dog = pat.do("add_sheet", name="Dog", hireling=True)["sheet"]
    gail.do("remove_player", player=pat.id)
    quinn.do("hand_sheet", sheet=dog, player=quinn.id)
    assert fresh(gail.campaign.small_sheets.get(pk=dog)).keeper == quinn.id


def test_a_small_sheet_has_no_private_notes_since_everyone_is_sent_it(pat):
    dog = pat.do("add_sheet", name="Dog", hireling=True)["sheet"]
    with pytest.raises(Refusal, match="Private notes are for"):
        pat.do("edit", sheet=dog, field="secrets", value="It bites")


def test_a_hireling_can_be_healed_when_there_is_no_fight(pat, load_dice):
    healer = pat.make(**fights.HERO)
    dog = pat.do("add_sheet", name="Dog", hireling=True)["sheet"]
    pat.do("adjust", sheet=dog, field="hits", by=-8)
    load_dice(2, 2)
    pat.do("move", character=healer.pk, move="heal", choices={"patient": f"sheet:{dog}"})
    assert pat.table.small_sheet(dog).sheet["hits"] > 2


def test_a_number_can_have_commas_between_its_thousands():
    assert list(small_sheets.number("Coins 1,200/2,000").values()) == ["Coins", 1200, 2000]
