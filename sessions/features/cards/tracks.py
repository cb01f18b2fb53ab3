from rules.sheet import Sheet
from rules.tracks import Track
from sessions.features.cards.cards import TICKS, all_out, face
from sessions.features.cards.models import Card
from sessions.state.viewer import Viewer


def tracks(table: Viewer) -> list[Track]:
    """Not a secret card's, which the log would give away."""
    found = (card for card in all_out(table) if card.values.get("track"))
    return [track(card) for card in found if "preparer" not in card.values]


def track(card: Card) -> Track:
    on, sheet = face(card), Sheet(card.values, {}, card.ref)
    per_box = TICKS if on["track"] == "progress" else 1
    return Track(on["title"], sheet, "filled", on["size"], on["step"], per_box)
