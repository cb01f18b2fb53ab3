from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.login import SignedIn
from rules.errors import Refusal
from rules.games.homemade.drafts import tree
from sessions.features.builder import commands, outline, preview
from sessions.features.builder.drafting import Drafting
from sessions.plumbing import rate_limit
from sessions.plumbing.query import choices, number


@never_cache  # or Back would show an older draft, ready to be saved over the newer
def builder(request: SignedIn, campaign_id: int) -> HttpResponse:
    drafting = Drafting.by_owner(request.user, campaign_id)
    refused = ""
    if request.method == "POST":
        rate_limit.check(request.user.pk)
        clashes = drafting.type_in(request.POST.dict())
        if "HX-Request" in request.headers:
            return render(
                request, "builder/typed.html", context(request, drafting) | {"clashes": clashes}
            )
        try:
            words = str(request.POST.get("do", "done")).split()
            upload = request.FILES.get("file")
            return commands.run(request.user, drafting, words, upload)
        except Refusal as refusal:
            refused = str(refusal)
    shown = {**context(request, drafting), "refusal": refused}
    if shown["opened"]:
        return render(request, "builder/part.html", shown)
    shown["sources"] = commands.sources(request.user)
    return render(request, "builder/game.html", shown)


def context(request: SignedIn, drafting: Drafting) -> dict[str, Any]:
    parts = drafting.row.parts
    problems = drafting.review.problems
    root = tree.root(parts)
    is_finishing = request.POST.get("do") in ("play", "download")
    node = tree.node(parts, request.GET["part"]) if "part" in request.GET else None
    part = node and outline.ShownPart(node, problems, is_gentle="check" not in request.GET)
    seed = number(request.POST, "seed") or number(request.GET, "seed") or 1
    return {
        "campaign": drafting.campaign,
        "drafting": drafting,
        "game_name": outline.ShownPart(root, problems, is_gentle=not is_finishing).by_key["name"],
        "game": outline.ShownPart(root, problems),
        "opened": part,
        "names": outline.names(root),
        "seed": seed,
        "preview": preview.shown(drafting.preview, seed, node),
    }


def trial(request: SignedIn, campaign_id: int) -> HttpResponse:
    """A move of the draft: its odds for these choices and, with `roll`, one try of it."""
    if (game := Drafting.by_owner(request.user, campaign_id).preview) is None:
        raise Refusal("Mend the game's mistakes first.")
    seed = number(request.GET, "seed") or 1
    move = request.GET.get("move", "")
    tried = preview.tried(game, seed, move, choices(request.GET), "roll" in request.GET)
    return render(request, "builder/preview_tried.html", tried)
