from collections.abc import Collection

from sessions.state.table import Table
from sessions.writing.action import Action, Entry, Id


class BoardAction(Action):
    board: Id


def receipt(table: Table, touches: Collection[str] = ()) -> Entry:
    """It says nothing. An open board sees the log's number rise, and asks what has changed."""
    return Entry("board", {}, audience=[table.me.id], quiet=True, touches=touches)
