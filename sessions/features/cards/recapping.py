"""A session's cards as they stand at its end, so that no word is told that was taken back."""

from collections.abc import Iterator

from django.db.models import QuerySet

from sessions.features.cards.cards import face
from sessions.features.cards.models import Card
from sessions.models import Change
from sessions.state.refs import id_of
from sessions.state.table import Table


def moments(table: Table, changes: QuerySet[Change]) -> Iterator[tuple[int, str]]:
    shown, ticked = dict[int, int](), dict[int, int]()  # when, by card
    for change in changes.filter(thing__startswith=f"{Card.kind}:"):
        if change.makes or change.field == "preparer":
            shown[id_of(change.thing)] = change.seq
        elif change.field == "filled" and (change.after or 0) > (change.before or 0):
            ticked[id_of(change.thing)] = change.seq
    for card in table.campaign.cards.filter(pk__in={*shown, *ticked}):
        if not (on := face(card)) or "preparer" in on:
            continue
        if card.pk in shown:
            yield shown[card.pk], f"{on['title'].rstrip('.')}. {on['text']}".strip()
        if card.pk in ticked and on["filled"] == on["size"]:
            yield max(ticked[card.pk], shown.get(card.pk, 0)), f"Filled: {on['title']}."
