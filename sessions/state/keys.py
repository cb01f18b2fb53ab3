"""What is true of a whole campaign, such as its scene. A feature declares each value as a key.

History, undo and the campaign's file then take care of it, going by its type.
"""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Generic, TypeVar, cast

from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict

from rules.fields import Values
from sessions.plumbing import features
from sessions.plumbing.references import Number, PlayerId, PlayerIds, Renumber, reference

T = TypeVar("T")


class Key(Generic[T]):
    declared: ClassVar[dict[str, "Key[Any]"]] = {}

    def __init__(self, name: str, annotation: Any) -> None:
        """`annotation` is pydantic's way to say `T`, with limits and references. It is JSON."""
        self.name, self.annotation = name, annotation
        self.declared[name] = self


def all_keys() -> dict[str, Key[Any]]:
    features.modules("state")
    return Key.declared


def renumbered(values: Values, renumber: Renumber) -> Values:
    """The declared ones among a campaign's values, with the ids in them changed."""
    declared = {name: values[name] for name in all_keys() if name in values}
    return dict(adapter().validate_python(declared, context=renumber, extra="forbid"))


@cache
def adapter() -> TypeAdapter[Values]:
    annotations = {name: key.annotation for name, key in all_keys().items()}
    return TypeAdapter(cast(Any, TypedDict)("State", annotations, total=False))


@dataclass(frozen=True)
class State:
    values: Values

    def __getitem__(self, key: Key[T]) -> T | None:
        return self.values.get(key.name)

    def __setitem__(self, key: Key[T], value: T | None) -> None:
        if value is None:
            self.values.pop(key.name, None)
        else:
            self.values[key.name] = value


# The core's own, since rights and rules depend on them.
TELLER = Key[int]("teller", PlayerId)  # who is the GM now, where the telling goes round
ORDER = Key[list[int]]("order", Annotated[PlayerIds, Field(max_length=200)])
FIGHT = Key[int]("fight", Annotated[Number, reference("encounter")])  # on, or being set up
