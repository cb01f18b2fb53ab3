"""Each request has a new thread, and opening SQLite would cost it as much as a small page does."""

from collections import deque
from contextlib import suppress

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.http import HttpRequest, HttpResponse

from accounts.middleware import View
from sessions.plumbing.database import ending_reads

MAX_IDLE = 8

idle: deque[BaseDatabaseWrapper] = deque()


def lend_connection(get_response: View) -> View:
    if settings.DATABASE_URL:
        raise MiddlewareNotUsed  # Django has a pool for PostgreSQL

    def middleware(request: HttpRequest) -> HttpResponse:
        if connections.all(initialized_only=True):
            return get_response(request)  # this thread has its own
        lent = connections[DEFAULT_DB_ALIAS] = take()
        with ending_reads():
            response = get_response(request)
        # After a failure, Django closes the connection.
        if response.status_code < 400 and not lent.errors_occurred and len(idle) < MAX_IDLE:
            del connections[DEFAULT_DB_ALIAS]
            idle.append(lent)
        return response

    return middleware


def take() -> BaseDatabaseWrapper:
    with suppress(IndexError):
        return idle.pop()
    new = connections.create_connection(DEFAULT_DB_ALIAS)
    new.inc_thread_sharing()
    return new
