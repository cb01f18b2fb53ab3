from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from rules.combat.fight import Fight
from rules.sheet import Sheet
from rules.turns.combatant import Combatant
from rules.turns.order import Turn
from sessions.state.viewer import Viewer

T = TypeVar("T")


class WatchedFight(Fight):
    """A fight that is only read, so its line-up and its turn are each derived once.

    Both depend on everyone's health, but few blows change either. Nothing else is then redrawn.
    """

    def __init__(self, viewer: Viewer, *args: Any) -> None:
        super().__init__(*args)
        self.viewer = viewer

    def derive(self, work: Callable[[], T], *key: Hashable) -> T:
        return self.viewer.derive((self.record.ref, *key), work)

    def get(self, combatant_id: str) -> Combatant | None:
        return self.derive(lambda: Fight.get(self, combatant_id), "get", combatant_id)

    def of(self, sheet: Sheet) -> Combatant | None:
        return self.derive(lambda: Fight.of(self, sheet), "of", sheet.ref)

    def is_able(self, combatant: Combatant) -> bool:
        return bool(self.ask(Fight.is_able, combatant.id))

    def is_up(self, combatant: Combatant) -> bool:
        return bool(self.ask(Fight.is_up, combatant.id))

    def has_moved(self, combatant: Combatant) -> bool:
        return bool(self.ask(Fight.has_moved, combatant.id))

    def friends(self, combatant: Combatant) -> list[Combatant]:
        return self.ask(Fight.friends, combatant.id) or []

    def enemies(self, combatant: Combatant) -> list[Combatant]:
        return self.ask(Fight.enemies, combatant.id) or []

    def across(self, attacker: Combatant) -> Combatant | None:
        return self.ask(Fight.across, attacker.id)

    def ask(self, question: Callable[[Fight, Combatant], T], combatant_id: str) -> T | None:
        """By id, since by the time that it is asked again a spare may have that place."""

        def work() -> T | None:
            combatant = self.get(combatant_id)
            return question(self, combatant) if combatant else None

        return self.derive(work, question, combatant_id)

    @property
    def combatants(self) -> list[Combatant]:
        return self.derive(lambda: super(WatchedFight, self).combatants, "combatants")

    @property
    def able(self) -> list[Combatant]:
        return self.derive(lambda: super(WatchedFight, self).able, "able")

    @property
    def now(self) -> Turn:
        return self.derive(lambda: super(WatchedFight, self).now, "now")

    @property
    def up(self) -> list[Combatant]:
        return self.derive(lambda: super(WatchedFight, self).up, "up")

    @property
    def gone(self) -> set[str]:
        return self.derive(lambda: super(WatchedFight, self).gone, "gone")

    @property
    def turn_id(self) -> str:
        return self.derive(lambda: super(WatchedFight, self).turn_id, "turn_id")

    @property
    def round_told(self) -> int:
        return self.derive(lambda: super(WatchedFight, self).round_told, "round_told")

    @property
    def is_decided(self) -> bool:
        return self.derive(lambda: super(WatchedFight, self).is_decided, "is_decided")
