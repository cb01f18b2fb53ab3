"""Links that people pass to each other, and the address that they start with."""

from datetime import timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player, SignInLink
from accounts.tokens import digest, new_token

FOR_A_DEVICE = timedelta(minutes=15)
FOR_SOMEONE_AWAY = timedelta(days=1)


def shareable(request: HttpRequest, path: str) -> str:
    """The whole URL of a page, at the address that another device is likeliest to reach."""
    here = f"{request.scheme}://{request.get_host()}"
    if settings.ADDRESSES.for_anyone or is_local(here):
        return f"{settings.ADDRESSES.for_friends or here}{path}"
    return f"{here}{path}"


def is_local(url: str) -> bool:
    name = urlsplit(url).hostname or ""
    return name in ("localhost", "::1", "0.0.0.0") or name.startswith("127.")


def sign_in_path(player: Player | None, lasts: timedelta) -> str:
    token = new_token()
    now = timezone.now()
    SignInLink.objects.filter(expires__lt=now).delete()
    SignInLink.objects.create(digest=digest(token), player=player, expires=now + lasts)
    return reverse("use_link", args=[token])


def for_host() -> str:
    """At the running server's address, unless this process has a public URL of its own."""
    file = settings.ADDRESS_FILE
    path = sign_in_path(Player.objects.hosts().first(), FOR_SOMEONE_AWAY)
    served = file.read_text() if file.exists() and not settings.PUBLIC_ORIGIN else ""
    return f"{served or settings.ADDRESSES.for_host}{path}"
