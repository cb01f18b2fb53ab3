"""Putting an event's changes back, for an undo or a reroll."""

from django.db.models import Q, QuerySet

from rules.errors import Refusal
from rules.fields import GIVEN, maximum_key
from rules.sheet import starting_with
from sessions.errors import NotFound
from sessions.models import Change
from sessions.models.log import BUNDLE, part_at
from sessions.state import long_texts
from sessions.state.limits import check_room_for
from sessions.state.refs import kind_of
from sessions.state.store import models_by_kind
from sessions.state.table import Table
from sheets.models import Tracked


def changes_of(table: Table, seqs: list[int]) -> QuerySet[Change]:
    return Change.objects.filter(campaign=table.campaign, seq__in=seqs).order_by("pk")


def put_back(table: Table, changes: list[Change]) -> None:
    things = things_in(table, changes)
    stood = {ref: standing_of(thing) for ref, thing in things.items()}
    for change in long_texts.in_full(reversed(changes)):
        for field, before, _ in change.each_value():
            things[change.thing].put(field, before)
    # With any values that a new edition of the game has given it since.
    for ref, part in {(each.thing, part_at(each.field)) for each in changes if each.makes}:
        for field in starting_with(things[ref].values, part):
            del things[ref].values[field]
    if table.campaign.ref in things and (game := table.campaign.game):
        game.cap_shared(table.world.shared)
    for ref, thing in things.items():
        if thing.values and standing_of(thing) != stood[ref]:
            check_room_for(thing, table)


def standing_of(thing: Tracked) -> tuple[bool, object]:
    """One that has been removed has no values."""
    return bool(thing.values), thing.snapshot().get(thing.standing)


def things_in(table: Table, changes: list[Change]) -> dict[str, Tracked]:
    try:
        return {ref: table.thing(ref) for ref in dict.fromkeys(each.thing for each in changes)}
    except NotFound:
        raise Refusal("Someone whom that changed has left the campaign.") from None


def in_the_way(table: Table, changes: list[Change]) -> Change | None:
    """The latest change that builds on any of these, and still stands."""
    if not changes:
        return None
    values = {value for change in changes for value in values_of(change)}
    things = things_in(table, changes)
    values |= {f"{ref} {thing.standing}" for ref, thing in things.items()}
    # What was changed in secret must not change again, untold, once it is shown.
    values |= {f"{ref} preparer" for ref in things}
    # An item that has been given away lives on as a copy, which this would not reach.
    values |= {made_by(change) + GIVEN for change in changes if part_at(change.field)}
    made = tuple({made_by(change) for change in changes if change.makes})

    def builds_on_them(later: Change) -> bool:
        return not values.isdisjoint(values_of(later)) or made_by(later).startswith(made)

    since = Change.objects.filter(thing__in=things, pk__gt=changes[-1].pk, undone=False)
    if not made:  # so that the database passes over a long history of other values
        fields = {value.partition(" ")[2] for value in values}
        fields |= {*map(maximum_key, fields), *(f for each in things.values() for f in each.bound)}
        since = since.filter(Q(field__in=fields) | Q(field__endswith=BUNDLE))
    return next(filter(builds_on_them, since.order_by("-pk").iterator()), None)


def values_of(change: Change) -> list[str]:
    return [value_at(change.thing, field) for field, _, _ in change.each_value()]


def value_at(ref: str, field: str) -> str:
    """Some count as one, or an undo could leave a counter above its maximum, or a turn that
    has been had."""
    bound = models_by_kind()[kind_of(ref)].bound
    return f"{ref} {bound[0] if field in bound else field}".removesuffix("_max")


def made_by(change: Change) -> str:
    """How the paths start of all the values of what this change brought into being."""
    return f"{change.thing} {part_at(change.field)}"
