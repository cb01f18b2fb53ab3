from typing import Any

from django.core.management.base import BaseCommand
from django.db import connection

from config.installation import choice


class Command(BaseCommand):
    help = "Go on with the database that DATABASE_URL names, or with SQLite if it is not set."
    requires_system_checks = []

    def handle(self, **options: Any) -> str:
        is_afresh = connection.vendor == choice.POSTGRESQL and not choice.has_players()
        choice.note(choice.AFRESH if is_afresh else connection.vendor)
        return f"Napkin will use {connection.display_name}. Nothing was moved or deleted."
