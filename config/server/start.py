"""Starting the server, and telling the host how to get in."""

import errno
import socket
import sys
import threading
import webbrowser
from contextlib import ExitStack, suppress

from django.conf import settings

from accounts import links
from accounts.models import Player
from config import locks, prepare
from config.installation import choice, identity
from config.server import sharing
from sessions.features.sharing.tunnel import tunnel
from sessions.plumbing import database, process_pool


def start(host: str, port: int, open_browser: bool, share: str | None) -> None:
    """To `share` is to name a tunnel's program, or "" for whichever is installed."""
    with ExitStack() as until_stopped:
        with locks.changing_folder():  # of two that start together, one finds the other
            check_alone()
            check_port(host, port)
            until_stopped.enter_context(locks.serving())
            with suppress(OSError):  # with a full disk, people can still read their games
                settings.ADDRESS_FILE.write_text(settings.ADDRESSES.for_host + settings.PREFIX)
        until_stopped.callback(tunnel.stop)
        if share is not None:
            sharing.begin(share)
        serve(host, port, open_browser)


def serve(host: str, port: int, open_browser: bool) -> None:
    process_pool.head_start()
    choice.check(is_to_serve=True)
    prepare.migrate()
    identity.take_up()
    prepare.collect_static()
    # Once the server is claimed, a link is a key to it, and must stay out of log files.
    show_link = sys.stdout.isatty() or not Player.objects.hosts().exists()
    link = links.for_host() if show_link else None
    database.release()
    sharing.wait()

    from config.server.running import run

    if not run(host, port, on_ready=lambda: welcome(link, open_browser)):
        sys.exit(f"Napkin can't listen on {host}, port {port}.")


def check_alone() -> None:
    if locks.has_rival():
        file = settings.ADDRESS_FILE
        address = file.read_text() if file.exists() else ""
        sys.exit(
            f"Napkin is already running at {address or 'another address'}\n"
            "Use that one (`napkin link` signs you in), or stop it first. "
            f"Only one server can use the data in {settings.DATA_DIR}"
        )


def check_port(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            sys.exit(
                f"Port {port} is in use. "
                f"Stop the program that has it, or pick another port with --port {port + 1}."
            )
        sys.exit(f"Napkin can't listen on {host}, port {port}: {error.strerror}.")


def welcome(link: str | None, open_browser: bool) -> None:
    addresses = settings.ADDRESSES
    place = "PostgreSQL" if settings.DATABASE_URL else settings.DATA_DIR
    home = addresses.for_host + settings.PREFIX
    lines = [f"Napkin is running at {home}", f"Its data is in {place}"]
    if settings.DATABASE_URL and not settings.REDIS_URL:
        lines.append("Set REDIS_URL too if you run more than one process.")
    if addresses.tunnel:
        lines.append(sharing.announcement(addresses.tunnel))
    elif not addresses.for_friends:
        lines.append("Only this computer can reach it. Invite, at a table, can let friends in.")
    elif addresses.for_friends != addresses.for_host:
        lines.append(f"Friends on your network reach it at {addresses.for_friends}")
    lines.append(f"Sign in: {link}" if link else "For a sign-in link, run `napkin link`.")
    print(*lines, "Press Ctrl+C to stop.", sep="\n", flush=True)
    tunnel.listeners.append(sharing.report)
    if open_browser:
        # In a thread, because some browsers don't return until they are closed.
        page = link or home
        threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()
