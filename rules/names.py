"""People write names, never ids: “Hit points”, `@hit_points` and `@{Hit Points}` are one name."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar
from zlib import crc32

from rules.errors import Refusal

T = TypeVar("T")
MAX_ID_LENGTH = 20


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", name).casefold()).strip("_")


@lru_cache(maxsize=4096)
def path(name: str) -> tuple[str, ...]:
    """The steps of `@target.HP.max`."""
    return tuple(map(plain, name.split(".")))


def ident(name: str) -> str:
    """Short and in ASCII, so that it is safe in a key, an address and a page's ids."""
    whole = plain(name)
    if whole.isascii() and len(whole) <= MAX_ID_LENGTH:
        return whole
    letters = unicodedata.normalize("NFKD", whole).encode("ascii", "ignore").decode()
    return plain(f"{letters[: MAX_ID_LENGTH - 9]}_{crc32(whole.encode()):08x}")


def listed(text: str) -> list[str]:
    """Split at commas, but not at those inside brackets."""
    return [each.strip() for each in re.split(r",(?![^({]*[)}])", text) if each.strip()]


def find(known: Mapping[str, T], name: str, what: str) -> T:
    if plain(name) in known:
        return known[plain(name)]
    names = [getattr(each, "name", key) for key, each in known.items()]
    raise Refusal(f"There is no {what} called “{name}”. {suggestion(name, names)}".strip())


def suggestion(typed: str, names: Iterable[str]) -> str:
    spelled = {plain(each): each for each in names}
    if close := get_close_matches(plain(typed[:100]), spelled, n=1):
        return f"Did you mean “{spelled[close[0]]}”?"
    return f"There is: {', '.join(list(spelled.values())[:16])}." if spelled else ""
