from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.login import SignedIn
from rules.validation import as_refusal
from sessions import access, log
from sessions.errors import NotFound
from sessions.features.board import faces, maps, sync, tiling, uploading, visibility
from sessions.features.board.actions.boards import SetMap, Settings
from sessions.features.board.models import Tile
from sessions.parts.tree import PartTree
from sessions.plumbing import generation, responses
from sessions.plumbing.query import number
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.writing.writer import perform

INKS = {"Black": "#26231f", "Red": "#c8371f", "Yellow": "#f2b824", "Green": "#2f8a4f"}
INKS |= {"Blue": "#2a62c0", "White": "#ffffff"}
GRIDS = {"square": "Squares", "hex": "Hexes in rows", "flat_hex": "Hexes in columns"}


def viewers(request: SignedIn, campaign_id: int) -> tuple[Table, Table]:
    """Who is asking, and whose eyes they look with."""
    table = access.table_for(request.user, campaign_id)
    match request.GET.get("as"):
        case "onlooker":
            return (onlooker := access.onlooker(table)), onlooker
        case "player" if table.is_referee:
            return table, access.onlooker(table)
    return table, table


def frame(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    return render(request, "board/frame.html", {"table": table, "inks": INKS})


def screen(request: SignedIn, campaign_id: int) -> HttpResponse:
    """The board and the latest roll, with nothing on it that is for whoever opened it."""
    table = access.onlooker(access.table_for(request.user, campaign_id))
    (panel,) = PartTree(only="faces").check_all(table)
    context = {
        "table": table,
        "campaign": table.campaign,
        "generation": generation.current(),
        "faces": mark_safe(panel.html),
        "entries": log.before(table, table.next_seq),
    }
    return render(request, "board/screen.html", context)


@never_cache
def whats_new(request: SignedIn, campaign_id: int) -> HttpResponse:
    table, eyes = viewers(request, campaign_id)
    after, held, wanted = (number(request.GET, name) for name in ("after", "held", "wanted"))
    data = sync.since(table, eyes, sync.Held(held, after), wanted)
    return JsonResponse(data, json_dumps_params={"separators": (",", ":")})


def settings(request: SignedIn, campaign_id: int, board_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id, Right.REFEREE)
    context = {
        "table": table,
        "board": visibility.board(table, board_id),
        "grids": GRIDS,
        "most_bytes": tiling.MAX_BYTES,
    }
    return render(request, "board/settings.html", context)


def tokens(request: SignedIn, campaign_id: int, board_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id, Right.PLAYER)
    board = visibility.board(table, board_id)
    mine = {ref: who for ref, who in faces.known(table).items() if faces.is_own(table, ref)}
    placed = set(board.tokens.values_list("ref", flat=True))
    context = {
        "table": table,
        "board": board,
        "inks": INKS,
        "waiting": [(ref, faces.face(table, ref, mine[ref])) for ref in mine if ref not in placed],
        "withheld": visibility.withheld(table, board, mine),
    }
    return render(request, "board/tokens.html", context)


def tile(
    request: SignedIn, campaign_id: int, board_id: int, version: str, **place: int
) -> HttpResponse:
    """Always as it is now. Under a version that has passed, it is not to be cached."""
    table, eyes = viewers(request, campaign_id)
    board = visibility.board(table, board_id)
    at = place["level"], place["column"], place["row"]
    # Of this very map, since the next one may have come with fog.
    tiles = Tile.objects.filter(board=board, board__map_seq=board.map_seq, **place)
    found = (
        board.background_id if at == maps.WHOLE else tiles.values_list("picture", flat=True).first()
    )
    if found is None:
        raise NotFound("There is no such part of the map.")
    webp = maps.stored(found) if eyes.is_referee else maps.for_players(board, at, found)
    response = responses.webp(webp)
    if version == maps.version(board, is_whole=eyes.is_referee):
        patch_cache_control(response, **responses.FOR_GOOD)
    return response


@require_POST
def upload(request: SignedIn, campaign_id: int, board_id: int) -> HttpResponse:
    """The body is the map, and the query holds the settings that are saved with it."""
    visibility.board(access.table_for(request.user, campaign_id, Right.REFEREE), board_id)
    with as_refusal("The board"):
        chosen = Settings.model_validate(request.GET.dict())
    new, squares = uploading.take_in(request.user, campaign_id, request.body)
    given: dict[str, object] = {"background_x": 0, "background_y": 0}
    if squares:
        given |= {"background_squares": squares, "has_grid": True, "grid": chosen.grid or "square"}
    action = SetMap(board=board_id, map=new, settings=chosen.model_copy(update=given))
    perform(request.user, campaign_id, action)
    return HttpResponse()
