from sessions.features.offers import offering
from sessions.features.story.actions import scenes
from sessions.page.panel import Context, Panel
from sessions.state.refs import SHARED
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.state.touches import PRESENCE


def scene(table: Table) -> Context:
    if not (game := table.campaign.game):
        return {}
    roster = table.roster
    is_ordered = bool(table.state["teller"])
    return {
        "game": game,
        "scene": table.state["scene"],
        "teller": roster.members[roster.gm_ids[0]] if is_ordered else None,
        "order": [roster.members[player] for player in roster.order] if is_ordered else [],
        "may_order": game.story.rotates and roster.has(table.me.id, Right.ORGANISER),
        "may_skip": is_ordered and len(roster.members) > 1 and scenes.may_skip(table),
        "may_start": scenes.may_start_scene(table) and not table.world.fight,
        "may_fight": game.combat and table.is_referee and not table.state["fight"],
        "forms": [f for f in offering.for_actor(table, "scene", SHARED) if not f.move.panel],
    }


PANEL = Panel("scene", {"campaign", "encounter", PRESENCE}, scene)
