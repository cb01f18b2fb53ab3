"""The host's page of players."""

from urllib.parse import urlencode

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts import links
from accounts.login import SignedIn
from accounts.models import Player
from sessions import access
from sessions.features.campaigns.actions.seats import LeaveServer
from sessions.live.hub import hub
from sessions.models import Campaign, SeatClaim
from sessions.state.roster import Right
from sessions.writing.writer import perform


def others(request: SignedIn) -> QuerySet[Player]:
    if not request.user.is_host:
        raise PermissionDenied("Only this server's host can manage its players.")
    return Player.objects.filter(is_active=True, is_host=False)


def players(request: SignedIn, **shown: object) -> HttpResponse:
    everyone = others(request).order_by("name", "pk")
    everyone = everyone.prefetch_related("seats__campaign", "former_seats__seat__campaign")
    return render(request, "campaigns/players.html", {"players": everyone, **shown})


@require_POST
def allow_campaigns(request: SignedIn, player_id: int) -> HttpResponse:
    player = get_object_or_404(others(request), pk=player_id)
    player.may_start_campaigns = "allow" in request.POST
    player.save(update_fields=["may_start_campaigns"])
    return redirect("players")


@require_POST
def link_back(request: SignedIn, player_id: int) -> HttpResponse:
    player = get_object_or_404(others(request), pk=player_id)
    path = links.sign_in_path(player, links.FOR_SOMEONE_AWAY)
    return players(request, link=links.shareable(request, path), linked=player)


@require_POST
def personal_links(request: SignedIn, campaign_id: int) -> HttpResponse:
    """A way back in for each at one table, which leads straight to it."""
    campaign = access.table_for(request.user, campaign_id, Right.OWNER).campaign
    seated = others(request).filter(seats__campaign=campaign, seats__link=None).order_by("name")
    then = urlencode({"next": campaign.get_absolute_url()})
    paths = [(each, links.sign_in_path(each, links.FOR_SOMEONE_AWAY)) for each in seated]
    found = [(each, links.shareable(request, f"{path}?{then}")) for each, path in paths]
    return render(request, "campaigns/personal_links.html", {"links": found})


@require_POST
def remove(request: SignedIn, player_id: int) -> HttpResponse:
    player = get_object_or_404(others(request), pk=player_id)
    player.is_active = False
    player.save(update_fields=["is_active"])
    SeatClaim.objects.filter(claimant=player).delete()
    for campaign in Campaign.objects.shared().seating(player):
        perform(player, campaign.pk, LeaveServer(is_removed=True))
    hub.recheck(player.pk)
    messages.success(request, f"{player} is removed.")
    return redirect("players")
