"""A subscription lasts only while its browser is signed in."""

from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest

from sessions.features.push.models import Subscription


def is_signed_in(subscription: Subscription) -> bool:
    request = HttpRequest()
    request.session = SessionStore(subscription.session_key)
    return get_user(request).pk == subscription.player_id


def drop_signed_out(player_id: int) -> None:
    for subscription in Subscription.objects.filter(player=player_id):
        if not is_signed_in(subscription):
            subscription.delete()
