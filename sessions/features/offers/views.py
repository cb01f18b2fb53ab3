from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.login import SignedIn
from sessions import access
from sessions.errors import NotFound
from sessions.features.offers import offering
from sessions.plumbing import markdown
from sessions.plumbing.query import choices
from sheets.models import find_game


def preview(request: SignedIn, campaign_id: int) -> HttpResponse:
    """The label of a move's button, odds included, for the choices made so far."""
    table = access.table_for(request.user, campaign_id)
    world = table.world
    ref = request.GET.get("actor", "")
    play = world.play_as(ref)
    move = world.game_of(ref).move(request.GET.get("move", ""))
    if move not in offering.repertoire(table, ref):
        raise NotFound(f"{play.actor.name} has no such move.")
    button = offering.button(move, play, choices(request.GET))
    return render(request, "moves/form_button.html", {"button": button})


@login_not_required
def rules(request: HttpRequest, game_id: str) -> HttpResponse:
    template = "story/rules_rules.html" if "HX-Request" in request.headers else "story/rules.html"
    game = find_game(game_id)
    return render(request, template, {"game": game, "page": markdown.render(game.rules_page)})
