"""What has happened in a campaign, and how much of it each player may see."""

from sessions.log.viewing import (
    NOBODY,
    PAGE,
    View,
    after,
    amend,
    before,
    entry_at,
    fact,
    is_for,
    keeps_secret,
    parts,
    status_of,
    view,
    visible,
    words,
    write,
)

__all__ = [
    "NOBODY",
    "PAGE",
    "View",
    "after",
    "amend",
    "before",
    "entry_at",
    "fact",
    "is_for",
    "keeps_secret",
    "parts",
    "status_of",
    "view",
    "visible",
    "words",
    "write",
]
