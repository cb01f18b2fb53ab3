"""Sheets away from the table: on paper, and behind a read-only link."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.login import SignedIn
from sessions import access
from sessions.features.pictures.likeness import item_picture, stand_in
from sessions.plumbing import responses
from sheets.display import Display
from sheets.models import Character, find_game


def printed(request: SignedIn, character_id: int) -> HttpResponse:
    _, character = access.character_for(request.user, character_id)
    is_mine = character.owner_id == request.user.pk
    # Paper lies about on the table, so private notes are printed only when asked for.
    sheet = Display.of(character, is_owner=is_mine and "private" in request.GET)
    return on_paper(request, sheet, portrait=character.portrait_url, is_mine=is_mine)


def blank(request: SignedIn, game_id: str) -> HttpResponse:
    return on_paper(request, Display.of(Character(game_id=find_game(game_id).id)), blank=True)


@login_not_required
def linked(request: HttpRequest, link: str) -> HttpResponse:
    character = access.linked_character(link)
    sheet = Display.of(character)
    portrait = f"{character.link_path}portrait"
    if "print" in request.GET:
        return on_paper(request, sheet, portrait=portrait, by_link=True)
    context = {"character": character, "sheet": sheet, "portrait": portrait, "by_link": True}
    return render(request, "sheets/linked.html", context)


@login_not_required
def linked_portrait(request: HttpRequest, link: str) -> HttpResponse:
    """Never cached, so that it ends with the link."""
    character = access.linked_character(link)
    if path := request.GET.get("of"):
        return item_picture(character, path)
    if character.portrait is None:
        return stand_in(character, character.pk)
    return responses.webp(character.portrait.webp)


def on_paper(request: HttpRequest, sheet: Display, **more: object) -> HttpResponse:
    usual = {"blank": False, "is_mine": False, "by_link": False, "portrait": ""}
    context = {"character": sheet.holder, "sheet": sheet} | usual | more
    return render(request, sheet.templates("print"), context)
