"""The heading and the buttons around the table."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from sessions.features.desk.state import BOUNDARIES, NEXT_SESSION
from sessions.features.story.state import SESSION, SESSIONS
from sessions.parts.registry import Context, panel
from sessions.state import prep
from sessions.state.table import Table
from sessions.state.topics import OUTSIDE
from sheets.models import Character


@panel
def heading(table: Table) -> Context:
    return {"session": table.state[SESSION] and table.state[SESSIONS]}


@panel
def inviting(table: Table) -> Context:
    return {}


@panel
def side_tabs(table: Table) -> Context:
    return {"may_prepare": table.audience.may_prepare}


@panel
def middle_tabs(table: Table) -> Context:
    return {}


@panel
def hearers(table: Table) -> Context:
    return {}


@panel
def saved(table: Table) -> Context:
    return {"preferences": table.preferences(table.me.id)}


@panel
def voices(table: Table) -> Context:
    kept = [(npc.ref, npc.values["name"]) for npc in prep.npcs(table)]
    hired = [each for each in table.small_sheets() if each.is_hireling]
    kept += [(each.ref, str(each)) for each in hired if table.may_change(each)]
    if not table.is_gm or table.campaign.is_shelf:
        own = [(each.ref, str(each)) for each in table.playing() if table.controls(each)]
        return {"voices": [*own, *kept]}
    fight = table.world.fight
    npcs = [each.sheet for each in fight.combatants if each.is_npc] if fight else []

    def newest() -> QuerySet[Character]:
        return table.placed().filter(status=Character.Status.SPARE).reverse()[:30]

    spares = [each.sheet for each in table.store.load("spares to speak as", newest)]
    return {"voices": [*kept, *((s.ref, s.name) for s in (*npcs, *table.world.party(), *spares))]}


@panel
def tools(table: Table) -> Context:
    plan, now = table.state[NEXT_SESSION], table.store.read(OUTSIDE, timezone.now, "now")
    return {
        "boundaries": table.store.read(BOUNDARIES, table.campaign.boundaries.count),
        "plan": plan if plan and datetime.fromisoformat(plan["at"]) > now else None,
    }
