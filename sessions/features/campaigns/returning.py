"""Getting a browser back into its player's seat, and their belongings after it."""

from contextlib import suppress

from django.http import HttpRequest

from accounts.login import sign_in
from accounts.models import Player
from accounts.tokens import new_token
from rules.errors import Refusal
from sessions.features.campaigns import twins
from sessions.features.campaigns.actions.returning import Reunite, TakeClaimedSeat
from sessions.features.campaigns.actions.seats import NOBODY, ClaimSeat
from sessions.live.hub import hub
from sessions.models import Campaign, Event, SeatClaim
from sessions.models.campaigns import SeatClaimQuerySet
from sessions.plumbing import db_worker, rate_limit
from sessions.writing import writer
from sessions.writing.action import Action

BROWSER = "browser"  # in the session: the name under which it makes claims


def claims_of(request: HttpRequest) -> SeatClaimQuerySet:
    return SeatClaim.objects.unexpired().made_by(request.session.get(BROWSER, ""), request.user.pk)


def ask(request: HttpRequest, campaign: Campaign, invite: str, player_id: int) -> None:
    rate_limit.check_guest(invite)
    browser = request.session.setdefault(BROWSER, new_token())
    action = ClaimSeat(invite=invite, player=player_id, browser=browser)
    writer.submit(request.user.pk or NOBODY, campaign.pk, action).result()


def withdraw(claims: SeatClaimQuerySet) -> None:
    for claim in claims.select_related("seat"):
        claim.delete()
        hub.redraw(claim.seat.campaign_id)


def take_up(request: HttpRequest, claim: SeatClaim) -> None:
    """The seat moves only now, so that an approval that nobody comes back for changes nothing."""
    action = TakeClaimedSeat(claim=claim.pk)
    event = take_seat(request.user.pk or NOBODY, claim.seat.campaign_id, action)
    if event.actor_id != request.user.pk:
        sign_in(request, Player.objects.get(pk=event.actor_id or NOBODY))
    SeatClaim.objects.filter(pk=claim.pk).delete()


def take_seat(player_id: int, campaign_id: int, action: Action) -> Event:
    """Perform an action that may pass a seat on, and then have the log follow."""
    event = writer.submit(player_id, campaign_id, action).result()
    if move := (event.result or {}).get("move"):
        db_worker.wait_for("sessions.features.campaigns.inheriting.take_over", campaign_id, *move)
    return event


def reunite(player: Player, later: Player) -> None:
    for seat in twins.seats_passed(player, to=later):
        with suppress(Refusal):  # then each account keeps what it has
            take_seat(player.pk, seat.campaign_id, Reunite(seat=seat.pk, later=later.pk))


def welcome(request: HttpRequest, player: Player, before: Player | None) -> None:
    """Whenever a browser signs in, by whatever way."""
    # If this account stood in for an imported seat, it is somebody's now.
    player.seats.exclude(link=None).update(link=None)
    if before:
        reunite(player, before)
    withdraw(claims_of(request).filter(seat__campaign__in=Campaign.objects.seating(player)))
