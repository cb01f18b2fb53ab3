from collections.abc import Iterable

from rules import items
from rules.fields import Computed
from rules.small_sheets import NUMBERS
from sessions.errors import NotFound
from sessions.features.characters import shelf
from sessions.features.characters.parts.party import AT_HAND, hidden_fields, spares
from sessions.features.offers import offering
from sessions.features.offers.offering import Offer
from sessions.features.pictures.likeness import picture_url
from sessions.parts.registry import Context, panel, part
from sessions.state.table import Table
from sessions.state.topics import OUTSIDE
from sessions.state.viewer import derived
from sheets.display import Box, Display, Listing
from sheets.models import Character, Holder

NEW_SHEET = 0


def open_character(table: Table, sheet_id: int | None) -> Character | None:
    if sheet_id == NEW_SHEET:
        return None
    try:
        return table.character(sheet_id) if sheet_id else usual_character(table)
    except NotFound:
        return usual_character(table)


@derived
def usual_character(table: Table) -> Character | None:
    """For someone who plays several, it is whichever of them is up."""
    mine = {each.ref: each for each in table.playing() if each.owner_id == table.me.id}
    fight = table.world.fight if len(mine) > 1 else None
    up = (mine[each.sheet.ref] for each in (fight.up if fight else ()) if each.sheet.ref in mine)
    return next(up, None) or table.my_character()


def newcomer(table: Table) -> Context:
    if table.campaign.is_shelf:
        return {}

    def shelved() -> Iterable[Character]:
        return shelf.bringable(table)[:AT_HAND]  # never equal to the last, whose names may be old

    found = table.store.read(OUTSIDE, shelved, ("shelved", table.me.id))
    return {
        "spares": spares(table),
        "shelved": found,
        "runs_it_as": table.gm_title if table.needs_no_character else "",
    }


@panel
def sheet(table: Table, sheet_id: int | None) -> Context:
    if (character := open_character(table, sheet_id)) is None:
        return newcomer(table)
    controls = table.controls(character) and not table.campaign.is_archived
    is_owner, mine = character.owner_id == table.me.id, usual_character(table)
    seen = table.own(character) if is_owner else character
    display = Display(seen, is_owner, hidden=hidden_fields(table, character))
    forms = offering.on_sheet(table, character) if controls else []
    return {
        **stat_moves(display, forms),
        "character": character,
        "sheet": display,
        "player": table.roster.members.get(character.owner_id),
        "controls": controls and character.status != Character.Status.BINNED,
        "can_restore": controls and not character.is_active,
        "forms": forms,
        "mine": mine if mine != character else None,
    }


def stat_moves(display: Display, offers: list[Offer]) -> Context:
    """A tap on a stat opens its move, if that is offered. The stat's editor is then in there."""
    opens, editors = dict[str, str](), dict[str, tuple[Box, ...]]()
    above, rolled_with = [pool.now for pool in display.top_pools], display.holder.game.rolled_with
    for offer in offers:
        boxes = [box for box in display.scores if rolled_with.get(box.key) is offer.move]
        editors[offer.move.id] = tuple(
            box for box in boxes if box not in above and not isinstance(box.field, Computed)
        )
        opens |= {box.key: offer.id for box in boxes}
    return {"opens": opens, "editors": editors}


@derived
def suggestions(table: Table, holder: Holder) -> dict[str, list[str]]:
    return holder.game.suggestions(table.play(holder)) if isinstance(holder, Character) else {}


@part("sheets/remarks.html")
def remarks(table: Table, sheet: Display) -> Context:
    return {"remarks": sheet.remarks}


@part("sheets/box.html")
def box(table: Table, box: Box, bare: bool = False, suggests: bool = False) -> Context:
    ideas = suggestions(table, box.holder).get(box.key) if suggests else None
    return {"box": box, "bare": bare, "suggestions": ideas}


@part("sheets/new_item.html")
def new_item(table: Table, listing: Listing) -> Context:
    example = "Hull 5/8, or Coins 40" if listing.field is NUMBERS else items.example(listing.field)
    ideas = suggestions(table, listing.holder).get(listing.id)
    return {"listing": listing, "example": example, "ideas": ideas}


def carries(character: Character) -> bool:
    return any(each.is_carried for each in character.game.lists)


@panel
def takers(table: Table) -> Context:
    """Whoever can be given something. On a shelf, that is any character who is at hand."""
    characters = [*table.playing(), *(spares(table) if table.campaign.is_shelf else ())]
    return {
        "takers": [
            *(
                (each.ref, str(each), picture_url(table, each.ref))
                for each in characters
                if carries(each)
            ),
            *((each.ref, str(each), "") for each in table.small_sheets()),
        ]
    }
