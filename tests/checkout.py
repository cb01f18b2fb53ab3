"""Copies of the repository, as its files are now, committed or not."""

import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[1]


def files():
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(command, cwd=ROOT, text=True).split("\0")
    return [name for name in names if (ROOT / name).is_file()]


def copy_to(folder):
    for name in files():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    return folder


def with_crlf(folder):
    """As if Git had been told to convert every text file, and there were no .gitattributes."""
    for name in files():
        if b"\0" not in (data := (folder / name).read_bytes()):
            (folder / name).write_bytes(data.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    return folder
