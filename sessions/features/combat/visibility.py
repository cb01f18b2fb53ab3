"""Keeping entries about what the players have not met behind the screen."""

from rules.combat.fight import Fight
from rules.turns.combatant import Combatant
from sessions.state.table import Table
from sessions.writing.action import Entry


def behind_screen(table: Table, entry: Entry, fight: Fight | None = None) -> Entry:
    if fight and fight.record["preparer"]:  # which even another GM may not know of
        return entry.saying(hushed=True)._replace(audience=[table.me.id])
    game = table.campaign.game
    if game and not game.story.needs_gm:  # then nobody keeps secrets from the rest
        return entry
    return entry.saying(hushed=True)._replace(audience=[table.me.id, *table.roster.gm_ids])


def unless_unseen(table: Table, fight: Fight, entry: Entry, *about: Combatant) -> Entry:
    """An entry for everyone, unless it is about a fight or a foe that they don't know of yet."""
    is_unseen = fight.is_being_set_up or any(each.is_hidden for each in about)
    return behind_screen(table, entry, fight) if is_unseen else entry
