"""How many things of a kind a table can have at once, whether one is made or brought back."""

from functools import singledispatch

from sessions.state.table import Table
from sheets.models import Tracked


@singledispatch
def check_room_for(thing: Tracked, table: Table) -> None:
    """Refuse if it is one too many. Each feature registers the kinds that it has a limit for."""
