import threading

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.errors import Refusal
from sessions import access
from sessions.features.campaigns import clearing
from sessions.features.characters import placement
from sessions.features.transfer import own_data
from sessions.models import Campaign, Change, Event, FightRecord
from sessions.state.table import Table
from sessions.state.unit_of_work import UnitOfWork
from tests.bench.campaigns import Party
from tests.cast import fresh


@pytest.fixture
def party(transactional_db):
    return Party(events=clearing.FEW + 100)


def delete(party):
    party.gm.do("delete_campaign")
    for thread in threading.enumerate():
        if thread.name == "clearing":
            thread.join()


def test_a_long_campaign_s_rows_all_go_but_for_its_characters_history(party):
    history = Change.objects.filter(thing__startswith="character:").count()
    delete(party)
    assert not Campaign.objects.filter(is_shelf=False)
    assert not Event.objects.exists()
    assert not FightRecord.objects.exists()
    assert Change.objects.count() == Change.objects.filter(campaign=None).count() == history


def test_it_is_gone_at_once_and_the_next_server_clears_what_one_left(party, monkeypatch):
    invite = fresh(party.campaign).invite
    monkeypatch.setattr(clearing, "work", lambda: None)  # as if the server had stopped here
    delete(party)
    assert Event.objects.count() > clearing.FEW
    assert party.gm.browser.get(party.campaign.get_absolute_url()).status_code == 404
    assert party.campaign.name not in party.player.browser.get("/").text
    assert party.player.browser.get(party.hero.get_absolute_url(), follow=True).status_code == 200
    for token in (invite, fresh(party.campaign).invite):
        with pytest.raises(Refusal):
            access.invite_for(token)
    with pytest.raises(Refusal, match="no such campaign"):
        party.player.join()
    clearing.clear_deleted()
    assert not Event.objects.exists()


def test_an_account_leaves_a_long_log_whole_and_takes_its_deleted_campaign(party, monkeypatch):
    length = Event.objects.count()
    own_data.erase(party.player.player)
    assert Event.objects.count() == length + 1
    assert not Change.objects.filter(thing=party.hero.ref)
    monkeypatch.setattr(clearing, "work", lambda: None)
    delete(party)
    own_data.erase(party.gm.player)
    assert not Event.objects.exists()


def test_shelving_many_players_characters_takes_as_many_queries_as_one(party):
    def queries(*people):
        table = Table(party.gm.table.roster, party.gm.table.me, UnitOfWork())
        with CaptureQueriesContext(connection) as made:
            placement.shelve(table, table.placed().filter(owner__in=[each.id for each in people]))
        return len(made)

    assert queries(party.gm) == queries(*party.people[1:])
    for person, hero in zip(party.people, party.heroes, strict=True):
        assert fresh(hero).placement.campaign == Campaign.objects.shelf_of(person.id)
