"""What the picture editor sends, whoever the picture is of."""

from django.http import HttpResponse
from pydantic import Base64Bytes, BaseModel

from accounts.login import SignedIn
from rules.fields import Values
from rules.validation import as_refusal
from sessions.features.pictures import uploads
from sessions.plumbing import responses
from sheets.pictures.drawing import Drawing
from sheets.pictures.process import NO_EDITS, Edits

PREVIEW_SIZE = 1536


class FromThePad(BaseModel):
    picture: Base64Bytes
    drawing: Drawing


def received(request: SignedIn) -> tuple[bytes, Edits, Values | None]:
    """From the editor: a file and how to crop it, or a picture and the strokes that made it."""
    if request.content_type != "application/json":
        return request.body, edits(request), None
    with as_refusal("The drawing"):
        sent = FromThePad.model_validate_json(request.body)
    return sent.picture, NO_EDITS, sent.drawing.model_dump(mode="json")


def edits(request: SignedIn) -> Edits:
    with as_refusal("The crop"):
        return Edits.model_validate(request.GET.dict())


def previewed(request: SignedIn) -> HttpResponse:
    return responses.webp(
        uploads.reencode(request.user, request.body, edits(request), PREVIEW_SIZE)
    )
