"""Finding characters, and the dialogs and forms for looking after them."""

from urllib.parse import quote, unquote_to_bytes

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts import links
from accounts.login import SignedIn
from accounts.tokens import new_token
from rules.errors import Refusal
from rules.game import SECRETS
from sessions import access
from sessions.features.characters import history, placement, sheet_files, shelf
from sessions.features.characters.actions.manage import BringCharacter
from sessions.features.characters.parts.sheet import NEW_SHEET
from sessions.models import Campaign
from sessions.plumbing.query import number
from sessions.writing.writer import perform
from sheets.models import of_family

PAGE = 20
GROUPS = {"spare": "Spares", "retired": "Retired", "binned": "Bin", "shelf": "My shelf"}


def new(request: SignedIn) -> HttpResponse:
    shelf = Campaign.objects.shelf_of(request.user.pk)
    return redirect(f"{shelf.get_absolute_url()}?sheet={NEW_SHEET}")


def character(request: SignedIn, character_id: int) -> HttpResponse:
    table, _ = access.character_for(request.user, character_id)
    return redirect(f"{table.campaign.get_absolute_url()}?sheet={character_id}")


def offstage(request: SignedIn, campaign_id: int) -> HttpResponse:
    """Those who are not in play, a page at a time."""
    table = access.table_for(request.user, campaign_id)
    group = asked if (asked := request.GET.get("group", "")) in GROUPS else "spare"
    found = shelf.bringable(table) if group == "shelf" else table.placed().filter(status=group)
    if group == "binned" and not table.is_gm:
        found = found.filter(owner=table.me.id)
    pages = Paginator(found.select_related("owner").order_by("-pk"), PAGE)
    context = {"campaign": table.campaign, "groups": GROUPS, "group": group}
    page = pages.get_page(request.GET.get("page"))
    return render(request, "sheets/offstage.html", {**context, "page": page})


def menu(request: SignedIn, character_id: int) -> HttpResponse:
    table, character = access.character_for(request.user, character_id)
    is_mine = character.owner_id == table.me.id
    context = {
        "campaign": table.campaign,
        "character": character,
        "controls": table.controls(character),
        "is_mine": is_mine,
        "has_private_notes": is_mine and character.sheet[character.stored_as(SECRETS.id, SECRETS)],
        "link": is_mine and character.link and links.shareable(request, character.link_path),
        "in_play": placement.in_play(table, character.owner_id),
        "heirs": [m for m in table.roster.players.values() if m.id != character.owner_id],
        "campaigns": Campaign.objects.seating(request.user).filter(of_family(character.game_id)),
    }
    return render(request, "sheets/menu.html", context)


def past(request: SignedIn, character_id: int) -> HttpResponse:
    table, character = access.controlled_character(request.user, character_id)
    before = number(request.GET, "before")
    moments = history.page(character, table.me.id, before)
    older = moments[-1].first.pk if len(moments) == history.PAGE else None
    context = {"character": character, "moments": moments, "older": older}
    return render(
        request, "sheets/history_moments.html" if before else "sheets/history.html", context
    )


@require_POST
def bring(request: SignedIn, character_id: int) -> HttpResponse:
    """From the shelf's page, whose socket leads to the shelf and not to the campaign."""
    _, character = access.character_for(request.user, character_id)
    action = BringCharacter(key=new_token(), character=character.pk)
    perform(request.user, number(request.POST, "campaign") or 0, action)
    return redirect(character)


def download(request: SignedIn, character_id: int) -> HttpResponse:
    # Files get passed around, so private notes go in only when asked for.
    return sheet_files.download(request.user, character_id, "private" in request.GET)


def upload(request: SignedIn) -> HttpResponse:
    campaign_id = number(request.GET, "campaign") or Campaign.objects.shelf_of(request.user.pk).pk
    campaign = access.table_for(request.user, campaign_id).campaign
    error = ""
    # Another program's file is shown first, on a page that holds it until it is sent back as seen.
    file, seen = request.FILES.get("file"), request.POST.get("seen", "")
    if file or seen:
        data = file.read() if file else unquote_to_bytes(seen)
        try:
            contents = sheet_files.read(request.user, campaign_id, data)
            if file and contents.origin:
                shown = {"read": sheet_files.in_words(contents), "seen": quote(data)}
                return render(request, "sheets/import_read.html", {"campaign": campaign, **shown})
            return redirect("character", sheet_files.keep(request.user, campaign_id, contents))
        except Refusal as refusal:
            error = str(refusal)
    return render(request, "sheets/import.html", {"campaign": campaign, "error": error})
