from collections import deque
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections
from django.http import HttpResponse

from accounts.models import Player
from config import sqlite_pool
from tests import services

pytestmark = pytest.mark.skipif(bool(services.DATABASE_URL), reason="PostgreSQL has its own pool")


@pytest.fixture
def visit(transactional_db, monkeypatch):
    """A request on a new thread, which gives the connection that it had and the players it saw."""
    monkeypatch.setattr(sqlite_pool, "idle", deque())

    def view(status):
        response = HttpResponse(status=status)
        response.saw = connections["default"], Player.objects.count()
        lent.add(response.saw[0])
        half_read.append(rows := Player.objects.iterator(1))
        next(rows, None)
        return response

    def visit(status=200):
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(sqlite_pool.lend_connection(view), status).result().saw

    lent, half_read = set(), []
    yield visit
    half_read.clear()
    for connection in lent:
        connection.close()


def test_the_next_request_gets_the_same_connection_and_sees_what_is_new(visit):
    first, _ = visit()
    Player.objects.create(name="Pat")
    assert visit() == (first, 1)


def test_a_failed_request_passes_nothing_on(visit):
    assert visit(500)[0] is not visit()[0]


def test_a_read_that_was_left_half_done_does_not_hold_the_next_request_in_the_past(visit):
    Player.objects.bulk_create(Player(name=f"Player {n}") for n in range(5))
    first, _ = visit()
    Player.objects.create(name="Pat")
    assert visit() == (first, 6)
