from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from rules.asking import Question
from rules.dice.source import Dice
from rules.fields import Values
from rules.sheet import Sheet
from rules.tracks import Track
from rules.turns.combatant import Foe
from rules.turns.order import TurnOrder


class BareWorld(Protocol):
    """The little that a rule needs in order to be played out, at a table or in a forecast."""

    @property
    def house_rules(self) -> Mapping[str, Any]: ...

    @property
    def keeps_log(self) -> bool:
        """If not, a rule may save itself the words."""

    @property
    def shared(self) -> Sheet:
        """What the game keeps for the whole table. A forecast has none of it."""

    def dice(self, sheet: Sheet) -> Dice:
        """The dice that this one rolls."""

    def offer_reroll(self, sheet: Sheet, label: str) -> None:
        """Put a button on the log entry, with which this one can make the last throw again."""

    def ask(self, sheet: Sheet, question: Question) -> Values:
        """This one's player's answer. Until there is one, the move waits."""

    def settled(self, sheet: Sheet, what: str, choose: Callable[[], Values]) -> Values:
        """A standing choice, which a forecast works out once and not for every blow."""

    def as_at_first(self, what: str, now: Values) -> Values:
        """Values that a move keeps from when it first came to this point, however long it waits."""

    def party(self) -> Sequence[Sheet]:
        """The characters in play, in their players' order round the table."""

    def hirelings(self) -> Sequence[Sheet]:
        """The party's, and its pets."""

    def tracks(self) -> Sequence[Track]:
        """Those that everyone can see."""


class World(BareWorld, Protocol):
    """All that a rule may know beyond its actor's sheet."""

    @property
    def luck(self) -> Dice:
        """Dice that nobody would roll by hand, such as for a random name."""

    @property
    def fight(self) -> TurnOrder[Any] | None:
        """The fight that is under way."""

    def heard(self, question: Question) -> Values | None:
        """The answer to a question that was put `meanwhile`, if one has come. It never waits."""

    def kept_foes(self) -> Sequence[Foe]:
        """The NPCs and monsters that this player has prepared."""

    def sheet(self, ref: str) -> Sheet: ...

    def hides_stats(self, sheet: Sheet) -> bool:
        """Whether this one's numbers are kept from the player, so that odds must not use them."""

    def hides_health(self, sheet: Sheet) -> bool:
        """Whether this one's health is kept from the player, so that odds must not use it."""
