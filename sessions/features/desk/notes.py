"""Finding notes. Whoever may read a note may see the pictures in it, and nobody else may."""

import re

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.safestring import SafeString

from accounts.models import Player
from rules.fields import Notes, Text
from sessions.errors import NotAllowed, NotFound
from sessions.features.desk.buttons import Buttons
from sessions.features.desk.models import Illustration, Note
from sessions.models import Campaign
from sessions.models.campaigns import shelf_id
from sessions.plumbing import markdown
from sessions.plumbing.text import folded, holding, search_words
from sessions.state.roster import Right
from sessions.state.table import Table
from sheets.models import Picture

TITLE = Text("title", "The title", required=True, longest=120)
TEXT = Notes("text", "A note", longest=50_000)
MAX_NOTES = 2000  # for each player in a campaign
MENTION = re.compile(r"picture:([0-9a-f]{12})")


def readable(table: Table) -> QuerySet[Note]:
    return table.campaign.notes.readable_by(table.me.id)


def find(table: Table, note_id: int) -> Note:
    if note := readable(table).filter(pk=note_id).first():
        return note
    raise NotFound("That note has been deleted, or is not for you.")


def own(table: Table, note_id: int) -> Note:
    if (note := find(table, note_id)).author_id != table.me.id:
        raise NotAllowed("Only whoever wrote that can change it.")
    return note


def search(table: Table, text: str) -> QuerySet[Note]:
    found = readable(table)
    for word in search_words(text):
        found = found.filter(holding(word))
    return found


def write(note: Note, title: str, text: str) -> None:
    note.title, note.text = TITLE.clean(title), TEXT.clean(text)
    note.words = folded(f"{note.title} {MENTION.sub('', note.text)}")


def keep(table: Table, author_id: int, title: str, text: str) -> None:
    """As a private note, unless they have the same one already."""
    write(note := Note(campaign=table.campaign, author_id=author_id), title, text)
    if not table.campaign.notes.filter(author=author_id, words=note.words).exists():
        note.save()


def illustrations(note: Note) -> QuerySet[Illustration]:
    theirs = Illustration.objects.filter(campaign=note.campaign_id, owner=note.author_id)
    return theirs.filter(name__in=set(MENTION.findall(note.text)))


def picture(note: Note, name: str) -> Picture:
    if found := illustrations(note).filter(name=name).first():
        return found.picture
    raise NotFound("This note has no such picture.")


def as_html(note: Note, route: str, *args: int, buttons: Buttons | None = None) -> SafeString:
    """`route` serves its pictures, given `args` and a picture's name."""
    names = illustrations(note).values_list("name", flat=True)
    pictures = {f"picture:{name}": reverse(route, args=[*args, name]) for name in names}
    return markdown.render(note.text, pictures, buttons)


def pictures_in(some: QuerySet[Note]) -> set[str]:
    texts = some.filter(text__contains="picture:").values_list("text", flat=True)
    return {name for text in texts.iterator() for name in MENTION.findall(text)}


def drop_unused(campaign_id: int, author_id: int, names: set[str]) -> None:
    """Those of these pictures that none of the author's notes there still shows."""
    if names:
        used = pictures_in(Note.objects.filter(campaign=campaign_id, author=author_id))
        theirs = Illustration.objects.filter(campaign=campaign_id, owner=author_id)
        theirs.filter(name__in=names - used).delete()


def delete(note: Note) -> None:
    note.delete()
    drop_unused(note.campaign_id, note.author_id, set(MENTION.findall(note.text)))


def copy_pictures(pictures: QuerySet[Illustration], campaign: Campaign, owner_id: int) -> None:
    has = campaign.illustrations.filter(owner=owner_id).values("name")
    Illustration.objects.bulk_create(
        Illustration(campaign=campaign, owner_id=owner_id, name=name, picture_id=picture)
        for name, picture in pictures.exclude(name__in=has).values_list("name", "picture")
    )


def pass_on(some: QuerySet[Note], campaign: Campaign, old: int, new: int) -> None:
    """Give one author's notes among these to another, with the pictures that they show."""
    names = pictures_in(theirs := some.filter(author=old))
    copy_pictures(campaign.illustrations.filter(owner=old, name__in=names), campaign, new)
    theirs.update(author=new)
    drop_unused(campaign.pk, old, names)


def shelve(campaign: Campaign) -> None:
    """Before a campaign is deleted, put each note on its author's shelf, for them alone."""
    Note.readers.through.objects.filter(note__campaign=campaign).delete()
    kept = campaign.notes.filter(author__is_active=True)
    shelves = Campaign.objects.shelves_of(set(kept.values_list("author", flat=True)))
    for author in shelves.keys() & campaign.illustrations.values_list("owner", flat=True):
        names = pictures_in(kept.filter(author=author))
        pictures = campaign.illustrations.filter(owner=author, name__in=names)
        copy_pictures(pictures, Campaign(pk=shelves[author]), author)
    kept.update(campaign=shelf_id("author"), origin=campaign.name, is_public=False)


def may_show(table: Table, note: Note) -> bool:
    return table.is_referee and (note.is_public or note.author_id == table.me.id)


def may_delete(table: Table, note: Note) -> bool:
    organises = table.has(Right.ORGANISER)
    return note.author_id == table.me.id or (note.is_public and organises)


def kept(player: Player, note_id: int) -> Note:
    if note := Note.objects.kept_for(player).filter(pk=note_id).first():
        return note
    raise NotFound("That note has been deleted, or is not one that is kept for you.")
