"""What is on a card, and finding those that a player may see."""

from typing import Annotated, Literal, NotRequired, cast

from pydantic import Field, with_config
from typing_extensions import TypedDict

from rules.fields import Notes, Text
from sessions.errors import NotFound
from sessions.features.cards.models import Card
from sessions.state.table import Table
from sessions.state.viewer import Viewer, derived
from sessions.writing.action import Entry

TITLE = Text("title", "The title", required=True, longest=80)
TEXT = Notes("text", "The text", longest=1000)
MAX_OUT, MAX_CARDS = 60, 5000
BOXES, TICKS = 10, 4  # a progress track's boxes, and the ticks that fill each

Track = Literal["", "clock", "boxes", "progress"]
Size = Annotated[int, Field(ge=1, le=BOXES * TICKS)]


@with_config(extra="forbid")
class Face(TypedDict):
    title: Annotated[str, Field(min_length=1, max_length=TITLE.longest)]
    text: Annotated[str, Field(max_length=TEXT.longest)]
    track: Track
    size: Size  # segments, boxes or ticks
    step: Size  # how many of those one mark fills
    filled: Annotated[int, Field(ge=0, le=BOXES * TICKS)]
    place: Annotated[int, Field(ge=0, le=10**18)]
    is_kept: bool  # when the scene ends
    preparer: NotRequired[int]


def face(card: Card) -> Face:
    return cast(Face, card.values)


def seen(table: Table, card: Card) -> Card | None:
    """Where the telling goes round, a secret one is for its maker alone."""
    if "title" not in card.values and table.audience.rotates and table.audience.may_prepare:
        card = table.own(card)
    preparer = card.values.get("preparer")
    is_known = "title" in card.values and (preparer is None or table.sees_prep(preparer))
    return card if is_known else None


def all_out(table: Viewer) -> list[Card]:
    table.store.load("cards", lambda: table.campaign.cards.filter(status=Card.Status.OUT))
    return [each for each in table.store.loaded(Card) if each.status == Card.Status.OUT]


@derived
def on_table(table: Table) -> list[Card]:
    found = filter(None, (seen(table, each) for each in all_out(table)))
    return sorted(found, key=lambda each: (face(each)["place"], each.pk))


def put_away(table: Table) -> list[Card]:
    """The newest first."""
    away = table.campaign.cards.filter(status=Card.Status.AWAY).order_by("-pk")
    return list(filter(None, (seen(table, table.store.track(each)) for each in away)))


def find(table: Table, card_id: int) -> Card:
    found = table.store.load(f"card:{card_id}", lambda: table.campaign.cards.filter(pk=card_id))
    if found and (card := seen(table, found[0])):
        return card
    raise NotFound("There is no such card.")


def may_hide(table: Table) -> bool:
    return table.audience.may_prepare and table.game.story.needs_gm


def told(table: Table, card: Card, entry: Entry) -> Entry:
    """Only to those who can see the card."""
    if "preparer" not in card.values:
        return entry
    gms = [] if table.audience.rotates else table.roster.gm_ids
    return entry.saying(hushed=True)._replace(audience=[table.me.id, *gms])


def end_scene(table: Table) -> None:
    """A secret card stays, since it has not had its scene yet."""
    for card in all_out(table):
        if card.values and not face(card)["is_kept"] and "preparer" not in card.values:
            card.status = Card.Status.AWAY


def progress(card: Card) -> str:
    on = face(card)
    if on["track"] == "progress":
        quarters = ["", "¼", "½", "¾"][on["filled"] % TICKS]
        return f"{on['filled'] // TICKS or ('' if quarters else 0)}{quarters} of {BOXES}"
    return f"{on['filled']} of {on['size']}" if on["track"] else ""
