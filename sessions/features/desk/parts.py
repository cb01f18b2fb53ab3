from django.utils import timezone

from sessions.features.desk.actions.party import adjustable
from sessions.features.desk.actions.planning import fingerprint_of
from sessions.features.desk.state import NEXT_SESSION, end_of
from sessions.parts.registry import Context, part
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.state.topics import OUTSIDE


@part("desk/adjust_party.html")
def adjust_party(table: Table) -> Context:
    finished = [each for each in table.playing() if not each.game.making.due(each.sheet)]
    return {"characters": finished, "adjustable": adjustable(table.game)}


@part("desk/next_session.html")
def next_session(table: Table) -> Context:
    plan = table.state[NEXT_SESSION]
    return {
        "plan": plan,
        "is_past": plan and end_of(plan) < table.store.read(OUTSIDE, timezone.now, "now"),
        "was": fingerprint_of(plan),
        "may_organise": table.has(Right.ORGANISER),
    }
