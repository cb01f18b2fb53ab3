from django.db.models import QuerySet, Window
from django.db.models.functions import RowNumber

from sessions.features.offers.limits import down_as
from sessions.parts.registry import Context, panel, part
from sessions.state.roster import Member
from sessions.state.table import Table
from sessions.state.viewer import derived
from sheets.display import Display, hidden_on
from sheets.models import Character

AT_HAND = 4  # characters out of play that a panel names; a dialog has the rest


@derived
def hidden_fields(table: Table, character: Character) -> frozenset[str]:
    """Derived, so that a sheet is laid out again only when the answer changes."""
    return hidden_on(character)


@derived
def fate(table: Table, ref: str) -> str:
    """The game's word for it, if this character is down."""
    game = table.world.game_of(ref)
    has_health = game.combat and not game.combat.units
    return down_as(table, ref) if has_health and not game.making.due(table.world.sheet(ref)) else ""


def spares(table: Table) -> list[Character]:
    def query() -> QuerySet[Character]:
        """Each player's newest few, for all who are looking."""
        ranked = table.placed().annotate(age=Window(RowNumber(), "owner", order_by="-pk"))
        return ranked.filter(status=Character.Status.SPARE, age__lte=AT_HAND).reverse()

    return [each for each in table.store.load("spares", query) if each.owner_id == table.me.id]


@panel
def people(table: Table) -> Context:
    faces = {character.owner_id: character for character in table.playing()}
    return {"people": [(each, faces.get(each.id)) for each in table.roster.members.values()]}


@part("party/person.html")
def person(table: Table, member: Member, character: Character | None) -> Context:
    return {"member": member, "character": character, "is_online": table.is_online(member.id)}


@panel
def party(table: Table) -> Context:
    seated = {character.owner_id for character in table.playing()}
    return {
        "sheets": [Display(each, hidden=hidden_fields(table, each)) for each in table.playing()],
        "without": [each for each in table.roster.members.values() if each.id not in seated],
    }


@part("party/card.html")
def card(table: Table, sheet: Display) -> Context:
    member = table.world.member_of(sheet.holder.ref)
    return {
        "sheet": sheet,
        "member": member,
        "down_as": fate(table, sheet.holder.ref),
        "at_a_glance": table.is_gm and not table.campaign.is_shelf,
    }


@part("party/player.html")
def player(table: Table, member: Member | None, of: int = 0) -> Context:
    return {"member": member, "of": of, "is_online": member and table.is_online(member.id)}


@part("party/offstage.html")
def offstage(table: Table) -> Context:
    return {"spares": spares(table)}
