from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.login import SignedIn
from rules.errors import Refusal
from sessions import access
from sessions.errors import TooFast
from sessions.features.dispatch.courier import courier
from sessions.features.push import delivering, devices, sealing
from sessions.features.push.models import LOOK_LASTS, REASONS, USUAL, Look, Subscription
from sessions.live.hub import hub
from sessions.models import Seat
from sessions.plumbing import rate_limit
from sessions.state.table import Table

MOST_DEVICES = 10  # for a seat
A_MINUTE = 120  # of a player's requests here


@login_not_required
def service_worker(request: HttpRequest) -> HttpResponse:
    """Not a static file, since its address must never change, and sets which pages it may open."""
    return render(request, "push/worker.js", content_type="text/javascript")


def dialog(request: SignedIn, campaign_id: int) -> HttpResponse:
    table, seat = access.table_for(request.user, campaign_id), seat_at(request, campaign_id)
    return show(request, table, seat)


def show(request: SignedIn, table: Table, seat: Seat, error: str = "") -> HttpResponse:
    mine = this_browsers(request, seat)
    context = {
        "table": table,
        "is_on": mine is not None,
        "wants": mine.wants if mine else USUAL,
        "trouble": mine.trouble if mine else "",
        "reasons": REASONS,
        "key": sealing.public_key(),
        "error": error,
    }
    return render(request, "push/dialog.html", context)


def seat_at(request: SignedIn, campaign_id: int) -> Seat:
    if request.method == "POST" and not rate_limit.allows(("push", request.user.pk), A_MINUTE, 60):
        raise TooFast("Slow down.")
    return access.seat_of(request.user, campaign_id)


def this_browsers(request: SignedIn, seat: Seat) -> Subscription | None:
    return Subscription.objects.filter(seat=seat, session_key=request.session.session_key).first()


@require_POST
def subscribe(request: SignedIn, campaign_id: int) -> HttpResponse:
    table, seat = access.table_for(request.user, campaign_id), seat_at(request, campaign_id)
    devices.drop_signed_out(request.user.pk)
    try:
        save(request, table, seat)
    except Refusal as refusal:
        return show(request, table, seat, str(refusal))
    courier.wake()
    hub.redraw(campaign_id)
    return show(request, table, seat)


@transaction.atomic
def save(request: SignedIn, table: Table, seat: Seat) -> None:
    posted, key = request.POST, request.session.session_key
    device = {
        "endpoint": posted.get("endpoint", ""),
        "keys": {name: posted.get(name, "")[:200] for name in ("p256dh", "auth")},
        # Django has checked it, and it has the port that a proxy may drop from the host.
        "origin": request.headers.get("Origin") or f"{request.scheme}://{request.get_host()}",
    }
    check(new := Subscription(seat=seat, player=request.user, **device))
    others = Subscription.objects.exclude(session_key=key)
    others.filter(endpoint=new.endpoint).delete()  # whoever had this browser before
    if others.filter(seat=seat).count() >= MOST_DEVICES:
        raise Refusal(f"You have {MOST_DEVICES} devices here. Turn it off or sign out on one.")
    Subscription.objects.filter(session_key=key).update(**device)
    wants = {"wants": [each for each in REASONS if each in posted.getlist("wants")]}
    from_now, _ = delivering.standing(new, table)
    Subscription.objects.update_or_create(
        seat=seat,
        session_key=key,
        defaults=wants,
        create_defaults={"player": request.user, **device, **wants, **from_now},
    )


def check(subscription: Subscription) -> None:
    if not sealing.is_known(subscription.endpoint):
        raise Refusal("Napkin sends only to the push services of Chrome, Firefox, Safari and Edge.")
    try:
        if not all(each.isascii() and each.isprintable() for each in subscription.keys.values()):
            raise ValueError
        sealing.sealed(subscription, b"", 0)
    except ValueError:
        raise Refusal("This browser gave keys that Napkin can't use.") from None


@require_POST
def unsubscribe(request: SignedIn, campaign_id: int) -> HttpResponse:
    table, seat = access.table_for(request.user, campaign_id), seat_at(request, campaign_id)
    if mine := this_browsers(request, seat):
        mine.delete()
        hub.redraw(campaign_id)
    return show(request, table, seat)


@require_POST
def look(request: SignedIn, campaign_id: int) -> HttpResponse:
    """A tab has the table in view, or has had until now."""
    seat, now = seat_at(request, campaign_id), timezone.now()
    tab = "".join(filter(str.isalnum, request.POST.get("tab", "")[:40]))
    if Subscription.objects.filter(seat=seat).exists():
        seen = {"player": request.user, "at": now, "is_visible": "visible" in request.POST}
        with transaction.atomic():
            Look.objects.filter(seat=seat, at__lt=now - LOOK_LASTS).delete()
            Look.objects.update_or_create(seat=seat, tab=tab, defaults=seen)
    return HttpResponse(status=204)
