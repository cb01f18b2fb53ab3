from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST

from accounts.login import SignedIn
from sessions import access
from sessions.features.desk import notes
from sessions.features.desk.actions.notes import AddIllustration
from sessions.features.desk.buttons import Buttons
from sessions.features.pictures import uploads
from sessions.plumbing import responses
from sessions.plumbing.query import number
from sessions.state.roster import Right
from sessions.writing.writer import perform

PAGE = 50


def listed(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    is_journal = "journal" in request.GET
    words = request.GET.get("q")
    found = notes.search(table, words or "").filter(is_journal=is_journal)
    if before := number(request.GET, "before"):
        found = found.filter(pk__lt=before)
    found = found.select_related("author").prefetch_related("readers").defer("text", "words")
    page = list(found.order_by("-pk")[: PAGE + 1])
    context = {"table": table, "journal": is_journal, "notes": page[:PAGE], "more": page[PAGE:]}
    template = "desk/notes.html" if words is None else "desk/notes_found.html"
    return render(request, template, {**context, "words": words})


def read(request: SignedIn, campaign_id: int, note_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    note = notes.find(table, note_id)
    buttons = None if table.is_spectator else Buttons(table)
    context = {
        "table": table,
        "note": note,
        "html": notes.as_html(note, "illustration", campaign_id, note_id, buttons=buttons),
        "may_show": notes.may_show(table, note),
        "may_delete": notes.may_delete(table, note),
    }
    return render(
        request, "desk/note_shown.html" if "shown" in request.GET else "desk/note.html", context
    )


def edit(request: SignedIn, campaign_id: int, note_id: int | None = None) -> HttpResponse:
    table = access.table_for(request.user, campaign_id, Right.PLAYER)
    note = notes.own(table, note_id) if note_id else None
    context = {
        "table": table,
        "note": note,
        "journal": note.is_journal if note else "journal" in request.GET,
        "readers": list(note.readers.values_list("pk", flat=True)) if note else [],
    }
    return render(request, "desk/note_form.html", context)


@require_POST
def upload(request: SignedIn, campaign_id: int) -> HttpResponse:
    access.table_for(request.user, campaign_id, Right.PLAYER)
    stored = uploads.store(request.user, request.body, longest=uploads.AMONG_WORDS)
    name = perform(request.user, campaign_id, AddIllustration(picture=stored.pk))["name"]
    return HttpResponse(f"![](picture:{name})", content_type="text/plain")


@cache_control(private=True, max_age=3600)
def illustration(request: SignedIn, campaign_id: int, note_id: int, name: str) -> HttpResponse:
    note = notes.find(access.table_for(request.user, campaign_id), note_id)
    return responses.webp(notes.picture(note, name).webp)
