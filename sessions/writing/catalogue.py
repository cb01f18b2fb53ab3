"""The actions that a browser or a program may send: every one that has an `action` name."""

from functools import cache, reduce
from operator import or_
from typing import Annotated, Any

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from rules.validation import as_refusal
from sessions.plumbing import features
from sessions.writing.action import Action


def descendants(parent: type[Action]) -> list[type[Action]]:
    return [each for child in parent.__subclasses__() for each in (child, *descendants(child))]


def discover() -> list[type[Action]]:
    features.modules("actions")
    return [kind for kind in descendants(Action) if "action" in kind.model_fields]


@cache
def adapter() -> TypeAdapter[Action]:
    any_action: Any = Annotated[reduce(or_, discover()), Field(discriminator="action")]
    return TypeAdapter(any_action)


def parse(message: str | bytes) -> Action:
    with as_refusal("The action", skip=1):
        return adapter().validate_json(message)


def stored(class_name: str, fields: dict[str, Any]) -> Action:
    """An action that was put aside to wait."""
    adapter()  # imports them all
    (kind,) = {kind for kind in descendants(Action) if kind.__name__ == class_name}
    return kind.model_validate(fields)


def schema() -> dict[str, Any]:
    """Each action's JSON Schema, written out in place for the OpenAPI page."""
    whole = adapter().json_schema()

    def in_place(part: Any) -> Any:
        if isinstance(part, list):
            return [in_place(each) for each in part]
        if isinstance(part, dict) and "$ref" in part:
            return in_place(whole["$defs"][part["$ref"].removeprefix("#/$defs/")])
        return {key: in_place(part[key]) for key in part} if isinstance(part, dict) else part

    return {"oneOf": in_place(whole["oneOf"])}


class Keyed(BaseModel):
    key: str


def key_in(message: str | bytes) -> str | None:
    """The key of a message that may be wrong in other ways, so that its sender can be answered."""
    try:
        return Keyed.model_validate_json(message).key[:100]
    except ValidationError:
        return None
