"""Moving a campaign: out as a file, and its players after it."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from accounts.login import SignedIn, sign_in, visitor
from rules.errors import Refusal
from sessions import access
from sessions.errors import NotFound
from sessions.features.campaigns import returning
from sessions.features.combat.records import exportable
from sessions.features.transfer import moving
from sessions.features.transfer.actions import USED, TakeSeat
from sessions.models import Seat
from sessions.plumbing import responses
from sessions.state.roster import Right


def about_export(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id, Right.PLAYER)
    context = {"table": table, "loses_fight": table.world.fight and not exportable(table)}
    return render(request, "transfer/export.html", context)


def download(request: SignedIn, campaign_id: int) -> HttpResponseBase:
    table = access.table_for(request.user, campaign_id, Right.PLAYER)
    if table.campaign.is_shelf:
        raise Refusal("Characters on your shelf are saved one by one, or with your account's data.")
    name = f"{responses.file_stem(table.campaign, 'campaign')}.napkin"
    file = moving.written(request.user, "file.exporting.export", campaign_id)
    return responses.download(file, "application/octet-stream", name)


@login_not_required
def claim(request: HttpRequest, link: str) -> HttpResponse:
    seat = Seat.objects.filter(link=link).select_related("player", "campaign").first()
    if seat is None:
        raise NotFound(USED)
    if request.method != "POST":
        return render(request, "transfer/claim.html", {"seat": seat})
    player = visitor(request) or seat.player
    returning.take_seat(player.pk, seat.campaign_id, TakeSeat(link=link))
    if player == seat.player:
        sign_in(request, player)
    return redirect(seat.campaign)
