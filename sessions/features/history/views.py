from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from accounts.login import SignedIn
from sessions import access, log
from sessions.features.history import search, transcripts
from sessions.features.pictures import uploads
from sessions.plumbing import db_worker, responses
from sessions.plumbing.query import number
from sessions.state.table import Table

LEAD_IN = 5  # events before the one that is wanted


def older(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    context = {"table": table, **page_before(table, number(request.GET, "before") or 0)}
    return render(request, "log/page.html", context)


def page_before(table: Table, before: int) -> dict[str, Any]:
    entries = log.before(table, before)
    return {"entries": entries, "older": len(entries) == log.PAGE}


def later(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    seqs = range(number(request.GET, "from") or 0, number(request.GET, "before") or 0)
    page = page_among(table, seqs, from_end="upwards" in request.GET)
    return render(request, "log/page_later.html", {"table": table, **page})


def page_among(table: Table, seqs: range, from_end: bool = False) -> dict[str, object]:
    """With the numbers that are left, if there are more."""
    if from_end:
        last = [each for each in log.before(table, seqs.stop) if each["seq"] in seqs]
        gap = range(seqs.start, last[0]["seq"]) if len(last) == log.PAGE else None
        return {"entries": [], "gap": gap, "newest": last}
    found = log.since(table, seqs, log.PAGE + 1)
    gap = range(found[-1]["seq"], seqs.stop) if len(found) > log.PAGE else None
    return {"entries": found[: log.PAGE], "gap": gap, "newest": []}


def pages_from(table: Table, seq: int) -> dict[str, object]:
    """The last page and, if this entry is before that, a page around it too."""
    page = page_before(table, table.next_seq)
    last = page["entries"]
    if page["older"] and seq <= last[0]["seq"]:
        around = page_among(table, range(max(seq - LEAD_IN, 0), last[0]["seq"]))
        if around["entries"]:
            return {**around, "older": seq > LEAD_IN, "newest": last}
    return {**page, "gap": None, "newest": []}


def transcript(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    stretch = transcripts.Stretch.asked_for(request.GET.dict())
    job = db_worker.job(
        f"{transcripts.__name__}.write", request.user.pk, campaign_id, stretch.model_dump()
    )
    name = f"{responses.file_stem(table.campaign, 'campaign')}-transcript.md"
    return responses.attachment(
        uploads.decode(request.user, *job), "text/markdown; charset=utf-8", name
    )


def find(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    query = request.GET
    seqs = range(number(query, "from") or 0, number(query, "before") or table.next_seq)
    found = search.find(table, query.get("q", ""), number(query, "by"), query.get("kind", ""), seqs)
    context = {"found": found, "more": len(found) == log.PAGE, "table": table, "seqs": seqs}
    template = "log/search_results.html" if "q" in query else "log/search.html"
    return render(request, template, {**context, "kinds": search.choices()})
