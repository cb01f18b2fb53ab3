from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.login import SignedIn
from rules.validation import as_refusal
from sessions import access
from sessions.errors import NotFound
from sessions.features.board import faces, sync, visibility
from sessions.features.board.actions.boards import SetBackground, Settings
from sessions.features.board.shapes import BACKGROUND_PIXELS
from sessions.features.pictures import uploads
from sessions.plumbing import responses
from sessions.plumbing.query import number
from sessions.state.roster import Right
from sessions.writing.writer import perform
from sheets.models import Picture
from sheets.pictures.decode import MAX_BYTES

INKS = {"Black": "#26231f", "Red": "#c8371f", "Yellow": "#f2b824", "Green": "#2f8a4f"}
INKS |= {"Blue": "#2a62c0", "White": "#ffffff"}


def frame(request: SignedIn, campaign_id: int) -> HttpResponse:
    access.table_for(request.user, campaign_id)
    return render(request, "board/frame.html", {"inks": INKS})


@never_cache
def whats_new(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    after, held, wanted = (number(request.GET, name) for name in ("after", "held", "wanted"))
    data = sync.since(table, after or 0, held, wanted)
    return JsonResponse(data, json_dumps_params={"separators": (",", ":")})


def settings(request: SignedIn, campaign_id: int, board_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id, Right.REFEREE)
    context = {"board": visibility.board(table, board_id), "most_bytes": MAX_BYTES}
    return render(request, "board/settings.html", context)


def tokens(request: SignedIn, campaign_id: int, board_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id, Right.PLAYER)
    board = visibility.board(table, board_id)
    mine = {ref: who for ref, who in faces.known(table).items() if faces.is_own(table, ref)}
    placed = set(board.tokens.values_list("ref", flat=True))
    context = {
        "table": table,
        "board": board,
        "waiting": [(ref, faces.face(table, ref, mine[ref])) for ref in mine if ref not in placed],
        "withheld": visibility.withheld(table, board, mine),
    }
    return render(request, "board/tokens.html", context)


@responses.for_good
def background(request: SignedIn, campaign_id: int, board_id: int, digest: str) -> HttpResponse:
    if (
        visibility.board(access.table_for(request.user, campaign_id), board_id).background_id
        != digest
    ):
        raise NotFound("There is no such picture.")
    return responses.webp(get_object_or_404(Picture, pk=digest).webp)


@require_POST
def upload(request: SignedIn, campaign_id: int, board_id: int) -> HttpResponse:
    """The body is the picture, and the query holds the settings that are saved with it."""
    visibility.board(access.table_for(request.user, campaign_id, Right.REFEREE), board_id)
    with as_refusal("The board"):
        chosen = Settings.model_validate(request.GET.dict())
    webp = uploads.reencode(request.user, request.body, longest=BACKGROUND_PIXELS)
    picture = uploads.keep(request.user, webp)
    action = SetBackground(board=board_id, picture=picture.pk, settings=chosen)
    perform(request.user, campaign_id, action)
    return HttpResponse()
