"""Nothing that people do every day asks the database more often as a campaign grows."""

from random import Random

import pytest
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper

from sessions.live.updates import Screen, Updater
from sessions.plumbing import generation
from sessions.state.viewer import SERVER_DICE
from tests.bench import doings
from tests.bench.campaigns import Party


class InProcess:
    """Stands in for the party's browsers, and for the room that keeps them up to date."""

    def __init__(self, party):
        self.updater, self.seq = Updater(party.campaign.pk), party.gm.table.roster.last_seq
        self.screens = [Screen(person.id, self.seq) for person in party.people]
        self.updater.update(self.screens)

    def get(self, person, path):
        assert person.browser.get(path).status_code == 200

    def do(self, person, action, **fields):
        self.seq = person.do(action, **fields)["seq"]
        self.updater.update(self.screens)
        return self.seq

    def reconnect(self, person, after):
        person.replay(after)


@pytest.fixture
def queries(transactional_db, monkeypatch):
    """Those of every thread, the writer's too."""
    made, execute = [], CursorWrapper._execute_with_wrappers

    def noting(cursor, sql, *args, **kwargs):
        made.append(sql)
        return execute(cursor, sql, *args, **kwargs)

    generation.current()  # which is read only once
    monkeypatch.setattr(BaseDatabaseWrapper, "queries_logged", True)  # or some take a short cut
    monkeypatch.setattr(CursorWrapper, "_execute_with_wrappers", noting)
    return made


def test_a_large_campaign_takes_as_many_queries_as_a_new_one(
    transactional_db, queries, monkeypatch
):
    def counted(**size):
        monkeypatch.setattr(SERVER_DICE, "random", Random(1))
        party, counts = Party(**size), {}
        via = InProcess(party)
        queries.clear()
        for doing in doings.EVERYDAY:
            for name in doing(party, via, 0):
                counts[name] = len(queries)
                queries.clear()
        return counts

    new = counted()
    assert min(new.values()) > 0
    assert counted(events=2000, characters=200) == new
