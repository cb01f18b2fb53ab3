from functools import reduce
from operator import or_
from typing import Any

from ninja import Router
from pydantic import TypeAdapter

from sessions import access, log
from sessions.api.base import Call, body, schema_of
from sessions.log.facts import kinds
from sessions.writing import catalogue
from sessions.writing.action import Id
from sessions.writing.writer import perform

router = Router(tags=["campaigns"])


def event_schema() -> dict[str, Any]:
    """Each kind's fact, with what every event has."""
    facts = schema_of(TypeAdapter(reduce(or_, kinds().values())))["anyOf"]
    for kind, fact in zip(kinds(), facts, strict=True):
        at = {"type": "string", "format": "date-time"}
        own = {"seq": {"type": "integer"}, "kind": {"const": kind}, "at": at}
        # It may also say what it has made.
        fact.update(properties=own | fact["properties"], required=[*own], additionalProperties=True)
    return {"oneOf": facts}


def answer(description: str, schema: dict[str, Any]) -> dict[str, Any]:
    content = {"application/json": {"schema": schema}}
    return {"responses": {200: {"description": description, "content": content}}}


EVENT = event_schema()
ANSWER = answer("Its `seq`, `kind` and `at`, what it made, and its kind's fields", EVENT)
PAGE = answer(
    "Events of these types",
    {"type": "object", "properties": {"events": {"type": "array", "items": EVENT}}},
)


@router.post(
    "campaigns/{campaign_id}/actions", openapi_extra=body(schema_of(catalogue.adapter())) | ANSWER
)
def act(request: Call, campaign_id: Id) -> log.View:
    """Do anything that the table page can. The answer is the event, as you may see it."""
    return perform(request.auth, campaign_id, catalogue.parse(request.body))


@router.get("campaigns/{campaign_id}/events", openapi_extra=PAGE)
def events(request: Call, campaign_id: Id, after: int = 0) -> dict[str, list[log.View]]:
    """A page of the events that you may see, oldest first. It is empty at the end.

    The socket at `/ws/campaigns/ID/?after=N&format=json` sends the same as they happen, each as
    `{"event": …}`. An earlier one that has changed comes again as `{"amended": …}`.
    """
    return {"events": log.after(access.table_for(request.auth, campaign_id), after)}
