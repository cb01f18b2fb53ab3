import os
import secrets
from pathlib import Path

from filelock import FileLock


def new_key() -> str:
    return secrets.token_urlsafe(50)


def stored_secret(file: Path) -> str:
    """The key in this file, which is made on first use."""
    with FileLock(file.with_suffix(".lock")):
        if not file.exists() or not file.stat().st_size:
            store(file, new_key())
        return file.read_text().strip()


def store(file: Path, key: str) -> None:
    """Whole or not at all, and readable by its owner alone."""
    draft = file.with_suffix(".new")
    draft.touch(mode=0o600)
    with draft.open("w") as output:
        output.write(key)
        output.flush()
        os.fsync(output.fileno())
    draft.replace(file)
