from typing import Any

from django.core.management.base import BaseCommand

from sessions.features.pictures import uploads


class Command(BaseCommand):
    help = "Delete the pictures that nothing uses any more. The server may be running."

    def handle(self, **options: Any) -> str:
        return f"Unused pictures deleted: {uploads.tidy()}."
