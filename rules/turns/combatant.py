"""Someone in a fight."""

from dataclasses import dataclass

from rules.fields import Values
from rules.sheet import Sheet

PARTY, FOES = "party", "foes"
BEFORE_FOES, WITH_FOES, AFTER_FOES = 1, 0, -1  # the ranks in a fight by sides
PLACE = {"hidden": False, "veiled": False, "open": False, "out": "", "conditions": []}


@dataclass(frozen=True, eq=False)
class Combatant:
    id: str
    # Their part in the fight: `side`, `hidden`, `veiled` (stats hidden), `open` (health shown),
    # `out` ("fled", "surrendered" or "beaten"), `rank`, `conditions` and `has_moved`: they have
    # had their part of a shared turn in this round, or spent their turn on a comrade's move.
    place: Sheet
    sheet: Sheet

    @property
    def is_npc(self) -> bool:
        """Whether their sheet is kept in the fight itself."""
        return not self.place["ref"]

    @property
    def side(self) -> str:
        return str(self.place["side"])

    @property
    def is_unranked(self) -> bool:
        return self.place["rank"] is None

    @property
    def is_hidden(self) -> bool:
        return bool(self.place["hidden"])

    @property
    def standing(self) -> str:
        """Whether they are out, in words to follow their name."""
        out = self.place["out"]
        return {"": "is back in the fight", "beaten": "is beaten"}.get(out, f"has {out}")


def wear_off(combatant: Combatant) -> list[str]:
    """A condition lasts for so many of its bearer's turns or, with 0, until it is taken off."""
    had = combatant.place["conditions"]
    left = [{**each, "turns": max(each["turns"] - 1, 0)} for each in had if each["turns"] != 1]
    combatant.place["conditions"] = left
    return [f"{combatant.sheet.name}: {c['text']} wears off" for c in had if c["turns"] == 1]


def lettered(name: str, count: int, taken: list[str]) -> list[str]:
    """Names for some of a kind: Bee A, Bee B, and on from there if there are bees already."""
    if count == 1 and not any(other == name or other.startswith(f"{name} ") for other in taken):
        return [name]
    marks = [*"ABCDEFGHIJKLMNOPQRSTUVWXYZ", *map(str, range(27, 500))]
    return [f"{name} {mark}" for mark in marks if f"{name} {mark}" not in taken][:count]


@dataclass(frozen=True)
class Foe:
    """A row of a game's monster chart."""

    id: str
    label: str
    values: Values
