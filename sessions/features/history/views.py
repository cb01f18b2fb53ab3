from django.http import HttpResponse
from django.shortcuts import render

from accounts.login import SignedIn
from sessions import access, log
from sessions.features.history import paging, search, transcripts
from sessions.features.pictures import uploads
from sessions.plumbing import db_worker, responses
from sessions.plumbing.query import number


def older(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    context = {"table": table, **paging.page_before(table, number(request.GET, "before") or 0)}
    return render(request, "log/page.html", context)


def later(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    seqs = range(number(request.GET, "from") or 0, number(request.GET, "before") or 0)
    page = paging.page_among(table, seqs, from_end="upwards" in request.GET)
    return render(request, "log/page_later.html", {"table": table, **page})


def transcript(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    stretch = transcripts.Stretch.asked_for(request.GET.dict())
    job = db_worker.job(
        f"{transcripts.__name__}.write", request.user.pk, campaign_id, stretch.model_dump()
    )
    part = "-session" if stretch.first else ""
    name = f"{responses.file_stem(table.campaign, 'campaign')}{part}-transcript.md"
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
