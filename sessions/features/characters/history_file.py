"""A character's history in a campaign file, with the removed items that it can put back."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from rules.errors import Refusal
from rules.fields import Text, Values
from rules.fields.items import is_picture
from rules.game import SECRETS, Game
from rules.making import STEP
from sessions.features.characters import history
from sessions.models import Change
from sessions.models.log import part_at
from sheets import nesting
from sheets.models import Character

Pictures = Callable[[Any], Any]  # from a digest to its number in the file, or back
SPECIAL = {key: Text(key, key, longest=200) for key in (history.STATUS, STEP)} | {
    SECRETS.id: SECRETS
}


def carried(game: Game, key: str, value: Any, pictures: Pictures) -> Any:
    """A value for the other side. Both ways use this, so whatever goes out can come in."""
    if key == history.PORTRAIT or is_picture(key):
        return None if value is None else pictures(value)
    field = SPECIAL.get(key) or nesting.field_for(game, key)
    return None if value is None else nesting.read_value(field, value, key)


def renumbered(character: Character) -> dict[str, str]:
    """A sheet file closes the gaps that removed items leave, so those go after the rest."""
    paths: dict[str, str] = {}
    for items in character.game.lists:
        ever = character.sheet.items_ever(items.id)
        kept = [int(each["id"]) for each in character.sheet.items(items.id)]
        in_order = [*kept, *sorted(ever.keys() - kept)]
        paths |= {f"{items.id}.{old}": f"{items.id}.{n}" for n, old in enumerate(in_order, 1)}
    return paths


@dataclass
class Past:
    """What this edition of the game has no field for is left out, as it is on the history page."""

    character: Character
    viewer_id: int
    pictures: Pictures

    @cached_property
    def parts(self) -> dict[str, str]:
        return {"": ""} | {f"{old}.": f"{new}." for old, new in renumbered(self.character).items()}

    def key(self, field: str) -> str:
        if (part := part_at(field)) not in self.parts:
            raise Refusal("That item was undone.")
        return self.parts[part] + field.removeprefix(part).partition("@")[0]

    def removed_items(self) -> Values:
        values, found = self.character.values, {}
        for field in sorted(each for each in values if values.get(f"{part_at(each)}removed")):
            with suppress(Refusal):
                key = self.key(field)
                found[key] = carried(self.character.game, key, values[field], self.pictures)
        return found

    def changes(self) -> Iterator[tuple[Change, Values]]:
        """Oldest first, each with its part of a record."""
        changes = history.changes(self.character, self.viewer_id)
        # A file doesn't say what was undone, so these would read as starting over.
        rows = changes.exclude(field=STEP, undone=True).order_by("-pk").iterator()
        joined = list(history.bursts_joined(self.character, rows))[::-1]
        known = [(change, record) for change in joined if (record := self.record(change))]
        moments = groupby(known, lambda pair: history.action_of(pair[0]))
        for number, (_, group) in enumerate(moments, 1):
            yield from ((change, record | {"moment": number}) for change, record in group)

    def record(self, change: Change) -> Values | None:
        with suppress(Refusal):
            game, key = self.character.game, self.key(change.field)
            return {
                "at": change.at.isoformat(),
                "field": key,
                "before": carried(game, key, change.before, self.pictures),
                "after": carried(game, key, change.after, self.pictures),
                "makes": change.makes,
            }
        return None
