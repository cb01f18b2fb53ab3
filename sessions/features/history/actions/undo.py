"""Undo is a new event. It puts back what an earlier one changed, and strikes that one through."""

from typing import Literal

from rules.errors import Refusal
from sessions import log
from sessions.errors import NotAllowed
from sessions.features.history.actions.reveal import amend_with_copy
from sessions.features.history.reverting import changes_of, in_the_way, put_back
from sessions.log.facts import Fact, Notice
from sessions.models import Change
from sessions.state.keys import TELLER
from sessions.state.table import Table
from sessions.state.topics import SEATS
from sessions.writing.action import Action, Entry, Id


class Undo(Action):
    """Take back an action: your own, or anyone's if you are the GM. After dice, only the GM can."""

    undoable = False

    action: Literal["undo"] = "undo"
    seq: Id

    def run(self, table: Table) -> Entry:
        event, seen = log.entry_at(table, self.seq)
        # Then nobody else could be asked to undo it.
        is_unseen = event.audience == [table.me.id] and not seen.revealed
        check_right(table, seen, is_unseen)
        rows = changes_of(table, [event.seq])
        if not (changes := list(rows)):
            raise Refusal("Whoever that changed has been deleted.")
        check_still_theirs(table, event.seq, seen, changes, is_unseen)
        if obstacle := in_the_way(table, changes):
            raise Refusal(f"A later change is in the way. {way_round(table, obstacle)}")
        put_back(table, changes)
        rows.update(undone=True)
        # What it was is told by the entry itself, to those who can see that.
        text = f"{table.me.name} undoes {summary(log.fact(event, log.NOBODY))}."
        touches = amend_with_copy(event, undone=True)
        if seen.replaces:  # with a reroll undone, the roll that it replaced stands again
            touches += amend_with_copy(table.campaign.events.get(seq=seen.replaces), rerolled=False)
        if seen.request and seen.by:
            touches += strike_answer(table, seen.request, seen.by["id"])
        audience = None if seen.revealed else event.audience
        entry = Entry(Notice(text=text, undoes=event.seq), audience, touches=touches, reverts=True)
        return entry.saying(hushed=True) if audience else entry


def strike_answer(table: Table, seq: int, player_id: int) -> list[str]:
    request = table.campaign.events.get(seq=seq)
    answers = log.status_of(request).answers
    answers[str(player_id)]["undone"] = True
    return amend_with_copy(request, answers=answers)


def check_right(table: Table, seen: Fact, is_unseen: bool) -> None:
    if seen.undone:
        raise Refusal("That has been undone already.")
    if seen.rerolled:
        raise Refusal("That was rerolled. First undo the reroll.")
    if not seen.undoable:
        raise Refusal("That can't be undone.")
    if not table.is_referee and not (seen.by and seen.by["id"] == table.me.id):
        raise NotAllowed(f"Only whoever did that, or the {table.gm_title}, can undo it.")
    if not table.is_referee and seen.rolled and not is_unseen:
        raise NotAllowed(f"Dice were rolled, so only the {table.gm_title} can undo that.")


def check_still_theirs(
    table: Table, seq: int, seen: Fact, changes: list[Change], is_unseen: bool
) -> None:
    """What took the GM's powers, or handed them on, is for whoever has them now."""
    if table.is_referee:
        return
    own = {character.ref for character in table.placed().filter(owner=table.me.id).only("pk")}
    others = {change.thing for change in changes} - own
    used_powers = seen.as_referee and others
    hands_over = any(c.thing == table.campaign.ref and c.field == TELLER.name for c in changes)
    is_own_preparation = is_unseen and table.audience.may_prepare
    is_secret = seen.hushed and not is_own_preparation
    if used_powers or hands_over or is_secret or have_changed_hands(table, others, seq):
        raise NotAllowed(f"Only the {table.gm_title} can undo that now.")


def have_changed_hands(table: Table, refs: set[str], since: int) -> bool:
    """Handing one over touches both them and the seats."""
    if not refs:
        return False
    later = table.campaign.events.filter(seq__gt=since, touched__contains=SEATS)
    return any(refs & set(each.split()) for each in later.values_list("touched", flat=True))


def way_round(table: Table, change: Change) -> str:
    here = change.campaign_id == table.campaign.pk
    event = log.event_at(table, change.seq) if here else None
    if not event or not log.is_for(event, table.me.id):
        return "It is something that you can't see. Have that undone, or put this right by hand."
    fact = log.fact(event, table.me.id)
    if event.quiet or not fact.undoable:
        return f"It is {summary(fact)}, which has no Undo, so put this right by hand."
    return f"First undo {summary(fact)}."


def summary(fact: Fact) -> str:
    return f"“{(fact.summary() or 'a hidden roll').rstrip('. →')[:120]}”"
