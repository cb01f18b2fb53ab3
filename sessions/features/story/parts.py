from rules.fields import PICTURE
from sessions.features.offers import offering
from sessions.features.story.actions import scenes
from sessions.features.story.state import SCENE
from sessions.parts.registry import Context, panel
from sessions.state.keys import FIGHT, TELLER
from sessions.state.refs import SHARED
from sessions.state.roster import Right
from sessions.state.table import Table


@panel
def scene(table: Table) -> Context:
    if not (game := table.campaign.game):
        return {}
    roster = table.roster
    is_ordered = bool(table.state[TELLER])
    return {
        "game": game,
        "scene": table.state[SCENE],
        "picture": table.world.shared[PICTURE],
        "teller": roster.members[roster.first_gm] if is_ordered else None,
        "order": [roster.members[player] for player in roster.order] if is_ordered else [],
        "may_order": game.story.rotates and table.has(Right.ORGANISER),
        "may_skip": is_ordered and len(roster.members) > 1 and scenes.may_skip(table),
        "may_start": scenes.may_start_scene(table) and not table.world.fight,
        "may_fight": game.combat and table.is_referee and not table.state[FIGHT],
        "forms": [f for f in offering.for_actor(table, "scene", SHARED) if not f.move.panel],
    }
