from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import render

from accounts.login import SignedIn
from rules.fields import Text
from rules.moves import with_defaults
from sessions import access
from sessions.features.combat import forecasts, rows
from sessions.features.combat.finding import combatant_in, fight_at
from sessions.features.combat.foes import editable_fields, summary, switches
from sessions.features.offers import offering
from sessions.state import prep
from sessions.state.refs import SHARED
from sessions.state.roster import Right
from sessions.state.table import Table
from sheets.models import Character


def add_foes(request: SignedIn, campaign_id: int, fight_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id, Right.REFEREE)
    fight = fight_at(table, fight_id)
    context = {
        "fight": fight_id,
        "chart": [(f, summary(table.game, table.game.npc(f.values))) for f in fight.rules.foes],
        "kept": prep.npcs(table),
        "spares": table.placed().filter(status=Character.Status.SPARE),
        "texts": foe_texts(table),
        "options": [table.game.foe_fields[each] for each in fight.rules.foe_options],
        "told": fight.rules.foes_told,
        "switches": switches(fight.rules),
    }
    return render(request, "combat/add.html", context)


def foe_texts(table: Table) -> list[Text]:
    ideas = table.game.suggestions(table.world.play_as(SHARED))
    texts = [field for field in table.game.foe_fields.values() if isinstance(field, Text)]
    return [replace(f, suggestions=ideas.get(f"foe.{f.id}", f.suggestions)) for f in texts]


def combatant(request: SignedIn, campaign_id: int, fight_id: int, who: str) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    fight = fight_at(table, fight_id)
    found = combatant_in(table, fight, who)
    is_on = fight.is_on
    fields = editable_fields(table, found) if found.is_npc else []
    may_act = is_on and table.world.controls(found.sheet.ref)
    toggles = switches(fight.rules)
    context = {
        "table": table,
        "campaign": table.campaign,
        "fight": fight_id,
        "is_on": is_on,
        "row": rows.row(table, fight_id, found.id),
        "points": rows.health(table, fight_id, found.id).points,
        "may_draw": table.world.controls(found.sheet.ref),
        "is_npc": found.is_npc,
        "is_out": found.place["out"],
        "forms": offering.for_actor(table, offering.DIALOG, found.sheet.ref, not found.is_npc)
        if may_act
        else [],
        "fields": fields,
        "switches": with_defaults(toggles, {each.id: found.place[each.id] for each in toggles}),
        "has_turns": fight.has_turns,
        "turn": fight.turn_id if fight.is_by_sides and is_on and fight.is_up(found) else "",
    }
    return render(request, "combat/combatant.html", context)


def forecast(request: SignedIn, campaign_id: int, fight_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id, Right.GM)
    made = forecasts.make(table, fight_at(table, fight_id))
    return render(request, "combat/forecast.html", {"forecast": made})
