"""Notes, handouts and the journal. Only showing one leaves a line in the log."""

from typing import Literal

from rules.errors import Refusal
from sessions.errors import Conflict, NotAllowed
from sessions.features.desk import notes
from sessions.features.desk.facts import Shown
from sessions.features.desk.models import Note
from sessions.state.table import Table
from sessions.writing.action import Action, Entry, Id, InnerAction, Many, private_note


class SaveNote(Action):
    """Write a note or, with `note`, rewrite one of yours. A `journal` entry is for everyone.

    With `version`, it is refused if the note has been saved since. `as_new` then keeps both.
    The GM's handout for chosen `players` waits until it is shown, unless it says `deliver`.
    """

    action: Literal["save_note"] = "save_note"
    note: Id | None = None
    version: int | None = None
    as_new: bool = False
    title: str
    text: str = ""
    journal: bool = False
    sharing: Literal["private", "chosen", "all"] = "private"
    players: Many[Id] = []
    deliver: bool | None = None

    def run(self, table: Table) -> Entry:
        note = self.existing(table, self.note) if self.note and not self.as_new else self.new(table)
        notes.write(note, self.title, self.text)
        note.is_held = self.sharing == "chosen" and not self.delivers(table, note)
        note.is_public = note.is_journal or self.sharing == "all"
        note.version += 1
        note.save()
        note.readers.set(self.readers(table))
        return private_note(table, "The note is saved.", note=note.pk)

    def existing(self, table: Table, note_id: int) -> Note:
        note = notes.own(table, note_id)
        if self.version not in (None, note.version):
            raise Conflict("This was changed elsewhere while you were writing.", note.text)
        return note

    def new(self, table: Table) -> Note:
        if table.campaign.notes.filter(author=table.me.id).count() >= notes.MAX_NOTES:
            raise Refusal(f"A player can have {notes.MAX_NOTES:,} notes in a campaign.")
        return Note(campaign=table.campaign, author_id=table.me.id, is_journal=self.journal)

    def delivers(self, table: Table, note: Note) -> bool:
        if self.deliver is not None:
            return self.deliver
        if not table.is_referee and not note.is_held:  # they could never show it
            return True
        return bool(note.pk and note.is_shared)

    def readers(self, table: Table) -> list[int]:
        if self.sharing != "chosen":
            return []
        if not self.players:
            raise Refusal("Pick who may read it.")
        return [table.seated(player).id for player in self.players]


class ShowNote(Action):
    """Put a note on the screen of all who may read it. A private one becomes everyone's.

    With `version`, it is refused if the note has been saved since.
    """

    action: Literal["show_note"] = "show_note"
    note: Id
    version: int | None = None

    def run(self, table: Table) -> Entry:
        if not notes.may_show(table, note := notes.find(table, self.note)):
            raise NotAllowed(
                f"Only the {table.gm_title} can show a note, and only a public one or their own."
            )
        if self.version not in (None, note.version):
            raise Refusal("That note has changed. Open it again to see what would be shown.")
        readers = list(note.readers.order_by("pk"))
        fact = Shown(note=note.pk, title=note.title)
        if note.is_held:
            note.is_held, note.version = False, note.version + 1
            note.save()
        if readers and not note.is_public:
            names = Shown(to=", ".join(reader.name for reader in readers))
            audience = [table.me.id, *(reader.pk for reader in readers)]
            # Only its author knows whom else a handout is for.
            return Entry(fact.but(to="you"), audience, secret=names, keepers=[table.me.id])
        if not note.is_public:
            note.is_public, note.version = True, note.version + 1
            note.save()
        return Entry(fact)


class DeleteNote(Action):
    """Delete a note of yours for good or, if you run the game, anyone's public one."""

    action: Literal["delete_note"] = "delete_note"
    note: Id

    def run(self, table: Table) -> Entry:
        if not notes.may_delete(table, note := notes.find(table, self.note)):
            raise NotAllowed(f"Only whoever wrote that, or the {table.gm_title}, can delete it.")
        notes.delete(note)
        return private_note(table, "The note is deleted.")


class AddIllustration(InnerAction):
    picture: str

    def run(self, table: Table) -> Entry:
        added, _ = table.campaign.illustrations.get_or_create(
            owner_id=table.me.id, name=self.picture[:12], defaults={"picture_id": self.picture}
        )
        return private_note(table, "The picture is stored.", name=added.name)
