from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from config import locks, secret
from config.backups import archive, schema
from config.installation import choice, identity


class Command(BaseCommand):
    help = "Load a backup, from either kind of database. The server must be stopped."
    requires_system_checks = []
    stealth_options = ("is_move",)

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--replace", action="store_true", help="replace what is here already")

    def handle(self, file: Path, replace: bool, is_move: bool = False, **options: Any) -> str:
        if not is_move:
            choice.check_kind()
        try:
            with archive.opened(file) as backup, locks.changing_tables():
                manifest = archive.manifest_of(backup)
                self.make_way(replace)
                archive.restore(backup, manifest)
                secret.store(settings.SECRET_KEY_FILE, manifest.secret_key)
                schema.bring_up_to_date()
                identity.keep(manifest.secret_key)
                choice.settle()
        except OSError as error:
            raise CommandError(f"Can't restore {file}: {error.strerror}.") from None
        return f"Restored {file} into {connection.display_name}."

    def make_way(self, replace: bool) -> None:
        if locks.is_serving():
            raise CommandError("Napkin is running on this database. Stop it first.")
        if choice.has_players():
            if not replace:
                raise CommandError("There are players here already. --replace overwrites them.")
            self.stdout.write(f"What was here is saved in {archive.set_aside('restore')}.")
