"""A fight's values. There may be thousands, and a rule mostly wants those of one combatant."""

from collections import defaultdict
from typing import Any, Self

from rules.fields import Values
from rules.sheet import starting_with


class FightValues(dict[str, Any]):
    """Knows which keys each part has had, once it has been asked."""

    keys_by_part: defaultdict[str, dict[str, None]] | None = None

    def keys_of(self, part: str) -> list[str]:
        if self.keys_by_part is None:
            self.keys_by_part = defaultdict(dict)
            for key in self:
                self.keys_by_part[owner_in(key)][key] = None
        return [key for key in self.keys_by_part[part] if key in self]

    def __setitem__(self, key: str, value: Any) -> None:
        super().__setitem__(key, value)
        if self.keys_by_part is not None:
            self.keys_by_part[owner_in(key)][key] = None

    def update(self, *args: Any, **more: Any) -> None:
        for key, value in dict(*args, **more).items():
            self[key] = value

    def __ior__(self, other: Any) -> Self:  # type: ignore[override, misc]
        self.update(other)
        return self

    def setdefault(self, key: str, default: Any = None) -> Any:
        self[key] = self.get(key, default)
        return self[key]


def owner_in(key: str) -> str:
    """Such as `npc.52.`, or "" for a value of the fight itself."""
    return key[: key.find(".", key.find(".") + 1) + 1]


@starting_with.register
def _(values: FightValues, prefix: str) -> Values:
    keys = values.keys_of(part) if (part := owner_in(prefix)) else values
    return {key: values[key] for key in keys if key.startswith(prefix)}
