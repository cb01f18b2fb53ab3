"""Answering an action that waits, or calling it off."""

from typing import Literal

from rules.errors import Refusal
from sessions.errors import NotAllowed
from sessions.models import Pending
from sessions.state.table import Table
from sessions.state.topics import PENDING
from sessions.writing.action import Action, Choices, Entry, Id, note
from sessions.writing.pending import attempt, may_answer, side_questions, waiting_at
from sessions.writing.resuming import called_off, gist, lapsed, resumed, review, told_of

ASKED_AGAIN = "A sheet has changed since that was asked. Look again, and choose."
STRAYED = (
    "A sheet changed while this waited. It was worked out afresh, and a choice or die left out."
)


class Answer(Action):
    """Give what a waiting action needs. For real dice, `choices` is `{"faces": "3 4"}`."""

    action: Literal["answer"] = "answer"
    pending: Id
    question: str | None = None  # its id, so that a second tap cannot answer the next one
    choices: Choices = {}

    def run(self, table: Table) -> Entry:
        row = waiting(table, self.pending)
        question_id, shown = self.question_id(table, row), row.question
        if not review(table, row):
            return lapsed(table, row, table.me.id)
        is_main = question_id == shown["id"]
        if is_main and gist(row.question) != gist(shown):
            return note(ASKED_AGAIN, PENDING)._replace(audience=[table.me.id])
        action, theirs = resumed(table, row, table.store)
        theirs.script.answer(question_id, self.choices)
        entry = attempt(action, theirs, row)
        if is_main and not entry.quiet and theirs.script.has_strayed:
            return entry.saying(exception=f"{entry.fact.exception} {STRAYED}".strip())
        return entry

    def question_id(self, table: Table, row: Pending) -> str:
        if self.question in [each["id"] for each in side_questions(table, row)]:
            return str(self.question)
        if not may_answer(table, row):
            raise NotAllowed("That is for someone else to answer.")
        if self.question not in (None, row.question["id"]):
            raise Refusal("That has been answered already.")
        return str(row.question["id"])


class Cancel(Action):
    """Call off a waiting action: your own, or anyone's if you are the GM."""

    action: Literal["cancel"] = "cancel"
    pending: Id

    def run(self, table: Table) -> Entry:
        row = waiting(table, self.pending)
        if row.actor_id != table.me.id and not table.is_gm:
            raise NotAllowed(
                f"Only whoever started it, or the {table.gm_title}, can call that off."
            )
        if row.script.get("mode") == "blind" and row.script["throws"] and not table.is_gm:
            raise NotAllowed(f"The dice are down, so only the {table.gm_title} can call that off.")
        row.delete()
        seen = f", so none of this counts: {row.script['seen']}" if "seen" in row.script else ""
        entry = note(f"{table.me.name} calls off a roll{seen}.", *called_off(table, row))
        quiet = not row.script["throws"]
        return entry._replace(quiet=quiet, audience=told_of(table, row, table.me.id))


def waiting(table: Table, pending_id: int) -> Pending:
    for row in waiting_at(table):
        if row.pk == pending_id:
            return row
    raise Refusal("That has been answered or called off.")
