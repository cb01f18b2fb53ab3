"""The `napkin` command: the server, or any management command."""

import argparse
import gc
import io
import os
import re
import sys
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

# These read or write players, so they must work before the server has ever run.
NEED_A_DATABASE = {"import_campaign", "link", "sign_out_all", "tidy", "token"}
COMMANDS = """\
commands:
  napkin link                  print a sign-in link for the host
  napkin token NAME...         make players for programs, and print their API tokens
  napkin backup FILE           save everything in one file
  napkin restore FILE          load such a file
  napkin import_campaign FILE  load a campaign's file, for the host
  napkin move_to_postgresql    copy everything from SQLite to DATABASE_URL
  napkin switch_database       go on with the database that the variables name
  napkin tidy                  delete unused pictures
  napkin sign_out_all          sign every browser out, and change the secret key
  napkin migrate               update the database without serving

`napkin help COMMAND` says more. In a clone, type scripts/run for napkin.
"""


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows, a pipe takes only some letters
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if sys.argv[1:] == ["help"]:
            parser().print_help()  # Django's own list would bury ours among forty
        elif sys.argv[1:] and not sys.argv[1].startswith("-"):
            manage()
        else:
            serve(parser().parse_args())
    except (ImproperlyConfigured, OSError) as error:
        sys.exit(f"Napkin can't start: {error}")
    except DatabaseError as error:
        sys.exit(f"Napkin can't use its database: {error}")
    except KeyboardInterrupt:  # before the server is up to handle it
        sys.exit(130)


def manage() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    command = sys.argv[1] if sys.argv[1:] else "help"
    if command == "createsuperuser":
        sys.exit("Napkin has a host, and no superuser. `napkin link` signs the host in.")
    if command not in {"migrate", *NEED_A_DATABASE}:
        return execute_from_command_line()
    gc.disable()  # importing makes many objects and little garbage
    django.setup()
    from config import prepare
    from config.installation import choice

    gc.freeze()
    gc.enable()
    choice.check()
    if command == "migrate":
        with prepare.migrating():
            return execute_from_command_line()
    prepare.migrate(beside_a_server=False)
    return execute_from_command_line()


def serve(options: argparse.Namespace) -> None:
    # The settings depend on these, so they go in before Django starts.
    os.environ["NAPKIN_LISTEN"] = f"{options.host} {options.port}"
    if options.public_url:
        os.environ["NAPKIN_PUBLIC_URL"] = options.public_url
    gc.disable()  # until the server is ready: importing makes many objects and little garbage
    django.setup()
    from config.server.start import start

    start(options.host, options.port, open_browser=not options.no_browser, share=options.share)


def host(text: str) -> str:
    if not re.fullmatch(r"[\w.:-]+", bare := text.strip("[]"), re.ASCII):
        raise ValueError(text)
    return bare


def port(text: str) -> int:
    if not 1 <= int(text) <= 65535:
        raise ValueError(text)
    return int(text)


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="napkin",
        description="Serve Napkin, a web table for role-playing games.",
        epilog=COMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("--host", type=host, default="127.0.0.1", help="0.0.0.0 lets in your home network")
    add("--port", type=port, default=8000, help="8000 unless you say")
    add(
        "--share",
        nargs="?",
        const="",
        choices=["", "cloudflare", "tailscale"],
        metavar="cloudflare|tailscale",
        help="let in friends anywhere, through a tunnel",
    )
    add("--public-url", metavar="URL", help="the address of your own HTTPS proxy")
    add("--no-browser", action="store_true", help="don't open a browser")
    add("--version", action="version", version=f"Napkin {version('napkin')}")
    return parser
