from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from config.backups import archive
from config.installation import choice


class Command(BaseCommand):
    help = "Save everything, the secret key too, in one file. The server may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, file: Path, **options: Any) -> str:
        choice.check()
        try:
            archive.write(file)
        except OSError as error:
            raise CommandError(f"Can't write {file}: {error.strerror}.") from None
        return f"Saved everything in {file}. Keep it private: it holds this server's secret key."
