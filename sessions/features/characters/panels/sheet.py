from rules.games import GAMES
from sessions.errors import NotFound
from sessions.features.characters import shelf
from sessions.features.characters.panels.party import AT_HAND, spares
from sessions.features.offers import offering
from sessions.page.panel import Context, Panel
from sessions.state.table import Table
from sheets.display import Display
from sheets.models import Character

NEW_SHEET = 0


def open_character(table: Table) -> Character | None:
    if table.open_sheet == NEW_SHEET:
        return None
    try:
        return table.character(table.open_sheet) if table.open_sheet else usual_character(table)
    except NotFound:
        return usual_character(table)


def usual_character(table: Table) -> Character | None:
    """For someone who plays several, it is whichever of them is up."""
    mine = {each.ref: each for each in table.playing() if each.owner_id == table.me.id}
    fight = table.world.fight if len(mine) > 1 else None
    up = fight.now[1] if fight else None
    return mine.get(up.sheet.ref if up else "") or table.my_character()


def newcomer(table: Table) -> Context:
    if table.campaign.is_shelf:
        return {"games": GAMES.values()}
    return {
        "spares": spares(table),
        "shelved": list(shelf.bringable(table)[:AT_HAND]),
        "runs_it_as": table.gm_title if table.needs_no_character else "",
    }


def sheet(table: Table) -> Context:
    if (character := open_character(table)) is None:
        return {"is_spectator": table.is_spectator, **newcomer(table)}
    controls = table.controls(character) and not table.campaign.is_archived
    mine = usual_character(table)
    is_binned = character.status == Character.Status.BINNED
    return {
        "character": character,
        "sheet": Display(character, is_owner=character.owner_id == table.me.id),
        "player": table.roster.members.get(character.owner_id),
        "controls": controls and not is_binned,
        "can_restore": controls and not character.is_active,
        "forms": offering.offered(table, character) if controls else [],
        "suggestions": character.game.suggestions(table.play(character)),
        "mine": mine if mine != character else None,
    }


PANEL = Panel("sheet", {"character", "campaign", "encounter"}, sheet, is_remembered=True)
