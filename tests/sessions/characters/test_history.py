import pytest

from rules.errors import Refusal
from sessions.features.characters import history
from sessions.features.portraits.actions import SetPicture, SetPortrait
from sessions.models import Change
from sessions.writing.writer import perform
from sheets import nesting
from sheets.models import Picture
from tests.cast import fresh


@pytest.fixture
def gorp(pat):
    return pat.make(strong=5)


def lines(character, person):
    return [line for moment in history.page(fresh(character), person.id) for line in moment.lines]


def put_back_latest(character, person):
    person.do("put_back", character=character.pk, change=lines(character, person)[0].put_back)
    return fresh(character)


def test_history_says_who_changed_what_and_follows_the_character(gail, pat, gorp):
    gail.do("edit", character=gorp.pk, field="strong", value=8)
    gail.do("delete_campaign")
    page = pat.browser.get(f"/characters/{gorp.pk}/history/").text
    assert all(words in page for words in ("Gail", "STRONG", "Made the character"))


def test_a_value_is_put_back_and_that_is_history_too(pat, gorp):
    pat.do("edit", character=gorp.pk, field="strong", value=8)
    assert put_back_latest(gorp, pat).sheet["strong"] == 5
    assert [(x.before, x.after) for x in lines(gorp, pat)[:2]] == [("8", "5"), ("5", "8")]


def test_a_removed_item_comes_back_with_an_edit_that_arrived_late(gail, pat, gorp):
    gail.do("remove_item", character=gorp.pk, field="gear", item="1")
    removal = lines(gorp, pat)[0]
    assert removal.label == f"Gear: removed {gorp.values['gear.1.name']}"
    pat.do("edit", character=gorp.pk, field="gear.1.name", value="Hat")
    pat.do("put_back", character=gorp.pk, change=removal.put_back)
    assert fresh(gorp).sheet.items("gear")[0]["name"] == "Hat"


def test_a_change_to_an_item_says_which_item(pat):
    gorp = pat.make(**{"talents.1.name": "Insults", "talents.1.stat": "bad"})
    entry = pat.do("edit", character=gorp.pk, field="talents.1.stat", value="crap")
    assert entry["label"] == lines(gorp, pat)[0].label == "Stat (Insults)"


def test_an_item_s_first_uses_are_told_and_offer_no_way_back_once_it_is_gone(pat, gorp):
    pat.do("edit", character=gorp.pk, field="gear.1.item-uses_max", value=4)
    told = lines(gorp, pat)[0]
    assert (told.after, bool(told.put_back)) == ("4", True)
    pat.do("remove_item", character=gorp.pk, field="gear", item="1")
    assert [bool(each.put_back) for each in lines(gorp, pat)[:2]] == [True, False]


def test_all_that_starting_over_took_can_be_put_back(pat, gorp):
    pat.do("start_over", character=gorp.pk)
    for line in history.page(fresh(gorp), pat.id)[0].lines:
        pat.do("put_back", character=gorp.pk, change=line.put_back)
    assert fresh(gorp).values == gorp.values


def test_a_sheet_is_put_back_even_after_it_has_been_made_again(pat, gorp):
    pat.do("start_over", character=gorp.pk)
    pat.do("finish_character", character=gorp.pk)
    pat.do("edit", character=gorp.pk, field="notes", value="Written since")
    (started,) = [line for line in lines(gorp, pat) if line.label == "Started over"]
    pat.do("put_back", character=gorp.pk, change=started.put_back)
    was, now = (nesting.nest(gorp.game, each.values) for each in (gorp, fresh(gorp)))
    assert now == was | {"notes": "Written since"}


@pytest.mark.parametrize(("first", "then"), [("a" * 106, "b" * 85), ("a" * 32, ""), ("abc", "aXc")])
def test_any_text_that_was_saved_and_then_written_over_can_be_had_back(pat, gorp, first, then):
    for text in (first, then):
        pat.do("edit", character=gorp.pk, field="notes", value=text)
    assert put_back_latest(gorp, pat).sheet["notes"] == first


@pytest.mark.parametrize("game", ["vsgmr"])
def test_a_units_earlier_picture_is_put_back(pat):
    band = pat.make()
    old, new = (Picture.objects.store(data).pk for data in (b"old", b"new"))
    for digest in (old, new):
        perform(pat.player, pat.campaign.pk, SetPicture(ref=f"{band.ref}/units.1", picture=digest))
    assert pat.browser.get(f"/characters/{band.pk}/pictures/{old}.webp").status_code == 200
    assert put_back_latest(band, pat).values["units.1._picture"] == old


def test_a_burst_of_typing_is_one_line_but_wiped_text_can_be_had_back(pat, gorp):
    for length in (*range(10, 101, 10), 0, 1, 2):
        pat.do("edit", character=gorp.pk, field="notes", value="a" * length)
    sizes = [(len(x.before), len(x.after)) for x in lines(gorp, pat) if x.kind == "notes"]
    assert sizes == [(0, 2), (100, 0), (0, 100)]


def test_private_notes_are_in_their_writers_history_alone(gail, pat, quinn, gorp):
    for text in ("I am the spy, and have been since the very first session", ""):
        pat.do("edit", character=gorp.pk, field="secrets", value=text)
    assert [line.label for line in lines(gorp, gail)] == ["Made the character"]
    with pytest.raises(Refusal, match="not in Gorp's history"):
        gail.do("put_back", character=gorp.pk, change=Change.objects.latest("pk").pk)
    assert quinn.browser.get(f"/characters/{gorp.pk}/history/").status_code == 403
    assert "the spy" in put_back_latest(gorp, pat).values[f"secrets@{pat.id}"]


def test_an_earlier_portrait_is_seen_by_its_keepers_and_put_back(pat, quinn, gorp):
    old, new = (Picture.objects.store(data).pk for data in (b"old", b"new"))
    for digest in (old, new):
        perform(pat.player, pat.campaign.pk, SetPortrait(character=gorp.pk, picture=digest))
    address = f"/characters/{gorp.pk}/pictures/{old}.webp"
    assert [p.browser.get(address).status_code for p in (pat, quinn)] == [200, 404]
    assert put_back_latest(gorp, pat).portrait_id == old


def test_pages_join_up_with_no_gap_or_repeat(pat, gorp):
    for xp in range(1, 31):
        pat.do("edit", character=gorp.pk, field="xp", value=xp)
    first = history.page(fresh(gorp), pat.id)
    *rest, _ = history.page(fresh(gorp), pat.id, first[-1].first.pk)
    assert len(first) == history.PAGE
    assert [int(moment.lines[0].after) for moment in first + rest] == list(range(30, 0, -1))


def test_actions_of_two_deleted_campaigns_that_share_a_number_are_not_one(pat, gorp):
    edit = pat.do("edit", character=gorp.pk, field="strong", value=7)["seq"]
    pat.do("edit", character=gorp.pk, field="notes", value="Between")
    started = pat.do("start_over", character=gorp.pk)["seq"]
    pat.do("finish_character", character=gorp.pk)
    change, before = Change.objects.get(seq=edit), fresh(gorp).values
    Change.objects.filter(seq__in=[edit, started]).update(campaign=None, seq=3)
    pat.do("put_back", character=gorp.pk, change=change.pk)
    assert fresh(gorp).values == before | {"strong": 5}
