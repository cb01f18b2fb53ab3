"""How much an import may bring."""

from django.conf import settings
from django.db import connection

from accounts.models import Player
from rules.errors import Refusal
from sessions.plumbing import disk

BESIDES_PICTURES = 100  # MB, packed
AT_ONCE = 4  # strangers' files of the largest size
ASK_THE_HOST = "This server's host can import it, and pass it to you."


def is_trusted(player: Player) -> bool:
    """The host, or someone whom the host chose. Only the disk limits what they bring."""
    return player.is_host or not settings.OPEN_SIGNUP


def strangers_bytes() -> int:
    return (settings.PICTURE_MB + BESIDES_PICTURES) * disk.MB


def check_disk(size: int) -> None:
    """PostgreSQL's is out of sight."""
    if connection.vendor == "sqlite" and not disk.has_room(size):
        raise Refusal("The server's disk is too full for this file.")
