import argparse
import asyncio
import os
from contextlib import ExitStack
from importlib import import_module
from tempfile import TemporaryDirectory

import django
import psutil
import uvloop
from django.core.management import call_command

from tests.server import SECRET_KEY
from tests.services import PostgreSQL, Redis

PARTS = ["fight", "moves", "library", "growth", "rolls", "everyday", "sockets", "stalls", "evening"]
LONGEST = 900  # seconds for one part


async def report(part, **options):
    """As a Markdown table."""
    print(f"\n## {part} (load {psutil.getloadavg()[0]:.1f} on {psutil.cpu_count()} cores)\n")
    is_heading = True
    async with asyncio.timeout(LONGEST):
        async for row in import_module(f"tests.bench.{part}").measure(**options):
            print("|", " | ".join(map(str, row)), "|", flush=True)
            if is_heading:
                print("|---" * len(row) + "|")
            is_heading = False


def set_up(folder, **variables):
    """This process puts campaigns straight into the servers' database."""
    for name in [n for n in os.environ if n.startswith(("NAPKIN_", "DATABASE_URL", "REDIS_URL"))]:
        del os.environ[name]
    os.environ.update(variables, NAPKIN_SECRET_KEY=SECRET_KEY if variables else "")
    os.environ["NAPKIN_DATA_DIR"] = f"{folder}/data"
    os.environ["NAPKIN_ACTIONS_PER_MINUTE"] = "0"
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    django.setup()
    call_command("migrate", verbosity=0)
    import_module("config.server.running").allow_many_sockets()


def read_arguments():
    parser = argparse.ArgumentParser("scripts/bench")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default, all")
    evening = parser.add_argument_group("for the evening")
    evening.add_argument("--tables", type=int, default=300)
    evening.add_argument("--seconds", type=int, default=40, help="of play")
    evening.add_argument("--postgresql", action="store_true", help="start one, in place of SQLite")
    evening.add_argument("--processes", type=int, default=1, help="several share a Redis")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    if min(given.tables, given.seconds, given.processes) < 1:
        parser.error("tables, seconds and processes must each be 1 or more")
    if given.postgresql and given.parts != ["evening"]:
        parser.error("only the evening runs on PostgreSQL")
    if given.processes > 1 and not given.postgresql:
        parser.error("several processes need --postgresql")
    return given


def start_services(given, stack):
    """By the variable that tells Napkin of each."""
    services = {}
    if given.postgresql:
        services["DATABASE_URL"] = stack.enter_context(PostgreSQL(is_hasty=False))
    if given.processes > 1:
        services["REDIS_URL"] = stack.enter_context(Redis())
    return services


if __name__ == "__main__":
    given = read_arguments()
    evening = {"tables": given.tables, "seconds": given.seconds, "processes": given.processes}
    # Not in the system's temporary folder, which may be in memory, where a sync costs nothing.
    with TemporaryDirectory(dir=".venv") as folder, ExitStack() as stack:
        services = start_services(given, stack)
        evening["services"] = list(services.values())
        set_up(folder, **{name: each.url for name, each in services.items()})
        for part in given.parts or PARTS:
            uvloop.run(report(part, **(evening if part == "evening" else {})))
