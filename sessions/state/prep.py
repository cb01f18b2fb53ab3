"""NPCs and fights that are kept for later."""

from rules.fields import PICTURE, Notes
from rules.game import Game
from rules.sheet import Sheet
from rules.turns.combatant import Foe
from sessions.errors import NotAllowed, NotFound
from sessions.models import FightRecord, Npc
from sessions.state.viewer import Viewer

ABOUT = Notes("about", "Notes", longest=4000)
MAX_NPCS = MAX_FIGHTS = 500


def require(table: Viewer) -> None:
    if not table.audience.may_prepare:
        raise NotAllowed(f"Only the {table.gm_title} can do that.")


def npcs(table: Viewer) -> list[Npc]:
    if not table.audience.may_prepare:
        return []
    named = table.store.load("npcs", lambda: table.campaign.npcs.filter(values__has_key="name"))
    seen = [table.own(npc) for npc in named if table.sees_prep(npc.author_id)]
    seen = [npc for npc in seen if "name" in npc.values]
    return sorted(seen, key=lambda npc: (npc.values["name"].casefold(), npc.pk))


def npc_sheet(table: Viewer, npc_id: int) -> Sheet:
    found = table.store.load(f"npc:{npc_id}", lambda: table.campaign.npcs.filter(pk=npc_id))
    if (
        not found
        or not table.sees_prep(found[0].author_id)
        or "name" not in table.own(found[0]).values
    ):
        raise NotFound("There is no such NPC.")
    return sheet_of(table, table.own(found[0]))


def sheet_of(table: Viewer, npc: Npc) -> Sheet:
    return Sheet(npc.values, table.game.npc_defaults, npc.ref)


def as_foe(npc: Npc) -> Foe:
    """Without the GM's notes on it, and without its picture, which is theirs to show."""
    values = {key: value for key, value in npc.values.items() if key not in (ABOUT.id, PICTURE)}
    return Foe(npc.ref, npc.values["name"], values)


def has_foes(game: Game) -> bool:
    return bool(game.combat and not game.combat.units)


def fights(table: Viewer) -> list[FightRecord]:
    """A prepared fight has a `preparer`, a player's id, until it begins."""
    ready = table.campaign.fights.filter(values__state="setup", values__has_key="preparer")
    return [each for each in ready.order_by("-pk") if table.sees_prep(each.values["preparer"])]
