"""What a game has to say about fights. The rest is the same for all of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from rules.dice.source import Dice
from rules.fields import Field, Values, maximum_key
from rules.moves import Move
from rules.reports import Line, Report
from rules.sheet import Sheet
from rules.turns.combatant import Foe
from rules.turns.lineup import Turns
from rules.world import BareWorld

# A blow that has been struck, and can be put into words. Forecasts never ask, which saves time.
Told = Callable[[], Report]
Strike = Callable[[Sheet], Told]


def id_from(label: str) -> str:
    return label.lower().replace(" ", "_").replace("-", "_")


@dataclass(frozen=True)
class Reading:
    """How one monster was read from a book. With a `problem`, it can't be used."""

    name: str
    values: Values = field(default_factory=dict)
    stats: Sequence[str] = ()  # those values, in words
    notes: str = ""
    problem: str = ""


@dataclass(frozen=True, kw_only=True)
class Combat:
    called: str = "fight"
    health: str  # the counter that is 0 for whoever is down. With none, the GM says who is beaten
    fills_up: bool = False  # as wounds do
    moves: Sequence[Move]  # each takes a turn
    turns: Turns = "in order"
    # A fighter's rank, highest first, and the roll for it. With none, the order is the party's.
    initiative: Callable[[Sheet, BareWorld], tuple[int, Line]] | None = None
    # By sides: the roll whose success puts one of the party before the foes. With none, all are.
    first: Callable[[Sheet, BareWorld], Report] | None = None
    first_is_for_all: bool = False  # so it is made once, by the table's own sheet
    each_round: bool = False  # `initiative` or `first` is rolled again
    # How a fighter attacks when nobody chooses for them, and that in words. With none, there is
    # no forecast, and the foes' turns are played one by one.
    tactic: Callable[[Sheet, BareWorld], Strike] | None = None
    tactic_told: str = ""
    # How several who share a turn attack one target, when nobody chooses for them.
    together: Callable[[Sequence[Sheet], Sheet, BareWorld], Told] | None = None
    forecast_turns: int = 200_000  # a forecast stops early after this many, to answer in time
    foes: Sequence[Foe] = ()
    foes_told: str = ""  # a word about the chart, such as whose it is
    foe_fields: Sequence[Field] = ()
    read_foes: Callable[[str], list[Reading]] | None = None  # from a book's text
    foe_options: Sequence[str] = ()  # the fields that "Add foes" asks for, beyond those of text
    roll_up: Callable[[Sheet, Dice], None] = lambda sheet, dice: None  # each foe, as it is added
    tailor: Callable[[Sheet], None] = lambda sheet: None  # after a foe is added or edited
    describe: Callable[[Sheet], str] = lambda sheet: ""  # a foe's numbers, but never its health
    remark: Callable[[Sheet], str] = lambda sheet: ""  # what everyone may know, such as "+1 next"
    # What `remark` and `down_as` read, and so is seen even of a foe whose stats are hidden.
    in_plain_sight: Sequence[str] = ()
    down_as: Callable[[Sheet], str] = lambda sheet: "down"
    # Given the characters who fought and the foes whom they faced, hand out what they earned.
    reward: Callable[[Sequence[Sheet], Sequence[Sheet]], str] | None = None
    # The list whose items fight in place of the character. Each character is then a side, and a
    # turn belongs to a whole side: it passes when each of its units has moved.
    units: str = ""

    @property
    def rolls_for_order(self) -> bool:
        return bool(self.initiative or self.first)

    @property
    def can_fell(self) -> bool:
        """Whether the rules themselves ever say that someone is down."""
        return bool(self.health)

    @property
    def has_forecast(self) -> bool:
        return bool(self.tactic) and self.can_fell and self.turns != "none"

    def is_down(self, sheet: Sheet) -> bool:
        return bool(self.health and sheet[self.health] <= 0)

    def state(self, sheet: Sheet) -> str:
        """Health in a word, for those who may not see the number."""
        if self.is_down(sheet):
            return self.down_as(sheet)
        if not self.health:
            return ""
        return "unhurt" if sheet.is_full(self.health) else "hurt"

    def blur(self, foe: Sheet, shows_health: bool) -> None:
        """On the players' copy of a foe, leave only as much of its health as its state tells."""
        now, most = foe[self.health], foe[maximum_key(self.health)]
        if not shows_health and isinstance(now, int) and isinstance(most, int):
            foe[self.health] = 0 if now <= 0 else 2 if now >= most else 1
            foe.set_maximum(self.health, 2)
