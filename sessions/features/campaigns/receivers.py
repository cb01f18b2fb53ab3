"""What happens to an account, as far as seats care."""

from typing import Any

from django.dispatch import receiver
from django.http import HttpRequest

from accounts.login import credentials_ended, signed_in
from accounts.models import Player
from sessions.models import SeatClaim


@receiver(credentials_ended)
def end_approvals(player: Player, **kwargs: Any) -> None:
    """One that has not been taken up is a way in, like an unused link."""
    SeatClaim.objects.approved().filter(seat__player=player).delete()


@receiver(signed_in)
def welcome(request: HttpRequest, player: Player, before: Player | None, **kwargs: Any) -> None:
    # Only now, since it loads the writer, which most commands never need.
    from sessions.features.campaigns import returning

    returning.welcome(request, player, before)
