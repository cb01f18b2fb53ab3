from django.http import HttpResponse
from django.shortcuts import render

from accounts.login import SignedIn
from sessions import access
from sessions.features.story.actions.game_sessions import stored
from sessions.plumbing import markdown, responses
from sessions.state.roster import Right


def scene(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    context = {
        "table": table,
        "editing": table.state["scene"] if "edit" in request.GET else None,
        "can_roll": table.game.story.roll_scene is not None,
        "next_teller": table.roster.members[table.roster.next_teller],
    }
    return render(request, "story/scene.html", context)


def sessions(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    listed = table.campaign.game_sessions.filter(values__has_key="number").order_by("-pk")
    context = {
        "table": table,
        "sessions": listed.values_list("pk", "values__number", "values__started", "values__came"),
        "may_organise": table.roster.has(table.me.id, Right.ORGANISER),
    }
    return render(request, "story/sessions.html", context)


def session(request: SignedIn, campaign_id: int, session_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    values = stored(table, session_id).values
    context = {
        "table": table,
        "id": session_id,
        "session": values,
        "recap": markdown.render(values.get("recap", "")),
        "may_organise": table.roster.has(table.me.id, Right.ORGANISER),
    }
    return render(request, "story/session.html", context)


def recap_file(request: SignedIn, campaign_id: int, session_id: int) -> HttpResponse:
    values = stored(access.table_for(request.user, campaign_id), session_id).values
    recap = values.get("recap", "")
    name = f"session-{values['number']}.md"
    return responses.attachment(recap, "text/markdown; charset=utf-8", name)
