"""The parts of a table's state that an exporter may take away."""

from rules.fields import Values
from sessions.models import FightRecord
from sessions.state.refs import id_of
from sessions.state.table import Table


def visible_fight(table: Table) -> FightRecord | None:
    """The one at the table, unless it has NPCs and so numbers that only the GM may know."""
    fight = table.world.current_fight if table.is_referee else table.world.fight
    if fight and (table.is_gm or not any(key.startswith("npc.") for key in fight.record.values)):
        return table.campaign.fights.get(pk=id_of(fight.record.ref))
    return None


def visible_shared(table: Table) -> Values:
    tabletop = table.game.tabletop
    secrets = tabletop.secrets if tabletop and not table.is_gm else ()
    shared = table.world.shared.own_values()
    return {key: value for key, value in shared.items() if not key.startswith(secrets)}
