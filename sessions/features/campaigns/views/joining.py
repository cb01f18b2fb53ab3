"""Following an invite. A GET changes nothing, because chat apps fetch links to preview them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from accounts.login import sign_in, visitor
from accounts.models import Player
from rules.errors import Refusal
from sessions import access
from sessions.features.campaigns import returning
from sessions.features.campaigns.actions import seats
from sessions.features.campaigns.actions.seats import Join
from sessions.features.campaigns.forms import JoinForm
from sessions.models import Campaign, Seat
from sessions.plumbing import presence, rate_limit
from sessions.plumbing.query import number
from sessions.writing.writer import perform

NAMES_AT_DOOR = 12  # "I've played here before" has the rest
UNSEATED = (
    "You no longer have a seat at that table. Its owner has removed you, passed your seat to "
    "another browser, or deleted the campaign."
)
SIGNED_OUT = (
    "You have been signed out, your seat has passed to another browser, or the host has removed "
    "you."
)
FAREWELLS = {
    "leave": "You have left the campaign, and your characters and notes have come with you.",
    "delete_campaign": "The campaign is deleted. Its players keep their characters and notes.",
}


class Visit(HttpRequest):
    htmx: HtmxDetails


@login_not_required
def join(request: HttpRequest, invite: str) -> HttpResponse:
    invited = access.invite_for(invite)
    campaign, player = invited.campaign, visitor(request)
    if answer := nothing_to_ask(request, campaign):
        return answer
    if request.method != "POST" and returning.claims_of(request).at(campaign).approved():
        return redirect("played_before", invite)
    form = JoinForm(campaign, player, request.POST or None)
    if not form.is_valid() or form.must_confirm:
        is_full = campaign.seats.count() >= seats.MAX_SEATS
        context = {"invite": invited, "campaign": campaign, "form": form, "is_full": is_full}
        away = claimable(invited).exclude(player__in=presence.online(campaign.pk))
        return render(request, "campaigns/join.html", context | {"away": away[:NAMES_AT_DOOR]})
    action = Join(invite=invite, watching="watch" in request.POST, new_name=form.new_name)
    if player:
        perform(player, campaign.pk, action)
    else:
        join_as_guest(request, campaign, form.cleaned_data["name"], action)
    return redirect(campaign)


@login_not_required
def played_before(request: Visit, invite: str) -> HttpResponse:
    """Here a GET may finish what this same browser has asked for. A preview has no such cookie."""
    invited = access.invite_for(invite)
    campaign = invited.campaign
    claims = returning.claims_of(request).at(campaign)
    claim = claims.first()
    if request.htmx:
        waits = claim and not campaign.is_archived and (not claim.approved or claim.is_being_taken)
        return HttpResponse(status=204) if waits else HttpResponseClientRefresh()
    if answer := nothing_to_ask(request, campaign):
        return answer
    if request.method == "POST":
        if player_id := number(request.POST, "player"):
            returning.ask(request, campaign, invite, player_id)
            return redirect(f"{request.path}?asked")
        returning.withdraw(claims)
        return redirect(request.path)
    if claim and claim.approved:
        returning.take_up(request, claim)
        return redirect(campaign)
    context = {
        "invite": invited,
        "campaign": campaign,
        "seats": claimable(invited),
        "claim": claim,
        "asked": "asked" in request.GET,
    }
    return render(request, "campaigns/played_before.html", context)


@login_not_required
def farewell(request: HttpRequest) -> HttpResponse:
    """Where an open table sends a browser that has lost its seat, to be told so."""
    if not visitor(request):
        messages.info(request, SIGNED_OUT)
        return redirect("sign_in")
    messages.info(request, FAREWELLS.get(request.GET.get("after", ""), UNSEATED))
    return redirect("home")


def claimable(invited: access.Invite) -> QuerySet[Seat]:
    campaign = invited.campaign
    others = campaign.seats.exclude(player=campaign.owner_id).select_related("player")
    return others.filter(role=Seat.Role.SPECTATOR) if invited.is_to_watch else others


def nothing_to_ask(request: HttpRequest, campaign: Campaign) -> HttpResponse | None:
    if (player := visitor(request)) and campaign.seats.filter(player=player).exists():
        return redirect(campaign)
    if campaign.is_archived:
        return render(request, "campaigns/archived.html", {"campaign": campaign})
    return None


def join_as_guest(request: HttpRequest, campaign: Campaign, name: str, action: Join) -> None:
    """The new account stays only if it gets a seat."""
    rate_limit.check_guest(action.invite)
    guest = Player.objects.create(name=name)
    try:
        perform(guest, campaign.pk, action)
    except Refusal:
        guest.delete()
        raise
    sign_in(request, guest)
