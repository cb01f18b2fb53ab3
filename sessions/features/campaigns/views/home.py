from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.login import SignedIn
from sessions.features.campaigns import starting
from sessions.features.campaigns.demo import lay_table
from sessions.features.campaigns.forms import CampaignForm
from sessions.features.desk.models import Note
from sessions.features.unread import news
from sessions.models import Campaign


def home(request: SignedIn) -> HttpResponse:
    player = request.user
    form = CampaignForm(request.POST or None)
    if form.is_valid():
        name = form.cleaned_data["name"] or f"{player.name}'s table"
        campaign = starting.start_campaign(player, name, form.cleaned_data["game"])
        if form.cleaned_data["game"] == starting.OWN_GAME:
            return redirect("builder", campaign.pk)
        return redirect(f"{campaign.get_absolute_url()}#invite")
    campaigns = Campaign.objects.shared().annotate(players=Count("seats")).seating(player)
    characters = player.characters.filter(placement__campaign__arriving_since=None)
    characters = characters.select_related("placement__campaign").order_by("-pk")
    context = {
        "form": form,
        "news": news.for_home(player),
        "campaigns": campaigns.filter(is_archived=False).order_by("-pk"),
        "archived": campaigns.filter(is_archived=True).order_by("-pk"),
        "passed_on": Campaign.objects.filter(seats__former__player=player)
        .exclude(seats__player=player)
        .distinct(),
        "kept_notes": Note.objects.kept_for(player).count(),
        "characters": [c for c in characters if c.is_active],
        "put_away": {
            "Retired": [c for c in characters if c.status == c.Status.RETIRED],
            "Bin": [c for c in characters if c.status == c.Status.BINNED],
        },
    }
    return render(request, "campaigns/home.html", context)


@require_POST
def demo(request: SignedIn) -> HttpResponse:
    return redirect(lay_table(request.user))
