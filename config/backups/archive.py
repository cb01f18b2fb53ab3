"""The backup file: a zip of a manifest and one file of rows for each table."""

import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.db import connection, transaction
from django.utils import timezone
from pydantic import BaseModel

from config.backups import rows, schema
from config.installation import identity

FORMAT = 1
MANIFEST = "napkin.json"
PASSING = {"backups_rota", "play_delivery", "play_piece"}  # work in hand, which a restore ends
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, ValidationError)


class Manifest(BaseModel):
    format: int = FORMAT
    secret_key: str
    migrations: set[schema.Migration]
    last_ids: dict[str, int]


def write(file: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    if file.exists() and not is_replaceable(file):
        raise CommandError(f"{file} exists, and is not a backup. Choose another name.")
    handle, draft = tempfile.mkstemp(dir=file.parent, prefix=f".{file.name}.")
    try:
        with os.fdopen(handle, "wb") as output:
            pour(output)
            output.flush()
            os.fsync(handle)
        Path(draft).replace(file)
    finally:
        Path(draft).unlink(missing_ok=True)


def pour(output: IO[bytes]) -> None:
    with ZipFile(output, "w", ZIP_DEFLATED) as archive, snapshot():
        fill(archive)


def is_replaceable(file: Path) -> bool:
    """An earlier backup, or an empty file such as `mktemp` makes."""
    if not file.is_file():
        return False
    try:
        with ZipFile(file) as archive:
            Manifest.model_validate_json(archive.read(MANIFEST))
    except DAMAGE:
        return not file.stat().st_size
    return True


def folder() -> Path:
    (path := settings.DATA_DIR / "backups").mkdir(exist_ok=True)
    return path


def set_aside(occasion: str) -> Path:
    """A backup in the data folder, before something that can't be undone."""
    write(file := folder() / f"before-{occasion}-{timezone.now():%Y-%m-%d-%H%M%S}.zip")
    return file


@contextmanager
def snapshot() -> Iterator[None]:
    """The database as it is at one moment, without holding up play."""
    with connection.cursor() as cursor:
        # By hand, because atomic() would take SQLite's write lock.
        is_sqlite = connection.vendor == "sqlite"
        cursor.execute("BEGIN" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def fill(archive: ZipFile) -> None:
    migrations = schema.applied()
    last_ids = {}
    if not migrations:
        raise CommandError("There is nothing to back up: Napkin has never run on this database.")
    if migrations - schema.known():
        raise CommandError("A newer Napkin has used this database. Back it up with that one.")
    for model in schema.models_after(migrations):
        with archive.open(f"{model._meta.db_table}.jsonl", "w", force_zip64=True) as file:
            if model._meta.db_table not in PASSING:
                rows.dump(model, file)
        last_ids[model._meta.db_table] = schema.last_id(model)
    key = identity.kept_key() or settings.SECRET_KEY
    manifest = Manifest(secret_key=key, migrations=migrations, last_ids=last_ids)
    archive.writestr(MANIFEST, manifest.model_dump_json())


@contextmanager
def opened(file: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(file) as archive:
            if archive.testzip():
                raise BadZipFile
            yield archive
    except DAMAGE:
        raise CommandError(f"{file} is damaged, or not a backup. Nothing was changed.") from None


def manifest_of(archive: ZipFile) -> Manifest:
    manifest = Manifest.model_validate_json(archive.read(MANIFEST))
    if manifest.format != FORMAT or manifest.migrations - schema.known():
        raise CommandError("A newer Napkin made this backup. Upgrade, and then restore it.")
    return manifest


def restore(archive: ZipFile, manifest: Manifest) -> None:
    """In one transaction, which leaves the tables as they were in the backup's own version."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        schema.rebuild(manifest.migrations)
        models = schema.models_after(manifest.migrations)
        for model in models:
            model._base_manager.all().delete()  # a migration may have made rows
        for model in models:
            with archive.open(f"{model._meta.db_table}.jsonl") as file:
                rows.load(model, file)
            if last := manifest.last_ids[model._meta.db_table]:
                schema.set_last_id(model, last)
        connection.check_constraints()
