"""Campaign files in and out, as the server's process sees it: it only waits for a worker."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from sessions.features.campaigns import starting
from sessions.features.pictures import uploads
from sessions.features.transfer import allowance
from sessions.models import Campaign, Event
from sessions.plumbing import db_worker
from sheets.models import Character

LONGEST_IMPORT = 6 * 3600  # seconds
ABANDONED_AFTER = timedelta(seconds=2 * LONGEST_IMPORT)
DELETED_AT_ONCE = 2000


def in_worker(player: Player, function: str, *args: Any, seconds: int = db_worker.SECONDS) -> None:
    job = db_worker.job(f"sessions.features.transfer.{function}", *args)
    uploads.decode(player, *job, seconds=seconds)


@contextmanager
def scratch_file() -> Iterator[Path]:
    with TemporaryDirectory(prefix="napkin-") as folder:
        yield Path(folder, "file")


def export(player: Player, campaign_id: int) -> bytes:
    with scratch_file() as path:
        in_worker(player, "file.exporting.export", player.pk, campaign_id, path)
        return path.read_bytes()


def take_in(player: Player, source: Path | int) -> Campaign:
    """From a file, or a delivery's id.

    Nobody sees the campaign until all of it is stored. If that fails, none of it stays.
    """
    starting.check_may_start(player)
    is_trusted = allowance.is_trusted(player)
    seconds = LONGEST_IMPORT if is_trusted else db_worker.SECONDS
    campaign = Campaign.objects.create(owner=player, arriving_since=timezone.now())
    try:
        in_worker(player, "file.importing.fill", campaign.pk, source, is_trusted, seconds=seconds)
    except BaseException:
        for unfinished in Campaign.objects.filter(pk=campaign.pk, arriving_since__isnull=False):
            discard(unfinished)
        raise
    return Campaign.objects.get(pk=campaign.pk)


def discard_abandoned() -> None:
    """By a server that stopped half way."""
    for abandoned in Campaign.objects.filter(arriving_since__lt=timezone.now() - ABANDONED_AFTER):
        discard(abandoned)


def discard(campaign: Campaign) -> None:
    while some := list(campaign.events.values_list("pk", flat=True)[:DELETED_AT_ONCE]):
        Event.objects.filter(pk__in=some).delete()
    with transaction.atomic():
        Character.objects.filter(placement__campaign=campaign).delete()
        Player.objects.filter(seats__campaign=campaign).delete()
        campaign.delete()
