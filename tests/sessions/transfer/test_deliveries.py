"""A campaign's file, sent in pieces."""

from datetime import timedelta

import pytest
from django.utils import timezone

from rules.errors import Refusal
from sessions.features.pictures import uploads
from sessions.features.transfer import allowance, deliveries, moving
from sessions.features.transfer.file import importing
from sessions.features.transfer.models import Delivery, Piece
from sessions.features.transfer.records.entries import EntryLine
from sessions.models import Campaign
from sessions.plumbing import disk
from tests.cast import Person
from tests.sessions.desk.helpers import illustrate
from tests.sessions.transfer.test_file import exported, outcome, post, send

PIECE = 100


@pytest.fixture(autouse=True)
def _small_pieces(monkeypatch):
    monkeypatch.setattr(deliveries, "PIECE", PIECE)


@pytest.fixture
def newcomer(gail, settings):
    settings.OPEN_SIGNUP = True
    return Person("Nia", may_start_campaigns=True)


def begin(person, size):
    return post(person, f"/campaigns/import/?size={size}")


def half_sent(person):
    address = begin(person, 2 * PIECE).json()["address"]
    post(person, f"{address}?start=0", bytes(PIECE))
    return address


def test_pieces_that_come_twice_or_early_make_one_campaign_and_leave_nothing(gail):
    data = exported(gail)
    address = begin(gail, len(data)).json()["address"]
    for start in range(0, len(data), PIECE):
        for each in (start + PIECE, start, start):
            state = post(gail, f"{address}?start={each}", data[each : each + PIECE]).json()
        assert state["received"] == min(start + PIECE, len(data))
    assert gail.browser.get(f"{outcome(gail, address)['table']}file/").content == data
    assert (Campaign.objects.shared().count(), Piece.objects.count()) == (2, 0)


def test_only_its_sender_can_add_to_a_delivery_or_see_it(gail, newcomer):
    address = half_sent(newcomer)
    assert post(gail, f"{address}?start={PIECE}", bytes(PIECE)).status_code == 404
    assert gail.browser.get(address).status_code == 404


def test_bad_sizes_are_refused_with_the_reason(gail):
    assert "empty" in begin(gail, 0).json()["detail"]
    for size in ("-1", "", "9" * 30):
        assert "number of bytes" in begin(gail, size).json()["detail"]
    too_long = post(gail, f"{half_sent(gail)}?start={PIECE}", bytes(PIECE + 1))
    assert "wrong size" in too_long.json()["detail"]


def test_a_half_sent_file_gives_way_to_the_next_and_is_swept_up_in_time(gail):
    first, _ = half_sent(gail), half_sent(gail)
    deliveries.sweep()
    assert (gail.browser.get(first).status_code, Piece.objects.count()) == (404, 1)
    Delivery.objects.update(touched=timezone.now() - deliveries.ABANDONED_AFTER)
    deliveries.sweep()
    assert (Delivery.objects.count(), Piece.objects.count()) == (0, 0)


def test_strangers_share_a_fixed_room_which_does_not_hold_up_the_host(gail, newcomer):
    most = allowance.strangers_bytes()
    assert "over 350 MB" in begin(newcomer, most + 1).json()["detail"]
    crowd = [Person(f"Stranger {n}", may_start_campaigns=True) for n in range(allowance.AT_ONCE)]
    assert [begin(each, most).status_code for each in crowd] == [200] * allowance.AT_ONCE
    assert begin(newcomer, 1).status_code == 429
    assert begin(gail, most + 1).status_code == 200


def test_a_file_that_would_fill_the_disk_is_refused_before_it_is_sent(gail, settings):
    if settings.DATABASE_URL:
        pytest.skip("PostgreSQL's disk is out of sight")
    assert "disk is too full" in begin(gail, 10**8 * disk.MB).json()["detail"]


def test_an_import_whose_server_stopped_says_so_and_can_be_done_again(gail):
    going = Delivery.objects.create(player=gail.player, size=9, received=9)
    assert going.name in gail.browser.get("/campaigns/import/").text
    assert "Wait for that one" in begin(gail, 9).json()["detail"]
    Delivery.objects.update(touched=timezone.now() - deliveries.SILENT_FOR)
    assert outcome(gail, f"/deliveries/{going.name}/")["refusal"] == deliveries.STOPPED
    assert send(gail, exported(gail))["table"]
    long_ago = timezone.now() - timedelta(days=1)
    Campaign.objects.create(owner=gail.player, arriving_since=long_ago)
    moving.discard_abandoned()
    assert not Campaign.objects.exclude(arriving_since=None).exists()


def test_an_export_can_pass_the_limits_that_a_stranger_is_held_to(
    gail, newcomer, monkeypatch, tmp_path
):
    def fill(person):
        campaign = Campaign.objects.create(owner=person.player, arriving_since=timezone.now())
        importing.fill(campaign.pk, file, allowance.is_trusted(person.player))
        return campaign

    gail.do("save_note", title="Map", text=illustrate(gail))
    gail.say("Hello")
    (file := tmp_path / "file").write_bytes(exported(gail))
    host = Person("Hana", is_host=True)
    for holder, name, reason in [
        (uploads.settings, "PICTURE_MB", "Your pictures fill"),
        (EntryLine, "most", "no more than 0"),
        (importing, "MAX_UNPACKED", "host can import it"),
    ]:
        usual = getattr(holder, name)
        monkeypatch.setattr(holder, name, 0)
        with pytest.raises(Refusal, match=reason):
            fill(newcomer)
        assert fill(host).notes.count() == 1
        assert uploads.has_room(host.player, 0)
        setattr(holder, name, usual)
