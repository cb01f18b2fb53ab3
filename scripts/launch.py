"""Installs what is missing into .venv, from the lock file, and then runs Napkin or its tests.

`launch` and `launch.cmd` only find a Python to run this, which may be as old as 3.8.
"""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[1]
VENV, TOOLS = ROOT / ".venv", ROOT / ".tools"
MINORS = range(11, 16)  # the versions of Python 3 that the lock file has wheels for


def run(arguments: list[str]) -> NoReturn:
    set_up(["--no-dev", *(["--extra", "postgresql"] if os.environ.get("DATABASE_URL") else [])])
    become(program(VENV, "napkin"), *arguments)


def test(arguments: list[str]) -> NoReturn:
    set_up([])
    os.chdir(ROOT)
    python = program(VENV, "python")
    if call([python, "-m", "tests.browser.chromium"], sys.stderr.fileno()):
        say("No Chromium could be found or installed, so the tests that need one will fail.")
    # A shell's background job ignores Ctrl+C, and so would the servers that tests stop with it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    names_files = any(each.split("::")[0].endswith(".py") for each in arguments)
    become(python, "-m", "pytest", *([] if names_files else ["-n", "auto"]), *arguments)


def set_up(options: list[str]) -> None:
    uv = find_uv() or install_uv()
    if not works([program(VENV, "python"), "-S", "-c", ""]):
        say("Setting Napkin up. This happens once.")
        require(
            [uv, "venv", "--no-project", "--clear", "--python", wanted_python(), str(VENV)],
            "Napkin needs Python 3.11 or later: https://www.python.org/downloads/",
        )
    # --inexact, so that running the server doesn't uninstall the test tools.
    sync = [uv, "sync", "--frozen", "--inexact", "--python", str(VENV), *options]
    if not works([*sync, "--check"]):
        say("Installing the packages that Napkin needs...")
        require(sync, "Napkin could not install them. Check the connection, and try again.")


def wanted_python() -> str:
    """This one if it will do. Otherwise uv finds another, or downloads one."""
    is_fit = sys.version_info.minor in MINORS
    return sys.executable if is_fit else f">=3.{MINORS.start},<3.{MINORS.stop}"


def find_uv() -> str | None:
    return shutil.which(program(TOOLS, "uv")) or shutil.which("uv")


def install_uv() -> str:
    say(f"Fetching uv, an installer, into {TOOLS}...")
    require(
        [sys.executable, "-m", "venv", "--clear", str(TOOLS)],
        "Python's venv module is missing. On Debian or Ubuntu, install python3-venv.",
    )
    pip = [program(TOOLS, "python"), "-m", "pip", "--quiet", "--disable-pip-version-check"]
    require([*pip, "install", "uv"], "Napkin could not fetch uv. Check the connection.")
    return program(TOOLS, "uv")


def program(venv: Path, name: str) -> str:
    return str(venv / (f"Scripts/{name}.exe" if sys.platform == "win32" else f"bin/{name}"))


def call(command: list[str], output: int) -> int:
    ours = {"VIRTUAL_ENV": str(VENV), "UV_PROJECT_ENVIRONMENT": str(VENV)}
    return subprocess.call(
        command, cwd=ROOT, env={**os.environ, **ours}, stdout=output, stderr=output
    )


def works(command: list[str]) -> bool:
    try:
        return call(command, subprocess.DEVNULL) == 0
    except OSError:
        return False


def require(command: list[str], advice: str) -> None:
    if call(command, sys.stderr.fileno()):
        sys.exit(advice)


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)  # standard output is for what Napkin answers


def become(*command: str) -> NoReturn:
    if sys.platform != "win32":
        os.execv(command[0], command)
    # Windows has no exec. Ctrl+C reaches the whole console, so wait while the command stops.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each start would compile everything
    os.environ["PYTHONUTF8"] = "1"  # on Windows, text files would be read in a local code page
    try:
        {"run": run, "test": test, "setup": set_up}[sys.argv[1]](sys.argv[2:])
    except KeyboardInterrupt:
        sys.exit(130)
