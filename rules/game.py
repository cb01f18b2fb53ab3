"""A game is a value. Nothing outside its own package asks which game it is."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rules.combat.rules import Combat
from rules.errors import Refusal
from rules.fields import (
    Computed,
    Counter,
    Die,
    Field,
    Items,
    Notes,
    Number,
    Text,
    Values,
    defaults_of,
    with_maxima,
)
from rules.fields.numbers import NamedNumbers
from rules.look import Credit, Look
from rules.making import Making
from rules.moves import Move, Play
from rules.random_tables import RandomTable
from rules.reports import Line
from rules.scenes import Story
from rules.sheet import Sheet
from rules.tabletop import Tabletop

NAME = Text("name", "Name", longest=60, required=True)
NOTES = Notes("notes", "Scribbles", hint="Spells, moves, family, pets, grudges")
SECRETS = Notes("secrets", "Private notes", hint="Only you can read these", private=True)
EDITION = "--"  # in an id, between a game's family and the hash of one definition of it


@dataclass(frozen=True)
class Section:
    title: str
    field_ids: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class Game:
    id: str
    title: str
    blurb: str
    own_fields: Sequence[Field]
    making: Making
    names: Sequence[str]  # for characters whom nobody has named
    moves: Sequence[Move]
    # What on a sheet is unfinished or outside the rules, in words.
    remarks: Callable[[Sheet], list[str]] = lambda sheet: []
    # What to offer as someone types into a text field, by the field's id: `foe.name` for a foe's.
    suggestions: Callable[[Play], dict[str, list[str]]] = lambda play: {}
    house_rules: Sequence[Field] = ()
    shared_moves: Sequence[Move] = ()  # made by nobody's character, on the table's shared sheet
    tables: Mapping[str, Callable[[], RandomTable]] = field(default_factory=dict)  # by name
    story: Story = field(default_factory=Story)
    combat: Combat | None = None
    tabletop: Tabletop | None = None
    # Takes the price of a reroll that a rule has offered, or refuses, and says what was done.
    pay_for_reroll: Callable[[Sheet], str] = lambda sheet: f"{sheet.name} rerolls"
    # What a GM's own game has. Its `definition` is all that a file need carry.
    definition: Values | None = None
    sections: Sequence[Section] = ()  # the fields that a GM has made, under their headings
    computed: Sequence[Computed] = ()
    shared_fields: Sequence[Field] = ()  # of the table's shared sheet
    rules_page: str = ""  # in Markdown
    look: Look = field(default_factory=Look)
    credit: Credit = field(default_factory=Credit)
    shows: Callable[[Field, Sheet], bool] = lambda field, sheet: True
    never_shown: frozenset[str] = frozenset()  # the ids of fields that are only for its rules
    # Given a sheet before an edit and after it, makes the changes that follow from that.
    follow: Callable[[Sheet, Sheet], list[Line]] | None = None
    # Makes the changes that come with an item of this name, which has been written in.
    grant: Callable[[Play, Items, str], list[Line]] = lambda play, items, name: []
    is_homemade: bool = False  # from nothing, and not by adding fields to a built-in game
    is_shipped: bool = False  # a file that this Napkin or an earlier one came with, unchanged

    @property
    def family(self) -> str:
        return family_of(self.id)

    @property
    def folder(self) -> str:
        """Where its own templates are, under templates/games/."""
        return "homemade" if self.is_homemade else self.family

    @cached_property
    def fields(self) -> dict[str, Field]:
        return by_id([NAME, *self.own_fields, NOTES, SECRETS])

    @cached_property
    def defaults(self) -> Values:
        return defaults_of(self.fields.values())

    @cached_property
    def foe_fields(self) -> dict[str, Field]:
        return by_id([NAME, *(self.combat.foe_fields if self.combat else ())])

    @cached_property
    def npc_fields(self) -> dict[str, Field]:
        """An NPC is a monster or the copy of a character, and one rule serves both."""
        return self.foe_fields | self.fields

    @cached_property
    def npc_defaults(self) -> Values:
        return defaults_of(self.npc_fields.values())

    @cached_property
    def fight_moves(self) -> Sequence[Move]:
        return self.combat.moves if self.combat else ()

    @cached_property
    def counters(self) -> list[Counter]:
        return [field for field in self.own_fields if isinstance(field, Counter)]

    @cached_property
    def lists(self) -> list[Items]:
        return [field for field in self.own_fields if isinstance(field, Items)]

    @cached_property
    def rolled_with(self) -> dict[str, Move]:
        """By a stat's id, the move that a tap on it opens: the first that asks for it."""
        moves = (*self.moves, *self.fight_moves)
        return {stat: move for move in reversed(moves) for stat in move.stats}

    def sheet(self, values: Values, ref: str = "") -> Sheet:
        return Sheet(values, self.defaults, ref)

    def npc(self, values: Values) -> Sheet:
        return Sheet(values, self.npc_defaults)

    def follow_maxima(self, sheet: Sheet, earlier: "Game") -> None:
        """A plain number for a maximum is a rule for everyone who has not been given their own."""
        ruled = {each.id: each.most for each in earlier.counters if each.most}
        for counter in self.counters:
            if counter.most and sheet.maximum(counter.id) == ruled.get(counter.id):
                sheet.set_maximum(counter.id, counter.most)
                sheet[counter.id] = min(sheet[counter.id], counter.most)

    def cap_shared(self, shared: Sheet) -> None:
        """The table's counters keep no maximum of their own, and this edition's may be lower."""
        for each in self.shared_fields:
            if isinstance(each, Counter) and (shared[each.id] or 0) > each.most:
                shared[each.id] = each.most

    @cached_property
    def unit_list(self) -> Items | None:
        """The list whose items fight in place of the character, in a game that has one."""
        found = self.fields.get(self.combat.units) if self.combat else None
        return found if isinstance(found, Items) else None

    def units(self, sheet: Sheet) -> list[Sheet]:
        listed = self.unit_list
        return sheet.parts(listed.id, defaults_of(listed.cells)) if listed else []

    def unit(self, sheet: Sheet, path: str) -> Sheet | None:
        listed = self.unit_list
        list_id, _, item_id = path.partition(".")
        if not listed or list_id != listed.id or not sheet.cell(list_id, item_id):
            return None
        return sheet.part(path, defaults_of(listed.cells))

    def field_at(self, key: str) -> Field:
        if (found := self.field_or_none(key)) is None:
            raise Refusal(f"A {self.title} sheet has no “{key}”.")
        return found

    def field_or_none(self, key: str) -> Field | None:
        """The field that describes a key such as `hits` or `gear.3.name`."""
        field_id, *rest = key.split(".")
        field = self.fields.get(field_id)
        if isinstance(field, Items):
            return field.cell(rest[1]) if len(rest) == 2 else None
        return None if rest else field

    def move(self, move_id: str) -> Move:
        steps = (step.move for step in self.making.steps)
        of_pieces = self.tabletop.moves if self.tabletop else ()
        moves = (*self.moves, *self.fight_moves, *self.shared_moves, *of_pieces, *steps)
        if move := next((each for each in moves if each.id == move_id), None):
            return move
        if len(named := {each for each in moves if each.label == move_id}) == 1:
            return named.pop()  # as a program may send it
        raise Refusal(f"{self.title} has no move called “{move_id}”.")

    def numbers(self, sheet: Sheet) -> Mapping[str, int]:
        """What `@name` can stand for in a formula."""
        fields = [*self.foe_fields.values(), *self.fields.values()]
        stored = [f for f in fields if isinstance(f, Number | Die) and sheet[f.id] is not None]
        found: list[tuple[Field, int]] = [(f, int(sheet[f.id])) for f in stored]
        return NamedNumbers([*found, *((f, f.work(sheet)) for f in self.computed)])


def family_of(game_id: str) -> str:
    """Editions of one game are a family, and a character can pass from one to another."""
    return game_id.partition(EDITION)[0]


def by_id(fields: Sequence[Field]) -> dict[str, Field]:
    return {each.id: each for each in with_maxima(fields)}
