"""Actions that wait for an answer."""

from rules.errors import Refusal
from sessions.features.offers import offering
from sessions.models import Pending
from sessions.parts.registry import Context
from sessions.state.roster import Member
from sessions.state.table import Table
from sessions.writing import pending


def waiting(table: Table) -> Context:
    rows = pending.waiting_at(table)
    return {
        "waiting": [each for row in rows for each in questions(table, row)],
        "awaited": awaited(table),
    }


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
        "has_dice": bool(row.script["throws"]),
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
