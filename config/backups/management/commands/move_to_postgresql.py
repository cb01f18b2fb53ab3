from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from config import locks, secret
from config.backups import archive
from config.installation import choice, identity


class Command(BaseCommand):
    help = "Copy everything in the SQLite file to DATABASE_URL. The server must be stopped."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--replace", action="store_true", help="replace what PostgreSQL holds")

    def handle(self, replace: bool, **options: Any) -> str:
        if not settings.DATABASE_URL:
            raise CommandError(
                "Set DATABASE_URL first. With Docker, that is COMPOSE_FILE in deploy/.env."
            )
        if not choice.sqlite_has_players():
            raise CommandError(f"There are no players in {settings.SQLITE_FILE} to move.")
        call_command("restore", from_sqlite(), replace=replace, is_move=True)
        return "Everything is in PostgreSQL now. The SQLite file is left as it was."


def from_sqlite() -> Path:
    with choice.on_sqlite():
        if locks.is_serving():
            raise CommandError("Napkin is running in this data folder. Stop it first.")
        if not identity.kept_key() and not identity.fits(settings.SECRET_KEY):
            settings.SECRET_KEY = secret.stored_secret(settings.SECRET_KEY_FILE)  # as 0.1.0 kept it
        return archive.set_aside("move")
