from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction
from django.db.models import Model

from accounts.models import SignInLink
from accounts.tokens import new_token
from config import locks, secret
from config.backups import archive
from config.installation.models import Installation
from sessions.models import Campaign, Seat
from sheets.models import Character

LINKS: list[tuple[type[Model], str]] = [
    (Campaign, "invite"),
    (Campaign, "watch_invite"),
    (Seat, "link"),
    (Character, "link"),
]


class Command(BaseCommand):
    help = "Sign every browser out, and change all links and the secret key. Stop the server first."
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
                replace_links()
                Installation.objects.update_or_create(defaults={"secret_key": key})
            if not settings.GIVEN_SECRET_KEY:
                secret.store(settings.SECRET_KEY_FILE, key)
        return (
            "Everybody is signed out. A guest gets back in by a link from the host.\n"
            "Invites, and links to seats and sheets, are new.\n"
            f"To undo this, restore {before}"
        )


def replace_links() -> None:
    """A backup holds each of these as it is used."""
    for model, field in LINKS:
        rows = model._default_manager.exclude(**{field: None})
        for pk in list(rows.values_list("pk", flat=True)):
            rows.filter(pk=pk).update(**{field: new_token()})
