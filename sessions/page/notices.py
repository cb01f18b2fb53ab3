"""What is waiting for this player."""

from rules.errors import Refusal
from sessions.features.characters.panels.party import spares
from sessions.features.combat.panel import my_turn
from sessions.features.offers import offering
from sessions.models import Pending, SeatClaim
from sessions.page.panel import Context, Panel
from sessions.state.roster import Member
from sessions.state.table import Table
from sessions.state.touches import PENDING
from sessions.writing import pending


def notices(table: Table) -> Context:
    if table.campaign.is_archived:
        return {}
    return {
        "claims": claims(table) if table.is_owner else [],
        "waiting": [each for row in pending.waiting_at(table) for each in questions(table, row)],
        "awaited": awaited(table),
        "my_turn": my_turn(table),
        "fallen": fallen(table),
        "needs_character": not (table.my_character() or table.needs_no_character),
    }


def claims(table: Table) -> list[SeatClaim]:
    made = SeatClaim.objects.filter(seat__campaign=table.campaign)
    return list(made.select_related("seat__player"))


def awaited(table: Table) -> list[Member]:
    """Those whom a move that everyone will see is waiting for, so that onlookers know why."""
    own = pending.waiting_at(table)
    public = (row for row in pending.all_at(table) if row.action.get("mode") == "public")
    asked = {row.asked_id for row in public if row.asked_id != row.actor_id and row not in own}
    return [member for member in table.roster.members.values() if member.id in asked]


def questions(table: Table, row: Pending) -> list[Context]:
    own = pending.side_questions(table, row)
    asides = [{"id": row.pk, "question": each, "asked": table.me} for each in own]
    is_mine_too = not asides or table.me.id in (row.actor_id, row.asked_id)
    return [*asides, question(table, row)] if is_mine_too else asides


def question(table: Table, row: Pending) -> Context:
    return {
        "id": row.pk,
        "question": row.question,
        "asked": table.roster.members.get(row.asked_id),
        "may_answer": pending.may_answer(table, row),
        "may_cancel": table.is_gm or row.actor_id == table.me.id,
        **odds(table, row),
    }


def odds(table: Table, row: Pending) -> Context:
    if not row.question["odds_of"] or not pending.may_answer(table, row):
        return {}
    ref, move_id = row.question["odds_of"]
    try:
        play = table.world.play_as(ref)
        move = table.world.game_of(ref).move(move_id)
    except Refusal:
        return {}
    chosen = {field["id"]: field["default"] for field in row.question["inputs"]}
    return {"actor": ref, "move": move_id, "button": offering.button(move, play, chosen)}


def fallen(table: Table) -> Context | None:
    """This player's character if they are down, and who could step in."""
    mine = table.my_character()
    rules = mine.game.combat if mine else None
    if not mine or not rules or rules.units or mine.game.making.due(mine.sheet):
        return None
    if table.campaign.is_shelf or not rules.is_down(mine.sheet):
        return None
    return {"character": mine, "state": rules.down_as(mine.sheet), "spares": spares(table)}


PANEL = Panel("notices", {"character", "campaign", "encounter", PENDING}, notices)
