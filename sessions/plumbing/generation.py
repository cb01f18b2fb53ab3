"""After a backup is restored, ids and the log's numbers are given out a second time.

So a page names the generation of the database that it was drawn from. One from another generation
is told to reload, and nothing that it has waiting to send is played. The same goes for a page
that was drawn for someone who has since given up that browser to another.
"""

from functools import cache

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.http import QueryDict

from sessions.plumbing.query import number


@cache  # a server is stopped for a restore
def current() -> str:
    """When the tables were made. A restore makes them anew."""
    first = MigrationRecorder(connection).migration_qs.earliest("pk")
    return f"{first.applied:%Y%m%d%H%M%S%f}"


def is_over(query: QueryDict, player_id: int) -> bool:
    is_anothers = number(query, "player") not in (None, player_id)
    return is_anothers or query.get("generation", current()) != current()
