"""Values as a book writes them: “HP 6, 8 STR, Spear (d8)”."""

from rules import items
from rules.fields import USES, Items, Values
from rules.games.homemade.layout import Slot
from rules.names import listed


def entries(stats: str) -> list[str]:
    """They have commas between them or, failing that, semicolons."""
    found = listed(stats)
    return found if len(found) > 1 else listed(stats.replace(";", ","))


def item(text: str, listing: Slot) -> Values:
    assert isinstance(listing.field, Items)
    field = listing.field
    return field.filled(items.read(text, [*field.columns, *([USES] if field.is_carried else [])]))
