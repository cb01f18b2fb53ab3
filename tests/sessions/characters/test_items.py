from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from rules.errors import Refusal
from sessions.models import Change
from tests.cast import fresh
from tests.sessions.live_page import LivePage
from tests.sessions.transfer.test_file import round_trip

PACKED = """version = 1
name = "Packed"
[[field]]
name = "Might"
start = 1
[[field]]
name = "Pack"
kind = "list"
slots = "@Might + 2"
bulk = "Bulky"
column = [{name = "Armor"}, {name = "Bulky", kind = "tick"}]
"""


def names(holder, field="gear"):
    return [each["name"] for each in fresh(holder).sheet.items(field)]


def bare(person, name):
    made = person.make(name)
    made.values = {k: v for k, v in made.values.items() if not k.startswith("gear.")}
    made.save()
    return made


@pytest.fixture
def gorp(pat):
    gorp = bare(pat, "Gorp")
    for text in ("Rope", "Torch (2 uses)", "Map"):
        pat.do("add_item", character=gorp.pk, field="gear", text=text)
    return gorp


def handle(person, action, holder, item, **more):
    return person.do(action, **{holder.kind: holder.pk}, field="gear", item=str(item), **more)


def test_an_item_with_uses_runs_out_and_undo_gives_one_back(pat, gorp):
    told = [handle(pat, "use_item", gorp, 2) for _ in range(2)]
    assert [each["text"] for each in told] == [
        "Gorp uses Torch: 1 left.",
        "Gorp uses Torch: none left.",
    ]
    with pytest.raises(Refusal, match="Torch has no uses left"):
        handle(pat, "use_item", gorp, 2)
    pat.do("undo", seq=told[1]["seq"])
    assert 'aria-label="1 of 2 uses"' in pat.page()


def test_giving_an_item_uses_makes_it_full(pat, gorp):
    pat.do("edit", character=gorp.pk, field="gear.1.item-uses_max", value=4)
    assert 'aria-label="4 of 4 uses"' in pat.page()


def test_order_and_uses_last_through_a_sheets_file_and_a_campaigns(gail, pat, gorp):
    handle(pat, "use_item", gorp, 2)
    for item, direction in ((3, "up"), (3, "up"), (3, "up"), (1, "down")):
        handle(pat, "move_item", gorp, item, direction=direction)
    pat.do("add_item", character=gorp.pk, field="gear", text="Bell")
    assert names(gorp) == ["Map", "Torch", "Rope", "Bell"]
    file = pat.api.get(f"/api/characters/{gorp.pk}/file").content
    copy = pat.api.post("/api/characters/import", file, "application/json").json()["id"]
    assert pat.api.get(f"/api/characters/{copy}/file").content == file
    assert 'aria-label="1 of 2 uses"' in pat.browser.get(f"/characters/{copy}/", follow=True).text
    round_trip(gail)


def test_giving_is_one_entry_with_one_undo(pat, quinn, gorp):
    zed = bare(quinn, "Zed")
    handle(pat, "use_item", gorp, 2)
    given = handle(pat, "give_item", gorp, 2, to=zed.ref)
    assert given["text"] == "Gorp gives Torch to Zed."
    assert (names(gorp), names(zed)) == (["Rope", "Map"], ["Torch"])
    assert 'aria-label="1 of 2 uses"' in quinn.page()
    pat.do("undo", seq=given["seq"])
    assert (names(gorp), names(zed)) == (["Rope", "Torch", "Map"], [])


def test_a_use_is_not_undone_on_what_has_been_given_away(pat, quinn, gorp):
    used = handle(pat, "use_item", gorp, 2)
    handle(pat, "give_item", gorp, 2, to=bare(quinn, "Zed").ref)
    with pytest.raises(Refusal, match="First undo “Gorp gives Torch to Zed”"):
        pat.do("undo", seq=used["seq"])


def test_what_was_given_cannot_be_put_back_from_history(pat, quinn, gorp):
    handle(pat, "give_item", gorp, 1, to=bare(quinn, "Zed").ref)
    assert "gave away Rope" in pat.browser.get(f"/characters/{gorp.pk}/history/").text
    with pytest.raises(Refusal, match="given away"):
        pat.do("put_back", character=gorp.pk, change=Change.objects.get(field="gear.1.removed").pk)


def test_a_talent_cannot_be_given(pat, quinn, gorp):
    with pytest.raises(Refusal, match="Talents can't be given away"):
        pat.do("give_item", character=gorp.pk, field="talents", item="1", to=quinn.make().ref)


@pytest.mark.parametrize("seed", range(4))
def test_however_things_are_passed_about_none_is_doubled_or_lost(gail, pat, quinn, gorp, seed):
    random, page = Random(seed), LivePage(quinn)
    holders = [gorp, bare(quinn, "Zed"), gail.campaign.small_sheets.get()]
    seqs = []
    for _ in range(60):
        person, (giver, taker) = random.choice([gail, pat, quinn]), random.sample(holders, 2)
        item = random.choice([1, *fresh(giver).sheet.items_ever("gear")])
        with suppress(Refusal):
            match random.randrange(6):
                case 0 if seqs:
                    gail.do("undo", seq=random.choice(seqs[-3:]))
                case 1:
                    gone = Change.objects.filter(thing=gorp.ref, field__endswith="removed")
                    for change in gone.order_by("?")[:1]:
                        pat.do("put_back", character=gorp.pk, change=change.pk)
                case 2:
                    seqs.append(handle(person, "move_item", giver, item, direction="up")["seq"])
                case _:
                    seqs.append(handle(person, "give_item", giver, item, to=taker.ref)["seq"])
        held = Counter(name for each in holders for name in names(each))
        assert held == {"Rope": 1, "Torch": 1, "Map": 1}
        page.update()
    assert len(seqs) > 5
    page.check()


