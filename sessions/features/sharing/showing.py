"""What the host is shown of the tunnel: in the Invite dialog, and at the table."""

from django.conf import settings

from accounts.models import Player
from sessions.features.sharing import installing
from sessions.features.sharing.programs import PROGRAMS
from sessions.features.sharing.tunnel import Status, tunnel
from sessions.live.hub import hub
from sessions.parts.registry import Context
from sessions.state.table import Table
from sessions.state.topics import SEATS


def mark() -> str:
    return str(hash(tunnel.status))


def with_invite(player: Player) -> Context | None:
    """Once the host has seen the new invite, the table need no longer tell them of it."""
    if not player.is_host or settings.PUBLIC_ORIGIN:
        return None
    if tunnel.has_moved:
        tunnel.invited_to = tunnel.status.address
        hub.redraw_all()
    programs = [
        (each, None if each.find() else installing.advice(each.executable))
        for each in PROGRAMS.values()
    ]
    return {"status": tunnel.status, "mark": mark(), "programs": programs}


def news(table: Table) -> Status | None:
    def hosts() -> set[int]:
        return set(Player.objects.hosts().values_list("pk", flat=True))

    if not (tunnel.has_moved or tunnel.status.stage == "down"):
        return None
    return tunnel.status if table.me.id in table.store.read(SEATS, hosts, "hosts") else None
