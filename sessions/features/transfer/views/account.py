from django.contrib import auth, messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from accounts.login import SignedIn
from accounts.models import Player
from sessions.features.transfer import moving, own_data
from sessions.models import Campaign
from sessions.plumbing import responses
from sessions.plumbing.text import folded


def download(request: SignedIn) -> HttpResponseBase:
    file = moving.written(request.user, "own_data.gather")
    return responses.download(file, "application/zip", "my-napkin-data.zip")


def delete(request: SignedIn) -> HttpResponse:
    player = request.user
    typed = request.POST.get("name")
    is_needed = player.is_host and not Player.objects.hosts().exclude(pk=player.pk).exists()
    if typed and folded(typed) == folded(player.name) and not is_needed:
        own_data.erase(player)
        auth.logout(request)
        messages.success(request, "Your account is deleted.")
        return redirect("sign_in")
    owned = Campaign.objects.shared().seating(player).filter(owner=player)
    context = {
        "typed": typed,
        "is_needed": is_needed,
        "owned": owned,
    }
    return render(request, "transfer/delete_account.html", context)
