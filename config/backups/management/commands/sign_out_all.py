from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from accounts.models import SignInLink
from config import locks, secret
from config.backups import archive
from config.installation.models import Installation


class Command(BaseCommand):
    help = "Sign every browser out, and change the secret key. The server must be stopped."
    requires_system_checks = []

    def handle(self, **options: Any) -> str:
        key = settings.GIVEN_SECRET_KEY or secret.new_key()
        with locks.changing_tables():
            if locks.is_serving():
                raise CommandError("Napkin is running on this database. Stop it first.")
            before = archive.set_aside("sign-out")
            with transaction.atomic():
                Session.objects.all().delete()
                SignInLink.objects.all().delete()
                Installation.objects.update_or_create(defaults={"secret_key": key})
            if not settings.GIVEN_SECRET_KEY:
                secret.store(settings.SECRET_KEY_FILE, key)
        return (
            "Everybody is signed out. A guest gets back in by a link from the host.\n"
            f"To undo this, restore {before}"
        )
