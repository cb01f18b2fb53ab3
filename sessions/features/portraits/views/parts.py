"""Pictures of NPCs, units, small sheets and the scene, each named by `?of=ref`."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from accounts.login import SignedIn
from rules.fields import PICTURE
from rules.sheet import Sheet
from sessions import access
from sessions.errors import NotFound
from sessions.features.pictures import uploads
from sessions.features.pictures.likeness import item_picture
from sessions.features.portraits.actions import SetPicture, which_scene
from sessions.features.portraits.views.editor import previewed, received
from sessions.plumbing import responses
from sessions.state.refs import SHARED
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.writing.writer import perform
from sheets.models import Picture
from sheets.pictures.process import MAX_SIDE

SCENE_SIZE = 1600


@responses.for_good
def stand_in(request: SignedIn, seed: int, draw: Callable[[int], str]) -> HttpResponse:
    return responses.svg(draw(seed))


@responses.for_good
def picture(request: SignedIn, campaign_id: int, digest: str) -> HttpResponse:
    world = access.table_for(request.user, campaign_id).world
    ref = request.GET.get("of", "")
    if not world.is_known(ref) or world.sheet(ref)[PICTURE] != digest:
        raise NotFound("There is no such picture.")
    return responses.webp(get_object_or_404(Picture, pk=digest).webp)


@responses.for_good
def of_item(request: SignedIn, character_id: int) -> HttpResponse:
    """Pages put the digest in its address too, so a new picture has a new address."""
    _, character = access.character_for(request.user, character_id)
    return item_picture(character, request.GET.get("of", ""))


def pictured(request: SignedIn, table: Table) -> Sheet:
    """Checked before an upload is stored. The table's own picture is the scene's."""
    ref = request.GET.get("of", "")
    if ref == SHARED:
        table.roster.require(table.me.id, Right.REFEREE)
    return table.world.play_as(ref).actor


def editor(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    sheet = pictured(request, table)
    stored = Picture.objects.filter(pk=sheet[PICTURE]).first()
    query = urlencode({"of": sheet.ref, "scene": which_scene(table)})
    context = {
        "subject": f"{campaign_id}:{sheet.ref}",
        "name": sheet.name,
        "drawing": stored and stored.drawing,
        "save_url": f"{reverse('save_picture', args=[campaign_id])}?{query}",
        "preview_url": reverse("preview_picture", args=[campaign_id]),
    }
    template = "story/picture.html" if sheet.ref == SHARED else "pictures/portrait.html"
    return render(request, template, context | {"has_picture": bool(stored)})


@require_POST
def save(request: SignedIn, campaign_id: int) -> HttpResponse:
    sheet = pictured(request, access.table_for(request.user, campaign_id))
    longest = SCENE_SIZE if sheet.ref == SHARED else MAX_SIDE
    stored = uploads.store(request.user, *received(request), longest=longest)
    action = SetPicture(ref=sheet.ref, picture=stored.pk, scene=request.GET.get("scene"))
    perform(request.user, campaign_id, action)
    return HttpResponse()


@require_POST
def preview(request: SignedIn, campaign_id: int) -> HttpResponse:
    access.table_for(request.user, campaign_id, Right.PLAYER)
    return previewed(request)
