"""Taking in pictures and files, within each player's limits."""

import json
import re
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import Any, TypeVar

from django.apps import apps
from django.conf import settings
from django.db import transaction
from django.db.models import CharField, JSONField, QuerySet, Sum, TextField
from django.db.models.functions import Cast
from django.dispatch import Signal
from django.utils import timezone

from accounts.models import Player
from rules.errors import Refusal
from rules.fields import Values
from sessions.errors import TooFast
from sessions.features.pictures.models import Upload
from sessions.plumbing import database, process_pool, rate_limit
from sheets.models import Picture
from sheets.pictures.process import MAX_SIDE, NO_EDITS, Edits, prepare

T = TypeVar("T")

SECONDS = 60
AMONG_WORDS = 1600  # pixels a side, for a picture in a note or a post
MAX_AT_ONCE = 4  # for each player
UNUSED_FOR = timedelta(days=1)  # so that a picture on its way into an action is never tidied
DIGEST = re.compile(r"(?=([0-9a-f]{64}))")

tidying = Signal()  # sent with the `old` pictures, for features to drop spare mentions of them

counting = threading.Lock()
under_way: Counter[int] = Counter()


def decode(player: Player, job: Callable[..., T], *args: Any, seconds: int = SECONDS) -> T:
    """Run a slow job on something that this player has sent."""
    rate_limit.check(player.pk)
    with counting:
        if under_way[player.pk] >= MAX_AT_ONCE:
            raise TooFast(f"You can upload {MAX_AT_ONCE} things at once. Try again in a moment.")
        under_way[player.pk] += 1
    try:
        database.release()
        return process_pool.run(seconds, job, *args)
    finally:
        with counting:
            under_way[player.pk] -= 1


def reencode(
    player: Player, upload: bytes, edits: Edits = NO_EDITS, longest: int = MAX_SIDE
) -> bytes:
    return decode(player, prepare, upload, edits, longest)


def store(
    player: Player,
    upload: bytes,
    edits: Edits = NO_EDITS,
    drawing: Values | None = None,
    longest: int = MAX_SIDE,
) -> Picture:
    return keep(player, reencode(player, upload, edits, longest), drawing)


def keep(
    player: Player, webp: bytes, drawing: Values | None = None, is_free: bool = False
) -> Picture:
    """A free one takes none of their storage: a campaign's file holds a whole table's pictures."""
    size = 0 if is_free else len(webp) + len(json.dumps(drawing))
    if size:
        tidy_if_short(player, size)
    with transaction.atomic():
        picture = Picture.objects.store(webp, drawing)
        latest = {"at": timezone.now()}
        _, is_new = Upload.objects.update_or_create(
            latest, {**latest, "size": size}, player=player, picture=picture
        )
        if size and is_new and not has_room(player, 0):
            raise no_room()
    return picture


def make_room(player: Player, size: int) -> None:
    """Before keeping many pictures that are no use without each other."""
    tidy_if_short(player, size)
    if not has_room(player, size):
        raise no_room()


def tidy_if_short(player: Player, size: int) -> None:
    if not has_room(player, size) and rate_limit.allows(("tidy", player.pk), 1, seconds=600):
        tidy()


def no_room() -> Refusal:
    return Refusal(
        f"Your pictures fill the {settings.PICTURE_MB} MB that a player has. Delete old "
        "characters or boards for good, or ask this server's host for more."
    )


def has_room(player: Player, size: int) -> bool:
    used = Upload.objects.filter(player=player).aggregate(all=Sum("size"))["all"] or 0
    return used + size <= settings.PICTURE_MB * 1024 * 1024


def tidy(among: set[str] | None = None) -> int:
    """Delete the pictures that nothing mentions any more. Returns how many."""
    unused = set(old_pictures().values_list("pk", flat=True))
    if among is None:
        tidying.send(None, old=old_pictures())
    else:
        unused &= among
    for text in all_text() if unused else ():
        unused.difference_update(DIGEST.findall(text or ""))
    with transaction.atomic():
        for digest in unused:
            old_pictures().filter(pk=digest).only("pk").delete()
    return len(unused)


def old_pictures() -> QuerySet[Picture]:
    """Among them are those that have outlived the account that uploaded them."""
    return Picture.objects.exclude(uploads__at__gt=timezone.now() - UNUSED_FOR)


def all_text() -> Iterator[str | None]:
    """Every column of every model that could hold a digest, so that no new use is overlooked."""
    for model in set(apps.get_models(include_auto_created=True)) - {Picture, Upload}:
        for field in model._meta.concrete_fields:
            if (
                isinstance(field, CharField | TextField | JSONField)
                or field.related_model is Picture
            ):
                column = Cast(field.attname, TextField())
                yield from model._base_manager.values_list(column, flat=True).iterator()
