"""A character's history: their `Change` rows, grouped and put into words."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import groupby, islice
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from rules.errors import Refusal
from rules.fields import GIVEN, PICTURE, USES, Field, Items, Notes, Values
from rules.fields.items import is_picture
from rules.game import NAME
from rules.making import STEP
from sessions.models import Change
from sessions.models.log import part_at
from sessions.plumbing import patches
from sessions.state import long_texts
from sheets.display import Display
from sheets.models import Character

PAGE = 25
PORTRAIT, STATUS, REMOVED = "_portrait_id", "_status", ".removed"
PAUSE = timedelta(minutes=5)  # a longer one ends a burst of typing


@dataclass(frozen=True)
class Detail:
    kind: str  # "fact", "value", "notes" or "portrait"
    label: str
    before: Any = None
    after: Any = None
    put_back: int | None = None  # the change to ask for, if that would alter the sheet


@dataclass(frozen=True)
class Moment:
    """What one action did to the character."""

    first: Change
    lines: list[Detail]


def changes(character: Character, viewer_id: int) -> QuerySet[Change]:
    readable = ~Q(field__contains="@") | Q(field__endswith=f"@{viewer_id}")
    return Change.objects.filter(readable, thing=character.ref)


def has_worn(character: Character, digest: str) -> bool:
    """As a portrait, or on one of their items."""
    pictures = Change.objects.filter(
        Q(field=PORTRAIT) | Q(field__endswith=f".{PICTURE}"), thing=character.ref
    )
    return pictures.filter(Q(before=digest) | Q(after=digest)).exists()


def starts_over(change: Change) -> bool:
    """Unless it is part of making the character in the first place."""
    return change.field == STEP and change.before is None and not change.undone


def page(character: Character, viewer_id: int, before: int | None = None) -> list[Moment]:
    """Newest first. The next page is the one before the last moment's `first` change."""
    rows = changes(character, viewer_id).select_related("actor").order_by("-pk")
    rows = rows.filter(pk__lt=before) if before else rows
    return list(islice(moments(character, bursts_joined(character, rows.iterator(200))), PAGE))


def action_of(change: Change) -> Values:
    """What all the changes of one action have in common."""
    return {"campaign": change.campaign_id, "seq": change.seq, "actor": change.actor_id}


def made_with(change: Change) -> QuerySet[Change]:
    """All that its action did to the same character.

    Once their campaigns are gone two actions can share a number, so this is one unbroken run.
    """
    rows = Change.objects.filter(thing=change.thing)
    others = rows.exclude(**action_of(change)).values_list("pk", flat=True)
    rows = rows.filter(pk__gt=others.filter(pk__lt=change.pk).last() or 0)
    return rows.filter(pk__lt=end) if (end := others.filter(pk__gt=change.pk).first()) else rows


def on_other_sheets() -> QuerySet[Change]:
    """A subquery: what a change's action did to anything else."""
    together = Change.objects.filter(campaign=OuterRef("campaign"), seq=OuterRef("seq"))
    return together.exclude(thing=OuterRef("thing"))


def forget(character: Character, delete: Callable[[QuerySet[Change]], object]) -> None:
    """An action that changed others too keeps an empty trace, or Undo would take back half."""
    rows = Change.objects.filter(thing=character.ref)
    delete(rows.filter(~Exists(on_other_sheets())))
    rows.update(before=None, after=None, series=None, patch=None)


def moments(character: Character, rows: Iterable[Change]) -> Iterator[Moment]:
    for _, group in groupby(rows, action_of):
        made = list(group)[::-1]
        if any(change.field == NAME.id and change.before is None for change in made):
            yield Moment(made[0], [Detail("fact", "Made the character")])
        elif step := next(filter(starts_over, made), None):
            yield Moment(made[0], [Detail("fact", "Started over", put_back=step.pk)])
        elif lines := [line for change in made if (line := describe(character, change))]:
            yield Moment(made[0], lines)


def bursts_joined(character: Character, rows: Iterable[Change]) -> Iterator[Change]:
    """Notes save at every pause in the typing. A run of those saves counts as its first."""
    later = None
    for change in long_texts.in_full(rows):
        if later and isinstance(field_of(character, change), Notes) and runs_on(change, later):
            change.after = later.after
        elif later:
            yield later
        later = change
    if later:
        yield later


def runs_on(change: Change, later: Change) -> bool:
    """Text that was taken out is what people come looking for, so only additions are joined."""
    if (change.field, change.actor_id) != (later.field, later.actor_id):
        return False
    return later.at - change.at < PAUSE and only_adds(change) and only_adds(later)


def only_adds(change: Change) -> bool:
    """Whether all of the old text is still there, around one new stretch."""
    before, after = change.before or "", change.after or ""
    same = patches.same_start(before, after)
    return after[same:].endswith(before[same:])


def field_of(character: Character, change: Change) -> Field | None:
    try:
        return character.game.field_at(change.field.partition("@")[0])
    except Refusal:
        return None


def describe(character: Character, change: Change) -> Detail | None:
    if change.field.partition(".")[0].removesuffix("_max") in character.game.never_shown:
        return None  # it could tell how a blind roll went
    if change.field == STATUS:
        return Detail("value", "Status", change.before, change.after)
    if change.field == PORTRAIT:
        return describe_picture(character, change, "Portrait")
    if isinstance(items := character.game.fields.get(change.field.partition(".")[0]), Items):
        return describe_item(character, change, items)
    field = field_of(character, change)
    return describe_value(character, change, field) if field else None


def describe_picture(character: Character, change: Change, label: str) -> Detail:
    put_back = change.pk if change.before != character.snapshot().get(change.field) else None
    return Detail("portrait", label, change.before, change.after, put_back)


def describe_item(character: Character, change: Change, items: Items) -> Detail | None:
    naming = f"{change.field.rpartition('.')[0]}.{items.naming.id}"
    name = items.naming.show(character.values.get(naming, change.before or change.after))
    if is_picture(change.field):
        return describe_picture(character, change, f"Picture of {name}")
    if change.field.endswith(REMOVED):
        is_given = character.values.get(part_at(change.field) + GIVEN)
        is_gone = change.after and character.values.get(change.field)
        put_back = change.pk if is_gone and not is_given else None
        done = "gave away" if is_gone and is_given else "removed" if change.after else "put back"
        return Detail("fact", f"{items.label}: {done} {name}", put_back=put_back)
    if change.field == naming and (change.before is None or change.after is None):
        done = f"removed {name}" if change.after is None else f"added {change.after}"
        return Detail("fact", f"{items.label}: {done}")
    field = field_of(character, change)
    if not field or comes_or_goes_with_its_item(change, naming):
        return None
    detail = describe_value(character, change, field)
    is_gone = naming not in character.values or character.values.get(part_at(naming) + "removed")
    return replace(detail, put_back=None) if detail and is_gone else detail


def comes_or_goes_with_its_item(change: Change, naming: str) -> bool:
    """Only its uses can be stored later than the item itself."""
    if change.before is not None and change.after is not None:
        return False
    return USES.id not in change.field or made_with(change).filter(field=naming).exists()


def describe_value(character: Character, change: Change, field: Field) -> Detail | None:
    values = change.before, change.after, character.values.get(change.field)
    before, after, now = (field.default if value is None else value for value in values)
    if before == after:
        return None
    kind = "notes" if isinstance(field, Notes) else "value"
    put_back = change.pk if before != now else None
    label = Display(character).label(change.field.partition("@")[0])
    return Detail(kind, label, field.show(before), field.show(after), put_back)
