"""A file numbers its players and things from 1, so that it is the same from any server."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from rules.errors import Refusal
from rules.fields import Values
from rules.fields.items import is_picture

REF = re.compile(r"(character|encounter|npc|sheet):(\d{1,18})(/[\w.-]+)?", re.ASCII)


class Numbering:
    """Ids on one side, and what each is on the other: to a file, or from one."""

    def __init__(self) -> None:
        self.ids: defaultdict[str, dict[Any, Any]] = defaultdict(dict)

    def add(self, kind: str, old: object, new: object = None) -> Any:
        """With no `new`, it takes the next number."""
        if old in self.ids[kind]:
            raise Refusal(f"There is a {kind} numbered {old} already.")
        return self.ids[kind].setdefault(old, new or len(self.ids[kind]) + 1)

    def get(self, kind: str, old: object) -> Any:
        return self.ids[kind].get(old)

    def need(self, kind: str, old: object) -> Any:
        if (new := self.get(kind, old)) is None:
            raise Refusal(f"It names {kind} {str(old)[:40]}, and no earlier line has that one.")
        return new

    def follow(self, kind: str, old: int) -> int:
        """As a `Renumber`, with 0 for one that the other side lacks."""
        return int(self.get(kind, old) or 0)

    def players(self, old: list[int] | None) -> list[int] | None:
        return old and [new for each in old if (new := self.get("player", each))]

    def ref(self, old: str) -> str | None:
        if not (match := REF.fullmatch(old)) or not (new := self.get(match[1], int(match[2]))):
            return None
        return f"{match[1]}:{new}{self.ids['part'].get(old, match[3] or '')}"

    def values(self, values: Values, picture: Callable[[Any], Any]) -> Values:
        """A thing's values, with the refs and pictures in them changed."""
        return {
            REF.sub(lambda match: self.refs_in(match[0]), key): (
                picture(value) if is_picture(key) else self.refs_in(value)
            )
            for key, value in sorted(values.items())
            if value is not None
        }

    def refs_in(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self.refs_in(each) for each in value]
        if isinstance(value, dict):
            return {self.refs_in(key): self.refs_in(each) for key, each in value.items()}
        if isinstance(value, str) and (match := REF.fullmatch(value)):
            return self.ref(value) or f"{match[1]}:0"  # nobody, as for one who has left
        return value
