import argparse
import asyncio
import os
from importlib import import_module
from tempfile import TemporaryDirectory

import django
import psutil
import uvloop
from django.core.management import call_command

PARTS = ["fight", "moves", "library", "growth", "rolls", "everyday", "sockets", "stalls"]
LONGEST = 900  # seconds for one part


async def report(part):
    """As a Markdown table."""
    print(f"\n## {part} (load {psutil.getloadavg()[0]:.1f} on {psutil.cpu_count()} cores)\n")
    is_heading = True
    async with asyncio.timeout(LONGEST):
        async for row in import_module(f"tests.bench.{part}").measure():
            print("|", " | ".join(map(str, row)), "|", flush=True)
            if is_heading:
                print("|---" * len(row) + "|")
            is_heading = False


def set_up(folder):
    """This process puts campaigns straight into the servers' database."""
    for name in [n for n in os.environ if n.startswith(("NAPKIN_", "DATABASE_URL", "REDIS_URL"))]:
        del os.environ[name]
    os.environ["NAPKIN_DATA_DIR"] = f"{folder}/data"
    os.environ["NAPKIN_ACTIONS_PER_MINUTE"] = "0"
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    django.setup()
    call_command("migrate", verbosity=0)
    import_module("config.server.running").allow_many_sockets()


if __name__ == "__main__":
    parser = argparse.ArgumentParser("scripts/bench")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default, all")
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    # Not in the system's temporary folder, which may be in memory, where a sync costs nothing.
    with TemporaryDirectory(dir=".venv") as folder:
        set_up(folder)
        for part in parts:
            uvloop.run(report(part))
