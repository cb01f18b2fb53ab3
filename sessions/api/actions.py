from functools import reduce
from operator import or_

from ninja import Router
from pydantic import TypeAdapter

from sessions import access, log
from sessions.api.base import Call, body, schema_of
from sessions.log.facts import Fact, kinds
from sessions.writing import catalogue
from sessions.writing.action import Id
from sessions.writing.writer import perform

router = Router(tags=["campaigns"])

ANY_FACT: TypeAdapter[Fact] = TypeAdapter(reduce(or_, kinds().values()))
ANSWER = {
    "responses": {
        200: {
            "description": "Its `seq`, `kind` and `at`, what it made, and its kind's fields",
            "content": {"application/json": {"schema": schema_of(ANY_FACT)}},
        }
    }
}


@router.post(
    "campaigns/{campaign_id}/actions", openapi_extra=body(schema_of(catalogue.adapter())) | ANSWER
)
def act(request: Call, campaign_id: Id) -> log.View:
    """Do anything that the table page can. The answer is the event, as you may see it."""
    return perform(request.auth, campaign_id, catalogue.parse(request.body))


@router.get("campaigns/{campaign_id}/events")
def events(request: Call, campaign_id: Id, after: int = 0) -> dict[str, list[log.View]]:
    """A page of the events that you may see, oldest first. It is empty at the end."""
    return {"events": log.after(access.table_for(request.auth, campaign_id), after)}
