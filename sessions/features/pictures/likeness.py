"""The picture that stands for a sheet: its own, or else a stand-in."""

from urllib.parse import urlencode
from zlib import crc32

from django.http import HttpResponse
from django.urls import reverse

from rules.fields import PICTURE
from sessions.plumbing import responses
from sessions.state.table import Table
from sessions.state.viewer import derived
from sessions.state.visibility import LOOK
from sheets.models import Character, Picture
from sheets.pictures.stand_ins import STAND_INS


def new_look(table: Table, is_person: bool = False) -> int:
    (seed,) = table.luck.roll(1, 999_999)
    return -seed if is_person else seed


@derived
def picture_url(table: Table, ref: str) -> str:
    character = table.world.character_of(ref)
    if character and character.ref == ref:
        return character.portrait_url
    sheet = table.world.sheet(ref)
    if digest := sheet[PICTURE]:
        address = reverse("part_picture", args=[table.campaign.pk, digest])
        return f"{address}?{urlencode({'of': sheet.ref})}"
    look = sheet[LOOK] or -seed_of(sheet.ref)
    game = character.game if character else table.game
    person, foe = STAND_INS[game.look.portrait]
    return reverse((person if look < 0 else foe).__name__, args=[abs(look)])


def seed_of(ref: str) -> int:
    """For the stand-in of a part that has no picture yet."""
    return crc32(ref.encode())


def item_picture(character: Character, path: str) -> HttpResponse:
    if stored := Picture.objects.filter(pk=character.sheet[f"{path}.{PICTURE}"]).first():
        return responses.webp(stored.webp)
    return stand_in(character, seed_of(f"{character.ref}/{path}"))


def stand_in(character: Character, seed: int) -> HttpResponse:
    return responses.svg(STAND_INS[character.game.look.portrait].person(seed))
