"""NPCs and fights that are kept for later, and whose eyes they are for."""

from typing import TYPE_CHECKING

from rules.fields import PICTURE, Notes
from rules.game import Game
from rules.sheet import Sheet
from rules.turns.combatant import Foe
from sessions.errors import NotAllowed, NotFound
from sessions.models import FightRecord, Npc
from sessions.state.roster import Right

if TYPE_CHECKING:
    from sessions.state.table import Table

ABOUT = Notes("about", "Notes", longest=4000)
MAX_NPCS = MAX_FIGHTS = 500


def rotates(table: "Table") -> bool:
    return bool((game := table.campaign.game) and game.story.rotates)


def may_prepare(table: "Table") -> bool:
    """Where the telling goes round, every player has a turn to get ready for."""
    right = Right.PLAYER if rotates(table) else Right.REFEREE
    return not table.campaign.is_shelf and table.roster.has(table.me.id, right)


def require(table: "Table") -> None:
    if not may_prepare(table):
        raise NotAllowed(f"Only the {table.gm_title} can do that.")


def may_see(table: "Table", author_id: int | None) -> bool:
    """GMs share a desk, but the next storyteller must not find the last one's surprises."""
    return may_prepare(table) and (author_id == table.me.id or not rotates(table))


def npcs(table: "Table") -> list[Npc]:
    if not may_prepare(table):
        return []
    named = table.store.read("npcs", lambda: table.campaign.npcs.filter(values__has_key="name"))
    seen = [npc for npc in named if may_see(table, npc.author_id)]
    return sorted(seen, key=lambda npc: (npc.values["name"].casefold(), npc.pk))


def npc_sheet(table: "Table", npc_id: int) -> Sheet:
    found = table.store.load(f"npc:{npc_id}", lambda: table.campaign.npcs.filter(pk=npc_id))
    if not found or "name" not in found[0].values or not may_see(table, found[0].author_id):
        raise NotFound("There is no such NPC.")
    return sheet_of(table, found[0])


def sheet_of(table: "Table", npc: Npc) -> Sheet:
    return Sheet(npc.values, table.game.npc_defaults, npc.ref)


def as_foe(npc: Npc) -> Foe:
    """Without the GM's notes on it, and without its picture, which is theirs to show."""
    values = {key: value for key, value in npc.values.items() if key not in (ABOUT.id, PICTURE)}
    return Foe(npc.ref, npc.values["name"], values)


def has_foes(game: Game) -> bool:
    return bool(game.combat and not game.combat.units)


def is_kept_from(table: "Table", encounter: FightRecord) -> bool:
    """A prepared fight has a `preparer`, a player's id, until it begins."""
    return "preparer" in encounter.values and not may_see(table, encounter.values["preparer"])


def fights(table: "Table") -> list[FightRecord]:
    ready = table.campaign.fights.filter(values__state="setup", values__has_key="preparer")
    return [each for each in ready.order_by("-pk") if not is_kept_from(table, each)]
