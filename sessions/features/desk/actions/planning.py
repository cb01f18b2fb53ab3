from datetime import UTC, datetime
from typing import Literal

from django.utils import timezone
from pydantic import AwareDatetime, Field

from accounts.tokens import digest, new_token
from rules.errors import Refusal
from rules.fields import Text
from sessions.features.desk.facts import Planned
from sessions.features.desk.state import NEXT_SESSION, Plan
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.writing.action import Action, Entry, note
from sessions.writing.rewriting import fingerprint

PLACE = Text("place", "The place", longest=200)
YEARS = range(2000, 2200)


class PlanSession(Action):
    """Say when the next session is: `at` is ISO 8601 with an offset. With none, call it off."""

    right = Right.ORGANISER

    action: Literal["plan_session"] = "plan_session"
    at: AwareDatetime | None = None
    hours: int = Field(3, ge=1, le=24)
    place: str = ""
    was: str | None = None  # the fingerprint of the plan that its form was drawn with

    def run(self, table: Table) -> Entry:
        earlier = table.state[NEXT_SESSION]
        if self.was not in (None, fingerprint_of(earlier)):
            raise Refusal("The next session was changed meanwhile. Open Sessions again to see it.")
        if self.at is None:
            table.state[NEXT_SESSION] = None
            return note(f"{table.me.name} calls off the next session.")
        if self.at.year not in YEARS:
            raise Refusal(f"The year must be from {YEARS[0]} to {YEARS[-1]}.")
        at = self.at.astimezone(UTC).isoformat()
        # A calendar replaces its copy of an evening that moves, and must keep every other.
        is_moved = earlier and datetime.fromisoformat(earlier["at"]) > timezone.now()
        uid = uid_of(table, earlier) if earlier and is_moved else new_token()
        place = PLACE.clean(self.place)
        table.state[NEXT_SESSION] = Plan(at=at, hours=self.hours, place=place, uid=uid)
        # The place is not named, since the log can be posted elsewhere.
        elsewhere = (
            ", at another place" if earlier and is_moved and earlier["place"] != place else ""
        )
        return Entry(Planned(when=at, text=f"{table.me.name} sets the next session{elsewhere}"))


def fingerprint_of(plan: Plan | None) -> str:
    return fingerprint(plan["at"], plan["hours"], plan["place"]) if plan else ""


def uid_of(table: Table, plan: Plan) -> str:
    return str(plan.get("uid") or digest(f"{table.campaign.name} {plan['at']}")[:32])
