from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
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
    if request.method == "POST":
        return posted(request, drafting)
    drafting.catch_up()
    if not tree.has(drafting.row.parts, request.GET.get("part", "game")):
        return redirect(request.path)  # Back has led to a draft that was since put in play
    shown = context(request, drafting)
    if shown["opened"]:
        return render(request, "builder/part.html", shown)
    shown["sources"] = commands.sources(request.user)
    return render(request, "builder/game.html", shown)


def posted(request: SignedIn, drafting: Drafting) -> HttpResponse:
    rate_limit.check(request.user.pk)
    clashes = drafting.type_in(request.POST.dict())
    if "HX-Request" in request.headers:
        shown = context(request, drafting) | {"clashes": clashes}
        return render(request, "builder/typed.html", shown)
    words = str(request.POST.get("do", "done")).split()
    try:
        return commands.run(request.user, drafting, words, request.FILES.get("file"))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        is_finishing = words in (["play"], ["download"])
        return redirect(f"{request.path}?check" if is_finishing else request.get_full_path())


def context(request: SignedIn, drafting: Drafting) -> dict[str, Any]:
    parts = drafting.row.parts
    problems = drafting.review.problems
    root = tree.root(parts)
    is_gentle = "check" not in request.GET
    node = tree.node(parts, request.GET["part"]) if "part" in request.GET else None
    part = node and outline.ShownPart(node, problems, is_gentle)
    seed = number(request.POST, "seed") or number(request.GET, "seed") or 1
    return {
        "campaign": drafting.campaign,
        "drafting": drafting,
        "game_name": outline.ShownPart(root, problems, is_gentle).by_key["name"],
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
