"""Rolling one die of a finished action again, in a game that lets a player pay for that."""

from typing import Literal

from rules.asking import Throw
from rules.errors import Refusal
from sessions import log
from sessions.features.history import reverting
from sessions.features.history.actions.reveal import amend_with_copy
from sessions.models import Event
from sessions.state.table import Table
from sessions.writing import catalogue, pending
from sessions.writing.action import Action, Entry, Id

LOST_DICE = " The dice after it no longer fitted, so they were rolled afresh."


class Reroll(Action):
    """Take up one of an entry's `rerolls`, named by its `throw`.

    The action is taken back, and worked out again with every other die as it fell.
    """

    action: Literal["reroll"] = "reroll"
    seq: Id
    throw: int

    def run(self, table: Table) -> Entry:
        event, seen = log.entry_at(table, self.seq)
        offer = next((each for each in seen.rerolls if each["throw"] == self.throw), None)
        if not offer or not event.replay:
            raise Refusal("That die can't be rerolled.")
        play = table.world.play_as(offer["of"])
        replay = event.replay
        # An entry that is itself a reroll stands on those before it, and they were paid for too.
        seqs = [*replay.get("seqs", ()), event.seq]
        payers = [*replay.get("paid", ()), offer["of"]]
        take_back(table, event, seqs)
        told = [table.game.pay_for_reroll(table.world.sheet(ref)) for ref in payers][-1]

        script = pending.script_from(replay["script"])
        old = script.throws[self.throw]
        table.mode = seen.mode or "public"
        faces = play.dice.roll(len(old.faces), old.sides)
        script.throws[self.throw] = Throw(old.sides, faces, table.script.by_hand)
        script.answers |= table.script.answers  # the new die may lead to new questions
        script.latest, table.script.latest = table.script.latest, ""

        action = catalogue.stored(replay["action"])
        theirs = Table(table.roster, table.seated(replay["player"]), table.store, script=script)
        entry = pending.with_rerolls(action.run(theirs), action, theirs, seqs=seqs, paid=payers)
        if not table.world.has_secret_stats(offer["of"]):
            told += f": {listed(old.faces)} → {listed(faces)}"
        entry = entry.saying(reroll=f"{told}.{LOST_DICE * bool(script.displaced)}")
        entry = entry.saying(replaces=event.seq, by=seen.by, by_hand=script.by_hand)
        return entry._replace(touches=[*entry.touches, *amend_with_copy(event, rerolled=True)])


def take_back(table: Table, event: Event, seqs: list[int]) -> None:
    """Its changes still stand in the history, for the reroll's own to build on."""
    if (status := log.status_of(event)).undone or status.rerolled:
        raise Refusal("That roll no longer stands.")
    changes = list(reverting.changes_of(table, seqs))
    later = table.campaign.events.filter(seq__gt=event.seq, replay__isnull=False)
    replay, company = event.replay or {}, pending.company(table)
    is_same_company = all(replay.get(key, now) == now for key, now in company.items())
    has_moved_on = any(not log.status_of(each).undone for each in later) or not is_same_company
    if has_moved_on or reverting.in_the_way(table, changes):
        raise Refusal("It is too late to reroll that: play has moved on.")
    reverting.put_back(table, changes)


def listed(faces: list[int]) -> str:
    return " ".join(map(str, faces))
