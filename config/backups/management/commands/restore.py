from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from accounts.models import Player
from config import locks, secret
from config.backups import archive, schema
from config.installation import identity


class Command(BaseCommand):
    help = "Load a backup, from either kind of database. The server must be stopped."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--replace", action="store_true", help="replace what is here already")

    def handle(self, file: Path, replace: bool, **options: Any) -> str:
        try:
            with archive.opened(file) as backup, locks.changing_tables():
                manifest = archive.manifest_of(backup)
                self.make_way(replace)
                archive.restore(backup, manifest)
                secret.store(settings.SECRET_KEY_FILE, manifest.secret_key)
                schema.bring_up_to_date()
                identity.keep(manifest.secret_key)
        except OSError as error:
            raise CommandError(f"Can't restore {file}: {error.strerror}.") from None
        return f"Restored {file}."

    def make_way(self, replace: bool) -> None:
        if locks.is_serving():
            raise CommandError("Napkin is running on this database. Stop it first.")
        has_tables = Player._meta.db_table in connection.introspection.table_names()
        if has_tables and Player.objects.exists():
            if not replace:
                raise CommandError("There are players here already. --replace overwrites them.")
            self.stdout.write(f"What was here is saved in {archive.set_aside('restore')}.")