@pytest.mark.parametrize("game", ["plain"])
def test_slots_are_counted_and_columns_travel_through_the_stash(gail, pat):
    path = f"/api/campaigns/{gail.campaign.pk}/game"
    assert gail.api.put(path, PACKED, "text/plain").status_code == 200
    hero, stash = pat.make(), gail.campaign.small_sheets.get()
    pack = {"field": hero.game.lists[0].id}
    for text in ("Chainmail (2 Armor, bulky)", "Rope", "Lamp"):
        pat.do("add_item", character=hero.pk, **pack, text=text)
    assert 'hint bad">4 of 3 slots' in pat.page()
    assert "4 of 3 slots" in pat.browser.get(f"/characters/{hero.pk}/print/").text
    pat.do("give_item", character=hero.pk, **pack, item="1", to=stash.ref)
    assert '"hint">2 of 3 slots' in pat.page()
    assert pat.do("give_item", sheet=stash.pk, **pack, item="1")["text"].startswith("Gorp takes")
    mail = fresh(hero).sheet.items(pack["field"])[-1]
    assert mail == {"id": "4", "name": "Chainmail", "armor": 2, "bulky-tick": True}


@pytest.mark.parametrize("game", ["plain"])
@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("@Might + 2", "@Mite", "Did you mean “Might”"),
        ('bulk = "Bulky"', 'bulk = "Big"', "no column"),
    ],
)
def test_a_mistake_about_slots_is_named(gail, old, new, told):
    answer = gail.api.put(
        f"/api/campaigns/{gail.campaign.pk}/game", PACKED.replace(old, new), "a/b"
    )
    assert told in answer.json()["detail"]


def test_typing_uses_gives_an_item_room_for_them(pat, gorp):
    pat.do("edit", character=gorp.pk, field="gear.1.item-uses", value=3)
    assert 'aria-label="3 of 3 uses"' in pat.page()


def test_an_edit_to_what_has_been_given_away_is_refused(pat, quinn, gorp):
    handle(pat, "give_item", gorp, 1, to=quinn.make().ref)
    with pytest.raises(Refusal, match="gone to someone else"):
        pat.do("edit", character=gorp.pk, field="gear.1.name", value="Silk rope")


@pytest.mark.parametrize("game", ["usr"])
def test_in_usr_a_plain_thing_is_no_weapon(pat):
    ace = bare(pat, "Ace")
    for text in ("Bone", "Axe (+2)"):
        pat.do("add_item", character=ace.pk, field="gear", text=text)
    found = [(each["kind"], each["bonus"]) for each in fresh(ace).sheet.items("gear")]
    assert found == [("other", 0), ("weapon", 2)]


@pytest.mark.parametrize("game", ["plain"])
def test_an_item_tells_its_bulk_only_if_that_is_not_one_slot(gail, pat):
    text = PACKED.replace('kind = "tick"', "start = 1").replace("Bulky", "Bulk")
    gail.api.put(f"/api/campaigns/{gail.campaign.pk}/game", text, "text/plain")
    hero = pat.make()
    for text in ("Rope", "Tent (Bulk 3)"):
        pat.do("add_item", character=hero.pk, field=hero.game.lists[0].id, text=text)
    assert "Bulk 3" in pat.page()
    assert "Bulk 1" not in pat.page()


def test_nothing_that_changed_a_deleted_character_can_be_undone(pat, quinn, gorp):
    wizzo = bare(quinn, "Wizzo")
    gift = handle(pat, "give_item", gorp, 1, to=wizzo.ref)
    binning = pat.do("set_aside", character=gorp.pk, status="binned")
    pat.do("delete_character", character=gorp.pk)
    for event in (binning, gift):
        with pytest.raises(Refusal, match="that changed has"):
            pat.do("undo", seq=event["seq"])
    assert names(wizzo) == ["Rope"]
    assert set(Change.objects.filter(thing=gorp.ref).values_list("before", "after")) == {
        (None,) * 2
    }


def test_a_gift_stays_when_starting_over_is_put_back(pat, quinn, gorp):
    wizzo = bare(quinn, "Wizzo")
    quinn.do("add_item", character=wizzo.pk, field="gear", text="Crown")
    started = pat.do("start_over", character=gorp.pk)["seq"]
    pat.do("finish_character", character=gorp.pk)
    handle(quinn, "give_item", wizzo, 1, to=gorp.ref)
    pat.do("put_back", character=gorp.pk, change=Change.objects.filter(seq=started).first().pk)
    assert names(gorp) == ["Rope", "Torch", "Map", "Crown"]
