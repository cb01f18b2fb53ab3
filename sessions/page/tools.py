"""The buttons around the table, which depend on who is looking."""

from datetime import datetime

from django.utils import timezone

from sessions.page.panel import Context, Panel
from sessions.state import prep
from sessions.state.table import Table
from sessions.state.touches import BOUNDARIES, PREFERENCES, SEATS
from sheets.models import Character


def tray(table: Table) -> Context:
    return {"preferences": table.preferences(table.me.id)}


def voices(table: Table) -> Context:
    kept = [(npc.ref, npc.values["name"]) for npc in prep.npcs(table)]
    if not table.is_gm or table.campaign.is_shelf:
        return {"voices": kept}
    fight = table.world.fight
    npcs = [each.sheet for each in fight.combatants if each.is_npc] if fight else []
    spares = [
        each.sheet for each in table.placed().filter(status=Character.Status.SPARE).reverse()[:30]
    ]
    return {"voices": [*kept, *((s.ref, s.name) for s in (*npcs, *table.world.party(), *spares))]}


def tools(table: Table) -> Context:
    plan = table.state["next_session"]
    return {
        "may_prepare": prep.may_prepare(table),
        "boundaries": table.campaign.boundaries.count(),
        "plan": plan if plan and datetime.fromisoformat(plan["at"]) > timezone.now() else None,
    }


TRAY = Panel("saved", {PREFERENCES, "campaign"}, tray)
INVITING = Panel("inviting", {SEATS})
HEARERS = Panel("hearers", {"campaign"})
TOOLS = Panel("tools", {"campaign", BOUNDARIES}, tools)
VOICES = Panel("voices", {"campaign", "character", "encounter", "npc"}, voices)
