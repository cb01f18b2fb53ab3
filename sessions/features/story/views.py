from django.http import HttpResponse
from django.shortcuts import render

from accounts.login import SignedIn
from sessions import access
from sessions.features.story.actions.game_sessions import stored
from sessions.features.story.state import HAS_TOLD, SCENE, SESSION, SESSIONS
from sessions.plumbing import markdown, responses
from sessions.state.keys import TELLER
from sessions.state.roster import Right


def scene(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    context = {
        "editing": table.state[SCENE] if "edit" in request.GET else None,
        "is_handed_on": table.state[HAS_TOLD] and table.state[TELLER],
        "can_roll": table.game.story.roll_scene is not None,
        "next_teller": table.roster.members[table.roster.next_teller],
    }
    return render(request, "story/scene.html", context)


def sessions(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    listed = table.campaign.game_sessions.filter(values__has_key="number").order_by("-pk")
    context = {
        "table": table,
        "is_on": table.state[SESSION],
        "begun": table.state[SESSIONS] or 0,
        "sessions": listed.values_list("pk", "values__number", "values__started", "values__came"),
        "may_organise": table.has(Right.ORGANISER),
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
        "may_organise": table.has(Right.ORGANISER),
    }
    return render(request, "story/session.html", context)


def recap_file(request: SignedIn, campaign_id: int, session_id: int) -> HttpResponse:
    values = stored(access.table_for(request.user, campaign_id), session_id).values
    recap = values.get("recap", "")
    name = f"session-{values['number']}.md"
    return responses.attachment(recap, "text/markdown; charset=utf-8", name)
