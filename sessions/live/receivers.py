"""What happens to an account, as far as open tables care."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Player
from accounts.signing import credentials_ended, signed_in
from sessions.live.hub import hub
from sessions.models import SeatClaim


@receiver(credentials_ended)
def close_sockets(player: Player, **kwargs: Any) -> None:
    hub.recheck(player.pk)


@receiver(credentials_ended)
def end_approvals(player: Player, **kwargs: Any) -> None:
    """One that has not been taken up is a way in, like an unused link."""
    SeatClaim.objects.approved().filter(seat__player=player).delete()


@receiver(signed_in)
def welcome(request: HttpRequest, player: Player, before: Player | None, **kwargs: Any) -> None:
    from sessions.campaigns import returning  # it loads the writer, which most commands never need

    returning.welcome(request, player, before)


@receiver(post_save, sender=Player)
def show_new_name(instance: Player, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    if "name" in (update_fields or ()):
        for seat in instance.seats.all():
            transaction.on_commit(partial(hub.redraw, seat.campaign_id))
