from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from accounts.models import Player
from rules.errors import Refusal
from sessions.features.transfer import moving


class Command(BaseCommand):
    help = "Import a campaign file. The host will own it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if (host := Player.objects.hosts().first()) is None:
            raise CommandError("This server has no host yet. Run `napkin` and sign in first.")
        if not file.is_file():
            raise CommandError(f"There is no file called {file}.")
        try:
            campaign = moving.take_in(host, file.resolve())
        except Refusal as refusal:
            raise CommandError(refusal) from None
        self.stdout.write(f"{campaign} is on {host}'s home page.")
