from collections.abc import Iterator
from typing import Annotated, Literal

from django.db import transaction
from pydantic import Field

from rules.fields import Values
from sessions.features.desk import notes
from sessions.features.desk.actions.boundaries import MAX_BOUNDARIES, TOPIC
from sessions.features.desk.models import Note
from sessions.files import shapes
from sessions.files.records import Flat, Number, Players, Record
from sessions.files.sides import Export, Import
from sessions.plumbing.moments import Moment
from sessions.state import prep

SWITCHES = ("is_journal", "is_public", "is_held")


class NpcLine(Record):
    line = "npc"
    most = 2000
    needs = ("character",)
    carries = ("Npc",)

    id: Number
    values: Flat

    @classmethod
    def export(cls, out: Export) -> Iterator[Values]:
        for npc in prep.npcs(out.table):
            number = out.numbers.add("npc", npc.pk)
            yield {"id": number, "values": out.numbers.values(npc.values, out.picture)}

    def store(self, into: Import) -> None:
        shapes.check_npc(into.game, values := into.numbers.values(self.values, into.digest))
        npc = into.campaign.npcs.create(author=into.importer, values=values)
        into.numbers.add("npc", self.id, npc.pk)


class BoundaryLine(Record):
    line = "boundary"
    most = MAX_BOUNDARIES
    carries = ("Boundary",)

    kind: Literal["line", "veil"]
    text: str

    @classmethod
    def export(cls, out: Export) -> Iterator[Values]:
        for text, kind in sorted(out.campaign.boundaries.values_list("text", "kind")):
            yield {"kind": kind, "text": text}

    def store(self, into: Import) -> None:
        into.campaign.boundaries.get_or_create(kind=self.kind, text=TOPIC.clean(self.text))


class NoteLine(Record):
    line = "note"
    most = 100 * notes.MAX_NOTES  # at a full table
    carries = ("Note", "Illustration")

    id: Number
    author: Number
    is_journal: bool
    is_public: bool
    readers: Players
    is_held: bool = False
    title: str
    text: str
    written: Moment
    pictures: dict[Annotated[str, Field(pattern=r"^[0-9a-f]{12}$")], Number]

    @classmethod
    def export(cls, out: Export) -> Iterator[Values]:
        me, readable = out.table.me.id, notes.readable(out.table)
        for note in readable.order_by("pk").prefetch_related("readers").iterator(100):
            readers = [each.pk for each in note.readers.all() if me in (note.author_id, each.pk)]
            pictures = notes.illustrations(note).order_by("name")
            yield {
                **{key: getattr(note, key) for key in (*SWITCHES, "title", "text")},
                "id": out.numbers.add("note", note.pk),
                "author": out.numbers.need("player", note.author_id),
                "readers": sorted(out.numbers.players(readers) or []),
                "written": note.written.isoformat(),
                "pictures": {each.name: out.picture(each.picture_id) for each in pictures},
            }

    @transaction.atomic
    def store(self, into: Import) -> None:
        author = into.numbers.need("player", self.author)
        same = self.model_dump(include={*SWITCHES, "written"})
        note = Note(campaign=into.campaign, author_id=author, **same)
        notes.write(note, self.title, self.text)
        note.save()
        note.readers.set(into.numbers.need("player", each) for each in self.readers)
        into.numbers.add("note", self.id, note.pk)
        for name, number in self.pictures.items():
            into.campaign.illustrations.get_or_create(
                owner_id=author, name=name, defaults={"picture_id": into.digest(number)}
            )
