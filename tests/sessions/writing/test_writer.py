import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.errors import Refusal
from sessions.errors import NotFound, NotStored, TooFast, Unavailable
from sessions.features.dice.actions.chat import Say
from sessions.models import Campaign, Change, Event
from sessions.writing import writer
from sessions.writing.action import InnerAction, note
from sessions.writing.batch import Job
from tests.cast import Person, fresh, new_browser
from tests.services import wait_for


def job(person, action):
    return Job(person.id, person.campaign.pk, action, Future())


def roll(person, key, text="/r 2d6"):
    return job(person, Say(key=key, text=text))


class RenameThenFail(InnerAction):
    by_accident: bool

    def run(self, table):
        table.campaign.name = "Half done"
        table.campaign.save()
        raise ZeroDivisionError if self.by_accident else Refusal("No.")


class ReadName(InnerAction):
    def run(self, table):
        return note(table.campaign.name)


class Call(InnerAction):
    """Notes what a function gives in the writer's thread."""

    function: Callable

    def run(self, table):
        return note(str(self.function()))


def in_the_writer(person, function):
    return writer.submit(person.id, person.campaign.pk, Call(function=function))


def ask(query):
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchone()[0]


def fail(*arguments):
    raise RuntimeError("on purpose")


def test_a_resent_key_gives_the_same_event(pat):
    first = pat.say("/r 10d1000", key="k")
    assert pat.say("/r 10d1000", key="k") == first
    assert Event.objects.filter(kind="roll").count() == 1


def test_a_key_twice_in_one_batch_rolls_once(pat):
    first, second = writer.write([roll(pat, "k"), roll(pat, "k")])
    assert first is second


def test_keys_belong_to_their_player(gail, pat):
    assert gail.say("hi", key="k")["seq"] != pat.say("hi", key="k")["seq"]


def test_a_key_from_another_campaign_is_refused(gail):
    gail.say("hi", key="k")
    gail.campaign = Campaign.objects.start(gail.player, "Another", "badassery")
    with pytest.raises(Refusal, match="another campaign"):
        gail.say("hi", key="k")


def test_a_refusal_in_a_batch_leaves_no_gap(gail, stranger):
    jobs = [roll(gail, "a"), roll(gail, "b", "/r 1d0"), roll(stranger, "c"), roll(gail, "d")]
    first, bad, outsider, last = writer.write(jobs)
    assert (first.seq, last.seq) == (1, 2)
    assert isinstance(bad, Refusal)
    assert isinstance(outsider, NotFound)


@pytest.mark.parametrize(("by_accident", "error"), [(False, Refusal), (True, Unavailable)])
@pytest.mark.causes_errors("Could not perform")
def test_a_failure_spoils_no_other_action(gail, by_accident, error):
    failing = job(gail, RenameThenFail(by_accident=by_accident))
    first, failed, last = writer.write([roll(gail, "a"), failing, job(gail, ReadName())])
    assert type(failed) is error
    assert (first.seq, last.seq) == (1, 2)
    assert last.data["text"] == fresh(gail.campaign).name == "The Jail on the Boat"


def test_a_batch_of_rolls_takes_no_more_queries_than_one_roll(gail):
    others = [Person(f"GM {n}") for n in range(20)]
    for person in others:
        person.campaign = Campaign.objects.start(person.player, "Table", "badassery")
    with CaptureQueriesContext(connection) as one:
        writer.write([roll(gail, "k")])
    with CaptureQueriesContext(connection) as many:
        events = writer.write([roll(person, "k") for person in others])
    assert [event.seq for event in events] == [1] * 20
    assert len(many) == len(one)


def test_changes_are_recorded_with_their_event(pat):
    gorp = pat.make(hits=9, hits_max=9)
    event = pat.do("adjust", character=gorp.pk, field="hits", by=-2)
    changes = Change.objects.filter(seq=event["seq"]).values_list(
        "thing", "field", "before", "after"
    )
    assert list(changes) == [(gorp.ref, "hits", 9, 7)]


def test_the_pace_limit_is_per_player(gail, pat, settings, monkeypatch):
    monkeypatch.setattr("sessions.plumbing.rate_limit.paid_up", {})
    settings.ACTIONS_PER_MINUTE = 3
    for _ in range(3):
        pat.say("hi")
    with pytest.raises(TooFast, match="3 actions a minute"):
        pat.say("hi")
    assert gail.say("hi")["seq"] == 5


def test_the_writers_own_connection_syncs_each_commit_to_disk(gail):
    promises = {
        "sqlite": {"PRAGMA synchronous": "2", "PRAGMA fullfsync": "1"},  # 2 is FULL
        "postgresql": {"SHOW synchronous_commit": "on"},
    }
    for query, answer in promises[connection.vendor].items():
        assert in_the_writer(gail, partial(ask, query)).result().data["text"] == answer


@pytest.mark.causes_errors("Could not announce")
def test_an_action_that_is_stored_is_answered_even_if_it_cannot_be_announced(gail, monkeypatch):
    monkeypatch.setattr(writer, "listeners", [fail])
    assert [gail.say("hi")["seq"] for _ in range(2)] == [1, 2]


@pytest.mark.causes_errors("The writer slipped")
def test_the_writer_outlives_an_error_in_its_own_recovery(gail, monkeypatch):
    monkeypatch.setattr(writer.database, "reconnect", fail)
    with pytest.raises(NotStored):
        in_the_writer(gail, fail).result(10)
    assert gail.say("hi")["seq"] == 1


@pytest.mark.causes_errors("Could not perform")
def test_an_action_cannot_end_the_writers_thread(gail):
    with pytest.raises(Unavailable, match="Nothing was changed"):
        in_the_writer(gail, sys.exit).result(10)
    assert gail.say("hi")["seq"] == 1


@pytest.mark.causes_errors("Service Unavailable")
def test_the_health_check_fails_for_as_long_as_the_writer_is_stuck(gail, monkeypatch):
    monkeypatch.setattr(writer, "STUCK_AFTER", 0.1)
    monitor, freed = new_browser(), threading.Event()
    in_the_writer(gail, partial(freed.wait, 30))
    wait_for(lambda: monitor.get("/healthz").status_code == 503, seconds=20)
    freed.set()
    wait_for(lambda: monitor.get("/healthz").status_code == 200)
