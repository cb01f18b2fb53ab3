"""The dialog of random tables."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from accounts.login import SignedIn
from rules.errors import Refusal
from rules.random_tables import as_markdown
from rules.random_tables.overview import from_file
from sessions import access
from sessions.errors import details_of, status_of
from sessions.features.dice import random_tables
from sessions.features.dice.actions.random_tables import SaveTable
from sessions.features.pictures import uploads
from sessions.plumbing import responses
from sessions.plumbing.query import number
from sessions.state.roster import Right
from sessions.state.table import Table

FORM = ("text", "table", "dice", "headings", "columns", "is_list")


def picked(request: SignedIn, table: Table) -> random_tables.Listed:
    return random_tables.pick(table, number(request.GET, "id"), request.GET.get("name", ""))


def listing(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    context = {"table": table, "tables": random_tables.search(table, request.GET.get("q", ""))}
    return render(
        request,
        "dice/roll_tables_found.html" if "q" in request.GET else "dice/roll_tables.html",
        context,
    )


def one(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    listed = picked(request, table)
    may_change = random_tables.may_change(table, listed)
    editing = table.campaign.random_tables.filter(pk=listed.id or 0).first() if may_change else None
    read = None if editing else listed.read()  # The form's preview shows the rows.
    context = {"table": table, "listed": listed, "read": read, "editing": editing}
    return render(request, "dice/roll_table.html", context | {"may_change": may_change})


@require_POST
def preview(request: SignedIn, campaign_id: int) -> HttpResponse:
    """How the form would be read, if it were saved now."""
    table = access.table_for(request.user, campaign_id, Right.GM)
    fields = {name: request.POST[name] for name in FORM if name in request.POST}
    try:
        form = SaveTable.model_validate({"key": "", "text": "", **fields})
        found = form.look_over() if form.text.strip() else []
    except (ValidationError, Refusal) as error:
        problem = error if isinstance(error, Refusal) else "Those corrections can't be read."
        return render(request, "dice/table_preview.html", {"problem": problem})
    saved = table.campaign.random_tables.filter(pk=form.table or 0).first() if found else None
    saved = saved if saved and random_tables.may_see(table, saved) else None
    is_changed = saved and found[0].reading and found[0].reading.table != saved.read()
    context = {"found": found, "is_changed": is_changed, "problem": ""}
    return render(request, "dice/table_preview.html", context)


@require_POST
def upload(request: SignedIn, campaign_id: int) -> HttpResponse:
    """A file's tables as text for the form, from where they go as any paste does."""
    access.table_for(request.user, campaign_id, Right.GM)
    try:
        text = uploads.decode(request.user, from_file, request.body)
    except Refusal as refusal:
        return JsonResponse(details_of(refusal), status=status_of(refusal))
    return JsonResponse({"text": text})


def download(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    tables = [picked(request, table)] if request.GET else random_tables.visible(table)
    text = "\n".join(as_markdown(each.read(), each.name) for each in tables)
    title = tables[0].name if request.GET else f"{table.campaign} tables"
    name = f"{responses.file_stem(title, 'tables')}.md"
    return responses.attachment(text, "text/markdown; charset=utf-8", name)
