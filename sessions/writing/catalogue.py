"""The actions that a browser or a program may send: every one that has an `action` name."""

from functools import cache, reduce
from operator import or_
from typing import Annotated, Any

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from rules.validation import as_refusal
from sessions.plumbing import features
from sessions.writing.action import Action, InnerAction


@cache
def by_name() -> dict[str, type[Action]]:
    features.modules("actions")
    named = (kind for kind in features.descendants(Action) if "action" in kind.model_fields)
    return {kind.model_fields["action"].default: kind for kind in named}


def discover() -> list[type[Action]]:
    return [kind for kind in by_name().values() if not issubclass(kind, InnerAction)]


@cache
def adapter() -> TypeAdapter[Action]:
    any_action: Any = Annotated[reduce(or_, discover()), Field(discriminator="action")]
    return TypeAdapter(any_action)


def parse(message: str | bytes) -> Action:
    with as_refusal("The action", skip=1):
        return adapter().validate_json(message)


def stored(fields: dict[str, Any]) -> Action:
    """An action that was put aside to wait."""
    return by_name()[fields["action"]].model_validate(fields)


class Keyed(BaseModel):
    key: str


def key_in(message: str | bytes) -> str | None:
    """The key of a message that may be wrong in other ways, so that its sender can be answered."""
    try:
        return Keyed.model_validate_json(message).key[:100]
    except ValidationError:
        return None
