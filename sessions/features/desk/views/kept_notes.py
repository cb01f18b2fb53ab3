"""A player's own notes, from campaigns that are gone or where they no longer sit."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST

from accounts.login import SignedIn
from sessions.errors import NotAllowed
from sessions.features.desk import notes
from sessions.features.desk.models import Note
from sessions.plumbing import responses

PAGE = 100


def listed(request: SignedIn) -> HttpResponse:
    kept = Note.objects.kept_for(request.user).select_related("campaign").defer("text", "words")
    page = Paginator(kept.order_by("-pk"), PAGE).get_page(request.GET.get("page"))
    return render(request, "desk/kept_notes.html", {"page": page})


def read(request: SignedIn, note_id: int) -> HttpResponse:
    note = notes.kept(request.user, note_id)
    context = {"note": note, "html": notes.as_html(note, "kept_illustration", note_id)}
    return render(request, "desk/kept_note.html", context)


@cache_control(private=True, max_age=3600)
def illustration(request: SignedIn, note_id: int, name: str) -> HttpResponse:
    return responses.webp(notes.picture(notes.kept(request.user, note_id), name).webp)


@require_POST
def delete(request: SignedIn, note_id: int) -> HttpResponse:
    if (note := notes.kept(request.user, note_id)).is_shared:
        raise NotAllowed("Others at that table read this note, so it stays.")
    notes.delete(note)
    return redirect("kept_notes")
