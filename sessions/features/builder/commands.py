"""The builder's buttons. Each is named by a few words, such as `add 12 outcome`."""

import json
from zlib import crc32

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.models import Player
from rules import games
from rules.errors import Refusal
from rules.fields import Values
from rules.game import Game
from rules.games.homemade import file
from rules.games.homemade.drafts import tree
from sessions.features.builder.actions import ChangeGame
from sessions.features.builder.drafting import Drafting
from sessions.features.pictures import uploads
from sessions.models import Campaign
from sessions.plumbing import responses
from sessions.writing.writer import perform


def page_of(part: tree.Node) -> tree.Node:
    """The part whose page this one is on."""
    return page_of(part.parent) if part.parent and part.parent.parent else part


def edit(drafting: Drafting, verb: str, handle: str = "game", key: str = "", kind: str = "") -> str:
    """Returns the end of the address to go to next."""
    with drafting.changing() as parts:
        drafting.follow_renames(parts)
        part = tree.node(parts, handle)
        if verb == "add":
            part = tree.add(parts, part, key, kind)
            return f"?part={page_of(part).id}&new={part.id}"
        if part.parent is None or part.id == "fight":
            return ""
        if verb == "up":
            tree.move_up(part)
        elif verb in ("remove", "restore"):
            part.values["removed"] = verb == "remove"
        page = page_of(part)
        return f"#part-{part.id}" if page.id == part.id else f"?part={page.id}#part-{part.id}"


def sources(player: Player) -> dict[str, Game]:
    """What a draft can start from: a starter, the library, and this player's own games."""
    campaigns = Campaign.objects.shared().filter(owner=player).order_by("-pk")[:20]
    played = (each.game for each in campaigns)
    own = {g.id: g for g in played if g and g.is_homemade and not g.is_shipped}
    return {**games.STARTERS, **games.LIBRARY, **own}


def read(player: Player, data: bytes) -> Values:
    return uploads.decode(player, games.read_file, data)


def put_in_play(player: Player, drafting: Drafting, definition: Values) -> None:
    """Asking twice, one after the other or both at once, changes the game once."""
    if definition != drafting.saved:
        campaign = drafting.campaign
        digest = crc32(json.dumps(definition, sort_keys=True).encode())
        key = f"game {digest} in {campaign.pk} after {drafting.last_seq}"
        perform(player, campaign.pk, ChangeGame(key=key, definition=definition))


def run(player: Player, drafting: Drafting, words: list[str], upload: object) -> HttpResponse:
    after = ""
    match words:
        case ["play"]:
            if drafting.is_stored:  # a second tap finds none
                put_in_play(player, drafting, drafting.finished)
                drafting.discard()
            return redirect(drafting.campaign)
        case ["download"]:
            return download(drafting.finished)
        case ["open"]:
            if not isinstance(upload, UploadedFile):
                raise Refusal("Choose a file first.")
            drafting.start_from(read(player, upload.read(file.MAX_BYTES + 1)))
        case ["from", which]:
            known = {name: game.definition or {} for name, game in sources(player).items()}
            known |= {"nothing": {}, "saved": drafting.saved}
            if which not in known:
                raise Refusal("There is no such game to start from.")
            drafting.start_from(known[which])
        case ["back"]:
            drafting.swap_back()
        case [verb, *rest] if len(rest) < 4:
            after = edit(drafting, verb, *rest)
    return redirect(reverse("builder", args=[drafting.campaign.pk]) + after)


def download(definition: Values) -> HttpResponse:
    name = f"{responses.file_stem(definition['name'], 'game')}.toml"
    return responses.attachment(file.write(definition), "application/toml", name)
