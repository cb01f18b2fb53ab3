"""Running an action that may have to wait: for real dice, a defence, or a requested roll."""

from contextlib import nullcontext
from dataclasses import asdict

from django.db import transaction

from rules.asking import Needs, Question, Script, Throw
from rules.errors import Refusal
from rules.fields import Values
from rules.reports import whose
from sessions.log.facts import Waiting
from sessions.models import Pending
from sessions.plumbing.sql import Finder
from sessions.state.table import Table
from sessions.state.topics import PENDING
from sessions.state.unit_of_work import unit_of
from sessions.writing.action import Action, Entry
from sessions.writing.following import followed

MAX_WAITING = 20  # for each player
LONGEST_ENTRY = 8_000_000  # characters, so that it fits a line of a campaign file

by_actor = Finder(Pending.objects.all(), "campaign", "actor")


def attempt(action: Action, table: Table, row: Pending | None = None) -> Entry:
    try:
        with transaction.atomic() if action.needs_savepoint else nullcontext():
            entry = with_rerolls(action.run(table), action, table)
            entry = followed(entry, table) if action.edits else entry
            if action.needs_savepoint:  # the others hold one line of chat at most
                check_size(entry)
                unit_of(table).check()
    except Needs as needs:
        unit_of(table).revert()
        return hold(action, table, needs, row)
    if not action.undoable:
        entry = entry._replace(undoable=False)
    if table.script.rolled:
        entry = entry.saying(rolled=True)
    if table.script.by_hand:
        entry = entry.saying(by_hand=True)
    if row is None:
        return entry
    row.delete()
    return entry.saying(by=table.me._asdict())._replace(touches=[*entry.touches, PENDING])


def check_size(entry: Entry) -> None:
    said = (each.model_dump_json(exclude_unset=True) for each in (entry.fact, entry.secret) if each)
    if sum(map(len, said)) > LONGEST_ENTRY:
        raise Refusal("That is too much for one entry in the log. Do it a part at a time.")


def with_rerolls(entry: Entry, action: Action, table: Table, **more: object) -> Entry:
    """The entry, with any rerolls that its rules offered and all that it takes to honour them."""
    if not table.script.rerolls or table.mode == "blind":
        return entry
    replay = {
        "player": table.me.id,
        "action": action.model_dump(mode="json"),
        "script": script_as_data(table.script),
        **company(table),
    }
    return entry.saying(rerolls=table.script.rerolls)._replace(replay=replay | more)


def company(table: Table) -> dict[str, list[str]]:
    """Among other people, a rule might hand the same dice to someone else."""
    fight = table.world.fight
    return {
        "party": [sheet.ref for sheet in table.world.party()],
        "able": [each.id for each in fight.able] if fight else [],
    }


def hold(action: Action, table: Table, needs: Needs, row: Pending | None) -> Entry:
    earlier = [] if row else by_actor(table.campaign.pk, table.me.id)
    if len(earlier) >= MAX_WAITING:
        raise Refusal(f"{table.me.name} has {MAX_WAITING} rolls waiting. Finish those first.")
    # One's own may be queued, as with real dice, but not once there is a result to choose from.
    if (needs.player_id != table.me.id or needs.question.lines) and is_among(action, earlier):
        raise Refusal("That is already waiting for an answer.")
    row = row or Pending(campaign=table.campaign, actor_id=table.me.id)
    row.action = action.model_dump(mode="json")
    kept = {"gms": table.roster.gm_ids, **(row.script or {}), **seen_by_roller(table, needs)}
    row.script = {**kept, **script_as_data(table.script), "mode": table.mode}
    row.asked_id, row.question = needs.player_id, as_data(needs.question)
    row.is_private = row.asked_id == row.actor_id and table.mode == "self"
    row.save()
    return Entry(
        Waiting(pending=row.pk, waits_for=row.asked_id),
        audience=[row.actor_id, row.asked_id],
        # A question to the GM may hold the numbers of a foe whose stats are hidden.
        secret=Waiting(question=row.question),
        keepers=[row.asked_id],
        quiet=True,
        touches=[PENDING],
    )


def seen_by_roller(table: Table, needs: Needs) -> Values:
    """It is told if they call the roll off, so that a bad one can't be made to vanish."""
    if needs.player_id != table.me.id or table.is_gm or not needs.question.lines:
        return {}
    is_secret = table.world.has_secret_stats
    lines = (line for line in needs.question.lines if not any(map(is_secret, whose(line))))
    texts = (line["text"] for line in lines if not line.get("is_prose"))
    return {"seen": "; ".join([needs.question.prompt, *texts])[:300]}


def is_among(action: Action, rows: list[Pending]) -> bool:
    """Whether its player has done just the same, and nobody has answered yet."""
    asked = action.model_dump(mode="json")
    return any({**row.action, "key": action.key} == asked for row in rows)


def as_data(question: Question) -> Values:
    inputs = [{**asdict(field), "kind": field.kind} for field in question.inputs]
    meanwhile = {ref: as_data(other) for ref, other in question.meanwhile.items()}
    return {**asdict(question), "inputs": inputs, "meanwhile": meanwhile}


def script_as_data(script: Script) -> Values:
    return {"throws": script.throws, "answers": script.answers, "displaced": script.displaced}


def script_from(data: Values) -> Script:
    throws = [Throw(*throw) for throw in data["throws"]]
    displaced = {key: Throw(*throw) for key, throw in data.get("displaced", {}).items()}
    return Script(throws, dict(data["answers"]), displaced=displaced)


def all_at(table: Table) -> list[Pending]:
    seated = table.roster.members.keys()
    return table.store.read(PENDING, lambda: list(table.campaign.pending.filter(actor__in=seated)))


def waiting_at(table: Table) -> list[Pending]:
    """The rows that are this player's business."""
    return [
        row
        for row in all_at(table)
        if table.me.id in (row.actor_id, row.asked_id)
        or oversees(table, row)
        or side_questions(table, row)
    ]


def oversees(table: Table, row: Pending) -> bool:
    """As with the log's secrets, a secret roll is not for one who has become a GM since."""
    was_gm = table.me.id in row.script.get("gms", table.roster.gm_ids)
    return table.is_gm and not row.is_private and (was_gm or row.script.get("mode") == "public")


def side_questions(table: Table, row: Pending) -> list[Values]:
    """What this player's own characters are asked while the row waits."""
    if not (asked := row.question["meanwhile"]):
        return []
    return [asked[c.ref] for c in table.playing() if c.ref in asked and c.owner_id == table.me.id]


def may_answer(table: Table, row: Pending) -> bool:
    return table.me.id == row.asked_id or table.is_gm
