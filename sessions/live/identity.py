"""Who is opening a socket, and whether they still may hold it."""

from collections.abc import Collection
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.sessions.models import Session
from django.http.cookie import parse_cookie
from django.http.request import split_domain_port, validate_host

from accounts.cookies import session_key
from accounts.login import player_of
from accounts.models import Player


class Credential(NamedTuple):
    player_id: int
    secret: str | None  # the player's API token or session secret, as it was then
    session_key: str | None = None


def identify(headers: dict[str, str]) -> Credential | None:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        player = Player.objects.with_api_token(token)
        return Credential(player.pk, player.api_token) if player else None
    if not is_same_origin(headers.get("origin", ""), headers.get("host", "")):
        return None
    key = session_key(parse_cookie(headers.get("cookie", "")))
    return Credential(player.pk, player.session_secret, key) if (player := player_of(key)) else None


def ended(credentials: Collection[Credential]) -> set[Credential]:
    """Those that would not open a socket now. Two queries, however many there are."""
    players = Player.objects.filter(pk__in={c.player_id for c in credentials}, is_active=True)
    rows = players.values_list("pk", "api_token", "session_secret")
    secrets = {(pk, secret) for pk, *both in rows for secret in both}
    sessions = Session.objects.filter(pk__in={c.session_key for c in credentials})
    keys = {None, *sessions.values_list("pk", flat=True)}
    return {
        c
        for c in credentials
        if (c.player_id, c.secret) not in secrets or c.session_key not in keys
    }


def is_same_origin(origin: str, host: str) -> bool:
    """Exactly. Channels' own check would let in any other port or scheme on this machine."""
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    public = urlsplit(outside := settings.ADDRESSES.for_anyone)
    if host in (public.netloc, public.hostname):  # some proxies drop the port
        return bool(origin == outside)
    return origin in (f"http://{host}", *settings.CSRF_TRUSTED_ORIGINS)
