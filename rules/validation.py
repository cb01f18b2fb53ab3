"""Pydantic's complaints, as refusals."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from rules.errors import Refusal

SENTENCES = {
    "missing": "{what} has no “{field}”.",
    "extra_forbidden": "{what} can't have “{field}”.",
}
UNTAGGED = {
    "union_tag_not_found": "{what} has no “{key}”.",
    "union_tag_invalid": "{what} has an unknown “{key}”: “{tag}”.",
}


@contextmanager
def as_refusal(what: str, skip: int = 0) -> Iterator[None]:
    """Tell the first complaint in a sentence. `skip` drops the start of its path."""
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        field = printable(".".join(map(str, first["loc"][skip:])))
        if first["type"] in UNTAGGED:
            key = first["ctx"]["discriminator"].strip("'")
            tag = printable(str(first["ctx"].get("tag", "")))
            place = f" at “{field}”" if field else ""
            said = UNTAGGED[first["type"]].format(what=what + place, key=key, tag=tag)
            raise Refusal(said, field or key) from None
        if sentence := SENTENCES.get(first["type"]):
            raise Refusal(sentence.format(what=what, field=field), field) from None
        place = f" at “{field}”" if field else ""
        cause = first["msg"][:1000].removeprefix("Value error, ").rstrip(".")
        raise Refusal(f"{what} is wrong{place}: {cause}.", field) from None


def printable(name: str) -> str:
    return name[:100].encode(errors="replace").decode()
