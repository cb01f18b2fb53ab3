from collections.abc import Iterator

from rules.fields import Values
from sessions.features.cards import cards
from sessions.features.cards.cards import Face
from sessions.features.cards.models import Card
from sessions.files.records import Record
from sessions.files.sides import Export, Import
from sheets import nesting


class CardLine(Record):
    line = "card"
    most = cards.MAX_CARDS
    carries = ("Card",)

    status: Card.Status
    is_secret: bool
    face: Face

    @classmethod
    def export(cls, out: Export) -> Iterator[Values]:
        for card in (*cards.put_away(out.table)[::-1], *cards.on_table(out.table)):
            face = nesting.without(card.values, ["preparer"])
            yield {"status": card.status, "is_secret": "preparer" in card.values, "face": face}

    def store(self, into: Import) -> None:
        card = Card(campaign=into.campaign, status=self.status, values=dict(self.face))
        card.put("preparer", into.importer.pk if self.is_secret else None)
        card.save()
