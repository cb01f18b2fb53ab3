from django.http import HttpResponse
from django.shortcuts import render

from accounts.login import SignedIn
from rules.combat.fight import Fight
from rules.errors import Refusal
from rules.moves import with_defaults
from rules.sheet import Sheet
from sessions import access
from sessions.features.combat import forecasts
from sessions.features.combat.foes import summary
from sessions.features.desk import npc_form, pasting
from sessions.features.desk.fights import prepared, with_party
from sessions.features.pictures.likeness import picture_url
from sessions.parts.registry import Context
from sessions.state import prep
from sessions.state.table import Table


def desk_for(request: SignedIn, campaign_id: int) -> Table:
    prep.require(table := access.table_for(request.user, campaign_id))
    return table


def about(table: Table, sheet: Sheet) -> str:
    return summary(table.game, sheet) if prep.has_foes(table.game) else ""


def card(table: Table, sheet: Sheet) -> Context:
    return {
        "ref": sheet.ref,
        "name": sheet.name,
        "picture": picture_url(table, sheet.ref),
        "about": about(table, sheet),
    }


def choices(table: Table) -> Context:
    return {
        "table": table,
        "has_foes": prep.has_foes(table.game),
        "chart": table.game.combat.foes if table.game.combat else (),
        "npcs": [(npc.pk, card(table, prep.sheet_of(table, npc))) for npc in prep.npcs(table)],
    }


def npcs(request: SignedIn, campaign_id: int) -> HttpResponse:
    context = choices(table := desk_for(request, campaign_id))
    if (words := request.GET.get("q")) is not None:
        wanted = words.strip().casefold()
        found = [(pk, each) for pk, each in context["npcs"] if wanted in each["name"].casefold()]
        return render(request, "desk/npcs_found.html", context | {"npcs": found, "words": words})
    described = [(foe, about(table, table.game.npc(foe.values))) for foe in context["chart"]]
    return render(request, "desk/npcs.html", context | {"described": described})


def paste(request: SignedIn, campaign_id: int) -> HttpResponse:
    """The box to paste in, or else how its text was read. Keeping them is an action."""
    table, text = desk_for(request, campaign_id), request.POST.get("text", "")
    context = {"table": table, "text": text, "error": ""}
    if request.method != "POST" or "changing" in request.POST:
        return render(request, "desk/paste.html", context)
    try:
        found = pasting.readings(table, text)
    except Refusal as refusal:
        return render(request, "desk/paste.html", context | {"error": str(refusal)})
    read = [each for each in found if not each.problem]
    unread = [each for each in found if each.problem]
    return render(request, "desk/paste_read.html", context | {"read": read, "unread": unread})


def npc(request: SignedIn, campaign_id: int, npc_id: int) -> HttpResponse:
    table = desk_for(request, campaign_id)
    game, sheet = table.game, prep.npc_sheet(table, npc_id)
    context = {
        "table": table,
        "id": npc_id,
        "card": card(table, sheet),
        "about": sheet[prep.ABOUT.id] or "",
        "fields": with_defaults(npc_form.fields(game, sheet), npc_form.read(game, sheet)),
    }
    return render(request, "desk/npc.html", context)


def fights(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = desk_for(request, campaign_id)
    listed = [(each.pk, table.world.fight_in(each)) for each in prep.fights(table)]
    context = {
        **choices(table),
        "fights": [outline(table, number, fight) for number, fight in listed if fight],
    }
    return render(request, "desk/fights.html", context)


def fight(request: SignedIn, campaign_id: int, fight_id: int) -> HttpResponse:
    table = desk_for(request, campaign_id)
    context = {**choices(table), "fight": outline(table, fight_id, prepared(table, fight_id))}
    return render(request, "desk/fight.html", context)


def outline(table: Table, number: int, fight: Fight) -> Context:
    foes = [
        {**card(table, each.sheet), "id": each.id, "is_hidden": each.is_hidden}
        for each in fight.combatants
    ]
    return {"id": number, "title": fight.record["title"], "foes": foes}


def forecast(request: SignedIn, campaign_id: int, fight_id: int) -> HttpResponse:
    table = desk_for(request, campaign_id)
    kept = prepared(table, fight_id)
    record = Sheet(kept.record.own_values(), {}, kept.record.ref)  # a copy, for the party to join
    made = forecasts.make(
        table, with_party(table, Fight(record, kept.rules, kept.defaults, kept.find))
    )
    return render(request, "combat/forecast.html", {"forecast": made})
