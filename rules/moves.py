"""A move is something that a game lets you do: what it asks for, and the rule that resolves it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from fractions import Fraction
from typing import TypeVar

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.fields import Choice, Field, Values, clean_all, defaults_of
from rules.reports import Report
from rules.sheet import Sheet
from rules.world import World

T = TypeVar("T")


@dataclass(frozen=True)
class Play:
    """One use of a move. A rule changes the sheets that it is handed, and nothing else."""

    actor: Sheet
    world: World
    choices: Values = field(default_factory=dict)
    by_chance: bool = False  # the dice make its choices, so nobody is asked
    shows_stats: bool = True  # False if the page will put their values on a form's tiles

    @property
    def dice(self) -> Dice:
        return self.world.dice(self.actor)

    def choosing(self, fields: Sequence[Field], raw: Mapping[str, object]) -> "Play":
        return Play(self.actor, self.world, clean_all(fields, raw), self.by_chance)

    def pick(self, options: Sequence[T]) -> T:
        return options[self.world.luck.roll(1, len(options))[0] - 1]


@dataclass(frozen=True)
class Button:
    label: str
    chance: Fraction | None = None
    remark: str = ""
    spread: Sequence[tuple[str, Fraction]] = ()  # more odds, each with a short name, drawn as bars

    @property
    def tallest(self) -> Fraction:
        return max(chance for _, chance in self.spread)


@dataclass(frozen=True, eq=False)
class Move:
    id: str
    label: str
    rule: Callable[[Play], Report | None]  # None keeps the move out of the log
    _: KW_ONLY
    hint: str = ""
    text: str = ""  # its rule in full, in Markdown
    section: str = ""  # a heading among many moves
    inputs: Callable[[Play], Sequence[Field]] = lambda play: ()
    button: Callable[[Play], Button] | None = None
    offered: Callable[[Play], bool] = lambda play: True
    folded: bool = False  # out of the way until it is wanted
    for_gm: bool = False
    is_edit: bool = False  # its inputs stand at present values, so only those changed are sent
    is_strenuous: bool = False  # so not for whoever is down, as no move of a fight is
    may_be_requested: bool = False  # by the GM, of several players at once
    for_npcs: bool = False  # as any move is that may be requested, or is made in a fight
    stats: Sequence[str] = ()  # the ids of the fields that it offers to be rolled with
    remembers: Sequence[str] = ()  # the choices that start as they were the last time
    panel: str = ""  # the part of the game's own panel that it is drawn in, if it is
    # The round that it would be played in, if it is once a round and in no fight.
    round: Callable[[Play], str] | None = None
    # The fight that it starts: the characters who are in it, and the values of each foe.
    starts_fight: Callable[[Play], tuple[Sequence[Sheet], Sequence[Values]]] | None = None

    def fields(self, play: Play) -> Sequence[Field]:
        return with_defaults(self.inputs(play), self.usual(play.actor))

    def usual(self, sheet: Sheet) -> Values:
        return sheet[f"_usual_{self.id}"] or {}

    def make(self, play: Play, raw: Mapping[str, object]) -> Report | None:
        if not self.offered(play):
            raise Refusal(f"{play.actor.name} can't do that now.")
        return self.carry_out(play, raw)

    def carry_out(self, play: Play, raw: Mapping[str, object]) -> Report | None:
        """Once it is known to be `offered`."""
        play = play.choosing(fields := self.fields(play), raw)
        # With nothing to choose from, “none” was no choice, and must not outlast that.
        asked = {each.id for each in fields if not isinstance(each, Choice) or each.options}
        if usual := {key: play.choices[key] for key in self.remembers if key in asked}:
            play.actor[f"_usual_{self.id}"] = usual
        return self.rule(play)

    def preview(
        self, play: Play, raw: Mapping[str, object], fields: Sequence[Field] = ()
    ) -> Button:
        """What the button says for these choices. Give its `fields` if they are at hand."""
        if self.button is None:
            return Button(self.label)
        return self.button(play.choosing(fields or self.fields(play), raw))


def with_defaults(fields: Sequence[Field], usual: Values) -> list[Field]:
    """The fields, starting at these values wherever they can still be chosen."""
    return [
        replace(field, default=usual[field.id]) if still_fits(field, usual) else field
        for field in fields
    ]


def usual_values(fields: Sequence[Field], usual: Values) -> Values:
    """What a form of these fields would send if nobody touched it."""
    return defaults_of(with_defaults(fields, usual))


def still_fits(field: Field, usual: Values) -> bool:
    if field.id not in usual or not isinstance(field, Choice):
        return field.id in usual
    # An option that needs another is dropped too, if that other is no longer the usual one.
    fitting = [o.id for o in field.options if not o.needs or usual.get(o.needs[0]) == o.needs[1]]
    return usual[field.id] in fitting or (field.optional and usual[field.id] == "")
