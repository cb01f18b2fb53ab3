"""Taking up an action that waits, in a campaign that has moved on meanwhile."""

from django.db import transaction
from django.db.models import F

from rules.asking import Needs
from rules.chat import Mode
from rules.errors import Refusal
from rules.fields import Values
from sessions.models import Pending
from sessions.plumbing.sql import Finder
from sessions.state.store import Store
from sessions.state.table import Table
from sessions.state.topics import PENDING
from sessions.state.unit_of_work import UnitOfWork
from sessions.writing import audiences, catalogue
from sessions.writing.action import Action, Entry, note
from sessions.writing.pending import as_data, script_as_data, script_from

MAX_REVIEWED = 20  # after any one action

put_to_others = Finder(Pending.objects.exclude(asked=F("actor")), "campaign")


def resumed(table: Table, row: Pending, store: Store) -> tuple[Action, Table]:
    """The action, and the table as its actor finds it, with the dice and answers so far."""
    action = catalogue.stored(row.action)
    actor = table.roster.member(row.actor_id)
    if action.right:
        table.roster.require(actor.id, action.right)
    return action, Table(table.roster, actor, store, script=script_from(row.script))


def review(table: Table, row: Pending) -> bool:
    """Try it, and take that back. If the rules now refuse it, it is dropped and this is False.

    Its question may now be another, or be for someone else, such as the heir to a seat.
    """
    store = UnitOfWork()
    try:
        action, theirs = resumed(table, row, store)
        with transaction.atomic():
            action.run(theirs)
            transaction.set_rollback(True)
    except Needs as needs:
        question = as_data(needs.question)
        if is_other := gist(question) != gist(row.question):
            question["prompt"] = f"This has changed. {question['prompt']}"
        if is_other or needs.player_id != row.asked_id:
            row.asked_id, row.question = needs.player_id, question
            row.script |= script_as_data(theirs.script)  # with any new dice that it shows
            row.save()
    except Refusal:
        row.delete()
        return False
    finally:
        store.revert()
    return True


def called_off(table: Table, row: Pending) -> list[str]:
    """Its row has been deleted. Returns what to redraw."""
    return [PENDING, *catalogue.stored(row.action).call_off(table, row.actor_id)]


def call_off_all(table: Table, actor_id: int) -> list[str]:
    rows = list(table.campaign.pending.filter(actor=actor_id))
    table.campaign.pending.filter(actor=actor_id).delete()
    return [topic for row in rows for topic in called_off(table, row)]


def lapsed(table: Table, row: Pending, *players: int) -> Entry:
    """For a row that its review has dropped."""
    actor = table.roster.members.get(row.actor_id)
    whose = f"{actor.name}'s" if actor else "a"
    entry = note(f"Play has moved on, so {whose} roll is called off.", *called_off(table, row))
    return entry._replace(audience=told_of(table, row, row.actor_id, *players))


def told_of(table: Table, row: Pending, *players: int) -> list[int] | None:
    """Once a die is down, those who would have seen the roll should know that it was not played."""
    if not row.script["throws"]:
        return list(players)
    mode: Mode = "self" if row.is_private else row.script.get("mode", "gm")
    if mode == "public" and table.world.is_unseen(row.action.get("actor", "")):
        mode = "gm"
    audience = audiences.of_mode(table, mode, row.actor_id, hearer=None)
    return audience and list(dict.fromkeys([*audience, *players]))


def gist(question: Values) -> object:
    """All that an answer rests on: the roll so far, the choices, and what its button promises."""
    options = [[each["id"] for each in field.get("options", ())] for field in question["inputs"]]
    so_far = [line["text"] for line in question.get("lines", ())]
    return question["id"], options, so_far, question["button"]


def questions_to_others(table: Table) -> list[Pending]:
    """Whoever is asked one of these can't call it off, should it no longer apply."""
    return put_to_others(table.campaign.pk)[:MAX_REVIEWED]
