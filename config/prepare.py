"""Bring the database and the data folder up to date with the code. Processes may race to."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db.models.signals import pre_migrate

from config import locks
from config.backups import archive, schema


def migrate(beside_a_server: bool = True) -> None:
    with migrating():
        if schema.applied() != schema.known():
            if not beside_a_server and schema.applied() and locks.is_serving():
                raise ImproperlyConfigured(
                    "it has been updated, and its database has not. Restart the server first."
                )
            say("Preparing the database...")
            schema.bring_up_to_date()


@contextmanager
def migrating() -> Iterator[None]:
    """Goes around Django's `migrate`, whether Napkin runs it or the host does."""
    with locks.changing_tables():
        if schema.applied() - schema.known():
            raise ImproperlyConfigured(
                "a newer Napkin has used this database. Upgrade, or restore an older backup "
                "into a new data folder or database."
            )
        # Every app sends the signal, and once is enough.
        pre_migrate.connect(back_up, sender=apps.get_app_config("accounts"))
        yield


def back_up(plan: list[object], **details: object) -> None:
    if plan and schema.applied():
        say(f"Upgrading. The old data is in {archive.set_aside('upgrade')}")


def collect_static() -> None:
    """Copy and compress the static files, unless they are as they were last time."""
    done = Path(staticfiles_storage.path(".collected"))
    with locks.changing_folder():
        if not done.exists():
            say("Preparing styles and scripts...")
            shutil.rmtree(settings.STATIC_ROOT, ignore_errors=True)
            call_command("collectstatic", verbosity=0, interactive=False)
            done.touch()


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)  # standard output may be a list of tokens
