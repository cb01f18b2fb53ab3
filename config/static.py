"""Static files are served from a folder named after all of them, so each can be cached for good.

Django's manifest storage would name each after its own hash. It rewrites ES imports in a fixed
number of passes, and whether those are enough depends on the order in which a disk lists files.
"""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.apps import StaticFilesConfig
from django.contrib.staticfiles.finders import get_finders
from servestatic.storage import CompressedStaticFilesStorage


class Storage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def __init__(self) -> None:
        folder = fingerprint()
        super().__init__(settings.STATIC_ROOT / folder, f"{settings.STATIC_URL}{folder}/")


def fingerprint() -> str:
    found = (each for finder in get_finders() for each in finder.list(StaticFiles.ignore_patterns))
    digest = hashlib.sha256()
    for name, file in sorted((name, storage.path(name)) for name, storage in found):
        digest.update(name.encode() + Path(file).read_bytes())
    return digest.hexdigest()[:12]


class StaticFiles(StaticFilesConfig):
    # The API's page uses Swagger UI, so the other viewer would only slow the first start.
    ignore_patterns = [*StaticFilesConfig.ignore_patterns, "redoc.*"]
