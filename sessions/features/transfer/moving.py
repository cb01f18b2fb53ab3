"""Campaign files in and out, as the server's process sees it: it only waits for a worker."""

from datetime import timedelta
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any

from django.utils import timezone

from accounts.models import Player
from sessions.features.campaigns import clearing, starting
from sessions.features.pictures import uploads
from sessions.features.transfer import allowance
from sessions.models import Campaign, Change
from sessions.plumbing import db_worker
from sessions.plumbing.database import in_turns
from sheets.models import Character

LONGEST_IMPORT = 6 * 3600  # seconds
ABANDONED_AFTER = timedelta(seconds=2 * LONGEST_IMPORT)


def in_worker(player: Player, function: str, *args: Any, seconds: int = db_worker.SECONDS) -> None:
    job = db_worker.job(f"sessions.features.transfer.{function}", *args)
    uploads.decode(player, *job, seconds=seconds)


def written(player: Player, function: str, *args: Any) -> IO[bytes]:
    """A file from a worker, which is given the player's id, these arguments and a path.

    It comes back open and nameless, so it leaves the disk when it is closed, however that happens.
    """
    with TemporaryDirectory(prefix="napkin-") as folder:
        in_worker(player, function, player.pk, *args, path := Path(folder, "file"))
        with path.open("rb") as named:
            copyfileobj(named, file := TemporaryFile())  # noqa: SIM115  # the caller closes it
    return file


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
    in_turns(campaign.events.all())
    for character in Character.objects.filter(placement__campaign=campaign).only("pk"):
        in_turns(Change.objects.filter(thing=character.ref))
        character.delete()
    in_turns(Player.objects.filter(seats__campaign=campaign), at_once=1)
    clearing.clear(campaign)
