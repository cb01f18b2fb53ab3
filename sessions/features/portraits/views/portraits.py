from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.login import SignedIn
from sessions import access
from sessions.errors import NotFound
from sessions.features.characters import history
from sessions.features.portraits import portraits
from sessions.features.portraits.views.editor import previewed, received
from sessions.plumbing import responses
from sheets.models import Picture
from sheets.pictures.stick_figure import stick_figure as draw_stick_figure


@responses.for_good
def picture(request: SignedIn, character_id: int, digest: str) -> HttpResponse:
    table, character = access.character_for(request.user, character_id)
    is_current = digest == character.portrait_id
    if not (is_current or (table.controls(character) and history.has_worn(character, digest))):
        raise NotFound("This character has no such picture.")
    return responses.webp(get_object_or_404(Picture, pk=digest).webp)


@responses.for_good
def stick_figure(request: SignedIn, character_id: int) -> HttpResponse:
    # It is made from the number alone, so there is nothing to keep from anyone.
    return responses.svg(draw_stick_figure(character_id))


def editor(request: SignedIn, character_id: int) -> HttpResponse:
    _, character = access.controlled_character(request.user, character_id)
    context = {
        "subject": character.pk,
        "name": str(character),
        "drawing": character.portrait and character.portrait.drawing,
        "save_url": reverse("save_portrait", args=[character_id]),
        "preview_url": reverse("preview_portrait", args=[character_id]),
    }
    return render(request, "pictures/portrait.html", context)


@require_POST
def save(request: SignedIn, character_id: int) -> HttpResponse:
    portraits.replace(request.user, character_id, *received(request))
    return HttpResponse()


@require_POST
def preview(request: SignedIn, character_id: int) -> HttpResponse:
    access.controlled_character(request.user, character_id)
    return previewed(request)
