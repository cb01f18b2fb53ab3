"""The page that imports a campaign, and the calls of its script."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse

from accounts.login import SignedIn
from rules.errors import Refusal
from sessions.errors import NotFound
from sessions.features.campaigns import starting
from sessions.features.transfer import deliveries
from sessions.features.transfer.models import Delivery
from sessions.models import Campaign
from sessions.plumbing.query import number


def begin(request: SignedIn) -> HttpResponse:
    if request.method == "POST":
        return progress(deliveries.begin(request.user, bytes_in(request, "size")))
    starting.check_may_start(request.user)
    return render(request, "transfer/import.html", {"going": deliveries.under_way(request.user)})


def carry_on(request: SignedIn, name: str) -> HttpResponse:
    if request.method == "POST":
        deliveries.add(own(request, name), bytes_in(request, "start"), request.body)
    return progress(own(request, name))


def own(request: SignedIn, name: str) -> Delivery:
    if delivery := Delivery.objects.filter(player=request.user, name=name).first():
        return delivery
    raise NotFound("This upload was left for too long, or another of yours has taken its place.")


def bytes_in(request: SignedIn, name: str) -> int:
    if (count := number(request.GET, name)) is None:
        raise Refusal(f"“{name}” must be a number of bytes.")
    return count


def progress(delivery: Delivery) -> JsonResponse:
    table = delivery.imported_as and Campaign(pk=delivery.imported_as).get_absolute_url()
    return JsonResponse(
        {
            "address": reverse("delivery", args=[delivery.name]),
            "piece": deliveries.PIECE,
            "size": delivery.size,
            "received": delivery.received,
            "imported": deliveries.imported_bytes(delivery),
            "refusal": deliveries.refusal_of(delivery),
            "table": table,
        }
    )
