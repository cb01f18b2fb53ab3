from django.http import HttpResponse
from django.shortcuts import render

from accounts.login import SignedIn
from sessions import access, log
from sessions.features.history import search
from sessions.plumbing.query import number
from sessions.state.table import Table


def older(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    context = {"table": table, **page_before(table, number(request.GET, "before") or 0)}
    return render(request, "log/page.html", context)


def page_before(table: Table, before: int) -> dict[str, object]:
    entries = log.before(table, before)
    return {"entries": entries, "older": len(entries) == log.PAGE}


def find(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    query = request.GET
    seqs = range(number(query, "from") or 0, number(query, "before") or table.next_seq)
    found = search.find(table, query.get("q", ""), number(query, "by"), query.get("kind", ""), seqs)
    context = {"found": found, "more": len(found) == log.PAGE, "table": table, "seqs": seqs}
    template = "log/search_results.html" if "q" in query else "log/search.html"
    return render(request, template, {**context, "kinds": search.choices()})
