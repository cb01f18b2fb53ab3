"""What there is to tell someone who is away from the table."""

import html

from django.utils.html import strip_tags

from sessions import log
from sessions.features.history.transcribing import told
from sessions.features.unread.news import my_turn
from sessions.plumbing import markdown
from sessions.state.table import Table


def turn_of(table: Table) -> str:
    """A mark for this player's turn, if it is theirs: just when their page says so."""
    return "" if table.campaign.is_archived or table.is_spectator else my_turn(table)


def stands(entry: log.View) -> bool:
    return not (entry.get("deleted") or entry.get("undone"))


def speaker(entry: log.View) -> str:
    name = entry.get("by", {}).get("name", "")
    return f"{entry['voice']} ({name})" if entry.get("voice") else str(name)


def as_text(entry: log.View) -> str:
    """On one line, and without its formatting."""
    return " ".join(html.unescape(strip_tags(markdown.render(told(entry)))).split())
