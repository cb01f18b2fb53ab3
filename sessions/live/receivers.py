"""What happens to an account, as far as open tables care."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.login import credentials_ended
from accounts.models import Player
from sessions.live.hub import hub


@receiver(credentials_ended)
def close_sockets(player: Player, **kwargs: Any) -> None:
    hub.recheck(player.pk)


@receiver(post_save, sender=Player)
def show_new_name(instance: Player, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    if "name" in (update_fields or ()):
        for seat in instance.seats.all():
            transaction.on_commit(partial(hub.redraw, seat.campaign_id))
