"""Starting and ending the sessions that say who a browser is."""

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.dispatch import Signal
from django.http import HttpRequest

from accounts.models import Player
from accounts.tokens import new_token

# Sent with `player` when some credential of theirs stops working, for whoever holds a socket open.
credentials_ended = Signal()
# Sent with `request`, `player` and `before`: whoever else the browser was signed in as, or None.
signed_in = Signal()
# Sent with `old` and `new` when a browser stays signed in under another session key.
session_renamed = Signal()


class SignedIn(HttpRequest):
    """A request that has got past LoginRequiredMiddleware."""

    user: Player


def visitor(request: HttpRequest) -> Player | None:
    """Whoever is signed in, on a page that needs nobody to be."""
    return request.user if isinstance(request.user, Player) else None


def player_of(session_key: str | None) -> Player | None:
    """Whoever a session is signed in as, for where there is no request."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    return user if isinstance(user := auth.get_user(request), Player) else None


def sign_in(request: HttpRequest, player: Player) -> None:
    before = request.user if request.user.is_authenticated and request.user != player else None
    auth.login(request, player, backend="django.contrib.auth.backends.ModelBackend")
    if before:
        credentials_ended.send(Player, player=before)
    signed_in.send(Player, request=request, player=player, before=before)


def sign_out(request: SignedIn) -> None:
    player = request.user
    auth.logout(request)
    credentials_ended.send(Player, player=player)


def sign_out_elsewhere(request: SignedIn) -> None:
    player = request.user
    player.session_secret = new_token()
    player.save(update_fields=["session_secret"])
    player.revoke_api_token()
    player.signinlink_set.all().delete()
    old = request.session.session_key
    auth.update_session_auth_hash(request, player)
    request.session.save()  # now, so that receivers find it signed in
    session_renamed.send(Player, old=old, new=request.session.session_key)
    credentials_ended.send(Player, player=player)
