"""Static files are served from a folder named after all of them, so each can be cached for good.

Django's manifest storage would name each after its own hash. It rewrites ES imports in a fixed
number of passes, and whether those are enough depends on the order in which a disk lists files.
"""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.apps import StaticFilesConfig
from django.contrib.staticfiles.finders import get_finders
from servestatic.storage import CompressedStaticFilesStorage

from config import joining


class Storage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def __init__(self) -> None:
        folder = fingerprint()
        super().__init__(settings.STATIC_ROOT / folder, f"{settings.STATIC_URL}{folder}/")

    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[object]:
        """Once the files are copied, and before they are compressed."""
        joined = {} if options.get("dry_run") else joined_files()
        for name, text in joined.items():
            Path(self.path(name)).write_text(text, "utf-8")
        yield from super().post_process(paths | joined, **options)


def joined_files() -> dict[str, str]:
    root = settings.ASSETS / "static"
    files = {f"css/{each.name}": joining.with_imports(each) for each in root.glob("css/*.css")}
    for folder in joining.FOLDERS:
        sources = {
            each.name: each.read_text("utf-8") for each in sorted(root.glob(f"{folder}/*.js"))
        }
        files |= {f"{folder}/{name}": text for name, text in joining.join_modules(sources).items()}
    return files


def fingerprint() -> str:
    found = (each for finder in get_finders() for each in finder.list(StaticFiles.ignore_patterns))
    digest = hashlib.sha256(Path(joining.__file__).read_bytes())
    for name, file in sorted((name, storage.path(name)) for name, storage in found):
        digest.update(name.encode() + Path(file).read_bytes())
    return digest.hexdigest()[:12]


class StaticFiles(StaticFilesConfig):
    # The API's page uses Swagger UI, so the other viewer would only slow the first start.
    ignore_patterns = [*StaticFilesConfig.ignore_patterns, "redoc.*"]
