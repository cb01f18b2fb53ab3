"""What the table's dialog shows. Each is fetched when it is opened, so it is never stale."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts import links
from accounts.login import SignedIn
from sessions import access
from sessions.features.sharing import showing
from sessions.models import Seat
from sessions.state import house_rules
from sessions.state.roster import Right


def invite(request: SignedIn, campaign_id: int) -> HttpResponse:
    campaign = access.table_for(request.user, campaign_id, Right.OWNER).campaign
    unclaimed = [
        (seat.player, links.shareable(request, reverse("claim_seat", args=[seat.link])))
        for seat in campaign.seats.filter(link__isnull=False).select_related("player")
    ]
    context = {
        "link": links.shareable(request, campaign.invite_path),
        "watch_link": links.shareable(request, campaign.watch_path),
        "unclaimed": unclaimed,
        "campaign": campaign,
        "sharing": showing.with_invite(request.user),
        "has_guests": campaign.seats.filter(link=None, player__is_host=False).exists(),
    }
    return render(request, "campaigns/invite.html", context)


def campaign(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    context = {
        "table": table,
        "campaign": table.campaign,
        "seats": table.campaign.seats.select_related("player"),
        "roles": Seat.Role.choices,
    }
    return render(request, "campaigns/menu.html", context)


def house_rules_page(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    context = {"table": table, "switches": house_rules.as_set(table.campaign)}
    return render(request, "campaigns/house_rules.html", context)
