"""Ids inside stored data. A type says what they point at, so that all can be changed at once."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import AfterValidator, Field, ValidationInfo

# Given what kind of thing an id is of, and the id, returns the one to put in its place.
Renumber = Callable[[str, int], int]

Number = Annotated[int, Field(ge=0, le=10**18)]


def reference(kind: str) -> AfterValidator:
    """Validating with a `Renumber` as the context gives a copy with its ids changed."""

    def follow(old: Any, info: ValidationInfo) -> Any:
        return type(old)(info.context(kind, int(old))) if info.context else old

    return AfterValidator(follow)


Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{1,64}$")]  # a picture's, or in a file its number
PlayerId = Annotated[Number, reference("player")]
PlayerIds = Annotated[list[PlayerId], AfterValidator(lambda ids: list(filter(None, ids)))]
