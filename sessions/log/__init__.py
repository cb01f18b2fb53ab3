"""What has happened in a campaign: who may see it, finding it, and taking it back."""

from sessions.log.viewing import (
    PAGE,
    Blanked,
    View,
    after,
    amend,
    before,
    entry_at,
    is_for,
    keeps_secret,
    view,
    visible,
    words,
)

__all__ = [
    "PAGE",
    "Blanked",
    "View",
    "after",
    "amend",
    "before",
    "entry_at",
    "is_for",
    "keeps_secret",
    "view",
    "visible",
    "words",
]
