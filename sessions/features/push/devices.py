"""A subscription lasts only while its browser is signed in."""

from accounts.login import player_of
from sessions.features.push.models import Subscription


def is_signed_in(subscription: Subscription) -> bool:
    player = player_of(subscription.session_key)
    return player is not None and player.pk == subscription.player_id


def drop_signed_out(player_id: int) -> None:
    for subscription in Subscription.objects.filter(player=player_id):
        if not is_signed_in(subscription):
            subscription.delete()
