from typing import Any, ClassVar

from django.db import models

from rules.fields import Field, Values
from rules.game import Game
from rules.sheet import Sheet


class Tracked(models.Model):
    """A piece of game state, whose every change is recorded as (thing, field, before, after)."""

    values = models.JSONField(default=dict)

    kind: ClassVar[str]  # how its ref starts, which is stored and so never changes
    # Columns that change as values do. Their field names start with an underscore.
    tracked: ClassVar[tuple[str, ...]] = ()
    # The field that says whether it is in play. A change to that builds on all earlier ones.
    standing: ClassVar[str] = ""
    # Fields that make sense only together, so that a change to one builds on a change to any.
    bound: ClassVar[tuple[str, ...]] = ()

    class Meta:
        abstract = True

    @property
    def ref(self) -> str:
        return f"{self.kind}:{self.pk}"

    def snapshot(self) -> Values:
        return {**self.values, **{f"_{column}": getattr(self, column) for column in self.tracked}}

    def put(self, field: str, value: Any) -> None:
        if field.startswith("_") and field[1:] in self.tracked:
            setattr(self, field[1:], value)
        elif value is None:
            self.values.pop(field, None)
        else:
            self.values[field] = value


class Holder(Tracked):
    """A thing that has a sheet, which its game's fields lay out."""

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.sheet.name

    @property
    def game(self) -> Game:
        raise NotImplementedError

    @property
    def sheet(self) -> Sheet:
        return self.game.sheet(self.values, self.ref)

    @property
    def tag(self) -> str:
        """For the ids of its elements on a page."""
        return str(self.pk)

    def stored_as(self, key: str, field: Field) -> str:
        return key
