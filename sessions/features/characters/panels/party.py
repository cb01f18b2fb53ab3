from django.db.models import QuerySet, Window
from django.db.models.functions import RowNumber

from sessions.features.desk.actions.party import adjustable
from sessions.page.panel import Context, Panel
from sessions.plumbing import presence
from sessions.state.table import Table
from sessions.state.touches import PRESENCE
from sheets.display import Display
from sheets.models import Character

AT_HAND = 4  # characters out of play that a panel names; a dialog has the rest


def spares(table: Table) -> list[Character]:
    return [each for each in all_spares(table) if each.owner_id == table.me.id][:AT_HAND]


def all_spares(table: Table) -> list[Character]:
    """Each player's newest few, in one query for all who are looking."""

    def query() -> QuerySet[Character]:
        ranked = table.placed().annotate(age=Window(RowNumber(), "owner", order_by="-pk"))
        return ranked.filter(status=Character.Status.SPARE, age__lte=AT_HAND).reverse()

    return table.store.read("spares", query)


def people(table: Table) -> Context:
    online = presence.online(table.campaign.pk)
    faces = {character.owner_id: character for character in table.playing()}
    members = table.roster.members.values()
    return {"people": [(m, faces.get(m.id), m.id in online) for m in members]}


def party(table: Table) -> Context:
    members = table.roster.members
    cards = [(Display(character), members.get(character.owner_id)) for character in table.playing()]
    seated = {member for _, member in cards}
    return {
        "cards": cards,
        "online": presence.online(table.campaign.pk),
        "without": [member for member in members.values() if member not in seated],
        "spares": spares(table),
        "adjustable": adjustable(game) if (game := table.campaign.game) and table.is_gm else [],
    }


PEOPLE = Panel("people", {PRESENCE, "character"}, people, same_for_all=True)
PANEL = Panel("party", {PRESENCE, "character"}, party)
