"""The builder's page for a Datasworn file: open it, see how it was read, and add its assets."""

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from pydantic import ValidationError

from accounts.login import SignedIn
from rules.errors import Refusal
from rules.games.homemade import assets
from rules.games.homemade.assets import ASSETS, Asset
from rules.games.homemade.drafts import stocking
from sessions.features.builder.drafting import Drafting
from sessions.features.pictures import uploads
from sessions.plumbing import rate_limit


@never_cache
def page(request: SignedIn, campaign_id: int) -> HttpResponse:
    drafting = Drafting.by_owner(request.user, campaign_id)
    if drafting.extends:
        raise Refusal("Assets can be added only to a game that is made in the builder.")
    read: list[Asset] = []
    refused = ""
    if request.method == "POST":
        try:
            read = sent(request)
            if "read" in request.POST:
                add(request, drafting, read)
                return redirect("builder", campaign_id)
        except Refusal as refusal:
            refused = str(refusal)
    parts = drafting.row.parts
    shown = {
        "campaign": drafting.campaign,
        "refusal": refused,
        "assets": read,
        "as_read": ASSETS.dump_json(read).decode(),
        "credits": list(dict.fromkeys(each.credit for each in read)),
        "lists": stocking.lists_in(parts),
        "usual": stocking.usual(parts),
    }
    return render(request, "builder/assets.html", shown)


def sent(request: SignedIn) -> list[Asset]:
    """Nothing is kept between the two steps: what was read comes back with the form."""
    if "read" in request.POST:
        try:
            return ASSETS.validate_json(str(request.POST["read"]))
        except ValidationError:
            raise Refusal("Those assets did not arrive whole. Open the file again.") from None
    if not isinstance(upload := request.FILES.get("file"), UploadedFile):
        raise Refusal("Choose a file first.")
    return uploads.decode(request.user, assets.read, upload.read(assets.MAX_BYTES + 1))


def add(request: SignedIn, drafting: Drafting, read: list[Asset]) -> None:
    rate_limit.check(request.user.pk)
    ticked = request.POST.getlist("asset")
    if not (wanted := [each for number, each in enumerate(read) if str(number) in ticked]):
        raise Refusal("Tick at least one asset.")
    with drafting.changing() as parts:
        listing = stocking.stock(parts, str(request.POST.get("list", "")), wanted)
    count = f"{len(wanted)} asset{'s' * (len(wanted) > 1)}"
    messages.success(request, f"Added {count} to {listing.name}. Put it in play when you're ready.")
