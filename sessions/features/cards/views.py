from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from accounts.login import SignedIn
from sessions import access
from sessions.features.cards import cards


def put_away(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    page = Paginator(cards.put_away(table), 30).get_page(request.GET.get("page"))
    listed = [(each.pk, each.values, cards.progress(each)) for each in page]
    return render(request, "cards/put_away.html", {"table": table, "page": page, "cards": listed})
