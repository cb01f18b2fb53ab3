"""What is waiting for this player."""

from sessions.features.characters.parts.party import fate, spares
from sessions.features.offers import questions
from sessions.features.sharing import showing
from sessions.features.story.state import PAUSED
from sessions.features.unread.news import my_turn
from sessions.models import SeatClaim
from sessions.parts.registry import Context, panel
from sessions.state.table import Table
from sessions.state.topics import SEATS
from sessions.state.viewer import derived


@panel
def notices(table: Table) -> Context:
    if table.campaign.is_archived:
        return {"paused": table.state[PAUSED]}
    return {
        **questions.waiting(table),
        "paused": table.state[PAUSED],
        "claims": table.store.read(SEATS, lambda: claims(table)) if table.is_owner else [],
        "tunnel": showing.news(table),
        "my_turn": my_turn(table),
        "fallen": fallen(table),
        "needs_character": not (table.my_character() or table.needs_no_character),
    }


@derived
def fallen(table: Table) -> Context | None:
    """This player's character if they are down, and who could step in."""
    mine = table.my_character()
    if mine and not table.campaign.is_shelf and (state := fate(table, mine.ref)):
        ready = [each for each in spares(table) if not each.game.making.due(each.sheet)]
        return {"character": mine, "state": state, "spares": ready}
    return None


def claims(table: Table) -> list[SeatClaim]:
    return list(SeatClaim.objects.at(table.campaign).select_related("seat__player"))
