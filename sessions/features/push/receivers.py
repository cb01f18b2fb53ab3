"""What happens to an account, as far as its subscriptions care."""

from typing import Any

from django.dispatch import receiver

from accounts.login import credentials_ended, session_renamed
from accounts.models import Player
from sessions.features.push import devices
from sessions.features.push.models import Subscription


@receiver(credentials_ended)
def end_subscriptions(player: Player, **kwargs: Any) -> None:
    devices.drop_signed_out(player.pk)


@receiver(session_renamed)
def keep_subscriptions(old: str, new: str, **kwargs: Any) -> None:
    Subscription.objects.filter(session_key=old).update(session_key=new)
