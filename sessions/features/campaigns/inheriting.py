"""The slow half of passing a seat to another account: its part in the log. Run in a worker."""

from django.db.models import Q, Value
from django.db.models.functions import Replace

from accounts.models import Player
from rules.fields import Values
from sessions import log
from sessions.features.campaigns import twins
from sessions.features.campaigns.belongings import Move
from sessions.features.desk.models import Note
from sessions.log.facts import kinds
from sessions.models import Campaign, Change, Event
from sessions.plumbing.database import in_turns, taking_turns
from sheets.models import Character

AT_ONCE = 100
COLUMNS = ["actor_id", "key", "data", "secret", "status", "replay", "audience", "keepers"]
RESTRICTED = Q(audience__isnull=False) | Q(keepers__isnull=False)


def take_over(campaign_id: int, old: int, new: int, witness: int | None) -> None:
    move = Move(old, new, witness)
    pass_history(campaign_id, move)
    events = Event.objects.filter(campaign=campaign_id).order_by("seq").defer("words")
    seq = 0
    while some := list(events.filter(seq__gt=seq)[:AT_ONCE]):
        if theirs := [each.pk for each in some if swap(each, move)]:
            rewrite(campaign_id, theirs, move)
        seq = some[-1].seq
    if (player := Player.objects.filter(pk=old).first()) and not is_needed(player):
        player.delete()


def rewrite(campaign_id: int, event_ids: list[int], move: Move) -> None:
    with taking_turns():
        # Read again under the writer's lock, since play goes on and may be amending one.
        Campaign.objects.lock(campaign_id)
        for event in Event.objects.filter(pk__in=event_ids):
            swap(event, move)
            log.save(event, COLUMNS)


def swap(event: Event, move: Move) -> bool:
    """Whether there was anything to change."""
    if not moves(event, move):
        return False
    before = contents(event)
    event.audience = swapped(event.audience, move)
    if move.is_whole or move.witness in (event.keepers or ()):
        event.keepers = swapped(event.keepers, move)
    if event.actor_id == move.old:
        event.actor_id, event.key = move.new, None  # the heir may have used that key too
    log.write(event, *(renamed(event.kind, part, move) for part in log.parts(event)))
    if event.replay and event.replay["player"] == move.old:
        event.replay["player"] = move.new
    return contents(event) != before


def contents(event: Event) -> str:
    return repr([getattr(event, column) for column in COLUMNS])


def moves(event: Event, move: Move) -> bool:
    is_roll_for_gm = event.actor_id == move.old and event.data.get("mode") in ("gm", "blind")
    is_seen = event.audience is None or move.witness in event.audience
    return move.is_whole or is_seen or is_roll_for_gm


def swapped(players: list[int] | None, move: Move) -> list[int] | None:
    return players and [move.new if each == move.old else each for each in players]


def renamed(kind: str, data: Values, move: Move) -> Values:
    return kinds()[kind].model_validate(data, context=move.renumber).as_data()


def pass_history(campaign_id: int, move: Move) -> None:
    here = [each.ref for each in Character.objects.filter(placement__campaign=campaign_id)]
    theirs = Change.objects.filter(Q(campaign=campaign_id) | Q(thing__in=here), actor=move.old)
    old, new = f"@{move.old}", f"@{move.new}"
    in_turns(theirs.exclude(field__endswith=old), lambda some: some.update(actor=move.new))
    if move.is_whole:
        private = theirs.filter(thing__in=here)
        private.update(actor=move.new, field=Replace("field", Value(old), Value(new)))


def is_needed(player: Player) -> bool:
    """An account that has passed its seat on stays only if it has something left to keep."""
    if twins.has_anything(player) or Note.objects.filter(readers=player).exists():
        return True
    campaigns = player.former_seats.values("seat__campaign")
    secrets = Event.objects.filter(RESTRICTED, campaign__in=campaigns, quiet=False)
    readers = secrets.values_list("audience", "keepers")
    return any(player.pk in (players or ()) for both in readers.iterator() for players in both)
