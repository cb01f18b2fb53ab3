"""The daily backups' files, and which of them stay."""

import errno
import json
from datetime import date
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings

from accounts.models import Player
from config.backups import archive
from config.installation.models import Installation
from sessions.plumbing import disk

ANY_DAY = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"
PLAYERS = f"{Player._meta.db_table}.jsonl"
# These change when Napkin is merely opened.
NO_NEWS = (archive.MANIFEST, PLAYERS, "django_session", "accounts_signinlink", "axes_")


def add(day: date, kept: int) -> Path:
    """One a day at most, so trying one backup after another pushes none of them out."""
    file = archive.folder() / name(day)
    if file.exists():
        return file
    for draft in file.parent.glob(f".{name(ANY_DAY)}.*"):  # of a process that was killed
        draft.unlink()
    earlier = prune(sorted(file.parent.glob(name(ANY_DAY))), kept)
    check_room(earlier[-1] if earlier else settings.SQLITE_FILE)
    archive.write(file)
    if earlier and news(earlier[-1]) == news(file):
        earlier.pop().unlink()  # or a quiet week would leave seven of the same
    prune(earlier, kept - 1)
    return file


def name(day: date | str) -> str:
    """With its database's tag, so that a new database never deletes the backups of a lost one."""
    return f"daily-{day}-{Installation.objects.get().tag}.zip"


def prune(files: list[Path], kept: int) -> list[Path]:
    while len(files) > kept:
        files.pop(0).unlink()
    return files


def check_room(alike: Path) -> None:
    size = alike.stat().st_size if alike.exists() else 0
    if not disk.has_room(size):
        needed = (size + disk.SPARE) // disk.MB
        raise OSError(errno.ENOSPC, f"The disk is nearly full, and it needs {needed:,} MB free")


def news(file: Path) -> object:
    """Equal for two backups if nothing happened between them."""
    try:
        with ZipFile(file) as backup, backup.open(PLAYERS) as players:
            tables = [each for each in backup.infolist() if not each.filename.startswith(NO_NEWS)]
            return (
                {each.filename: (each.file_size, each.CRC) for each in tables},
                [json.loads(row) | {"last_login": None} for row in players],
            )
    except archive.DAMAGE:
        return None
