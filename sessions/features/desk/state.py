from datetime import datetime, timedelta
from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from sessions.plumbing.moments import Moment
from sessions.state.keys import Key

BOUNDARIES = "boundaries"  # a topic


class Plan(TypedDict):
    at: Moment
    hours: Annotated[int, Field(ge=1, le=24)]
    place: Annotated[str, Field(max_length=600)]
    uid: NotRequired[Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")] | None]


def end_of(plan: Plan) -> datetime:
    return datetime.fromisoformat(plan["at"]) + timedelta(hours=plan["hours"])


NEXT_SESSION = Key[Plan]("next_session", Plan)
