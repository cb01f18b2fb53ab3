"""Who is in a fight, and in what order."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Generic, Literal, Protocol, TypeVar

from rules.errors import Refusal
from rules.fields import Values
from rules.sheet import Sheet
from rules.turns.combatant import AFTER_FOES, BEFORE_FOES, PARTY, PLACE, WITH_FOES, Combatant

MAX_COMBATANTS = 200
Turns = Literal["in order", "by sides", "none"]


class TurnRules(Protocol):
    """As much of a game's `Combat` as turns depend on."""

    @property
    def units(self) -> str: ...

    @property
    def turns(self) -> Turns: ...

    def is_down(self, sheet: Sheet) -> bool: ...


R = TypeVar("R", bound=TurnRules)
T = TypeVar("T")


class Lineup(Generic[R]):
    def __init__(
        self,
        record: Sheet,
        rules: R,
        defaults: Mapping[str, Any],
        find: Callable[[str], Sheet | None],
    ) -> None:
        """`defaults` are for NPCs' sheets. `find` gives any other, unless it has left play."""
        self.record = record
        self.rules = rules
        self.defaults = defaults
        self.find = find

    @property
    def is_on(self) -> bool:
        return bool(self.record["state"] == "on")

    @property
    def is_being_set_up(self) -> bool:
        return bool(self.record["state"] == "setup")

    @property
    def has_turns(self) -> bool:
        return self.rules.turns != "none"

    @property
    def is_by_sides(self) -> bool:
        return self.rules.turns == "by sides"

    @property
    def order(self) -> list[str]:
        return list(self.record["order"] or [])

    @property
    def combatants(self) -> list[Combatant]:
        return list(self.one_by_one())

    def one_by_one(self) -> Iterator[Combatant]:
        """For a search that may end early, since a fight may be large."""
        return filter(None, map(self.get, self.order))

    @property
    def seen(self) -> list[Combatant]:
        """Hidden foes take no turns and are no targets, so nothing gives them away."""
        return [combatant for combatant in self.combatants if not combatant.is_hidden]

    def get(self, combatant_id: str) -> Combatant | None:
        place = self.record.part(f"place.{combatant_id}", PLACE)
        ref = place["ref"]
        sheet = self.find(ref) if ref else self.record.part(f"npc.{combatant_id}", self.defaults)
        return Combatant(combatant_id, place, sheet) if sheet else None

    def of(self, sheet: Sheet) -> Combatant | None:
        for each in self.order:
            if sheet.ref == (self.record[f"place.{each}.ref"] or f"{self.record.ref}/npc.{each}"):
                return self.get(each)
        return None

    def is_able(self, combatant: Combatant) -> bool:
        is_away = combatant.is_hidden or combatant.place["out"]
        return not is_away and not self.rules.is_down(combatant.sheet)

    @property
    def able(self) -> list[Combatant]:
        return [combatant for combatant in self.combatants if self.is_able(combatant)]

    def friends(self, combatant: Combatant) -> list[Combatant]:
        """Their own side, with themselves and the fallen."""
        side, own = combatant.side, combatant.id
        return [c for c in self.combatants if c.side == side and (not c.is_hidden or c.id == own)]

    def enemies(self, combatant: Combatant) -> list[Combatant]:
        side = combatant.side
        return [each for each in self.able if each.side != side]

    def across(self, attacker: Combatant) -> Combatant | None:
        """Whom they attack unless they choose another."""
        able, side = self.able, attacker.side
        own = [each.id for each in able if each.side == side]
        enemies = [each for each in able if each.side != side]
        position = own.index(attacker.id) if attacker.id in own else 0
        return opposite(position, enemies) if enemies else None

    @property
    def sides_left(self) -> set[str]:
        return {combatant.side for combatant in self.able}

    @property
    def is_decided(self) -> bool:
        """Not while the only foes are hidden, since nobody has been beaten yet.

        In the players' copy of a record, `awaits_foes` stands for those.
        """
        sides = (each.side for each in self.one_by_one() if self.is_able(each))
        first = next(sides, None)
        if any(side != first for side in sides):
            return False
        has_met = self.record["has_met"] or len({combatant.side for combatant in self.fought}) > 1
        awaits = self.record["awaits_foes"] or any(each.is_hidden for each in self.combatants)
        return has_met or not awaits

    @property
    def fought(self) -> list[Combatant]:
        """All who are there to see, and those who were beaten and then taken off the list."""
        return [*self.seen, *(each for each in self.taken_off if not each.is_hidden)]

    @property
    def taken_off(self) -> list[Combatant]:
        return list(filter(None, map(self.get, self.record["beaten"] or [])))

    @property
    def beaten_and_hidden(self) -> list[Combatant]:
        """A GM may tidy the fallen away by hiding them."""
        everyone = (*self.combatants, *self.taken_off)
        hidden = (c for c in everyone if c.is_hidden and c.place["out"] != "fled")
        return [each for each in hidden if each.place["out"] or self.rules.is_down(each.sheet)]

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(combatant.side for combatant in self.combatants))

    # Coming and going

    def add(self, combatant_id: str, place: Values, values: Values | None = None) -> Combatant:
        if len(self.order) >= MAX_COMBATANTS:
            raise Refusal(f"A fight can hold {MAX_COMBATANTS}.")
        self.record.part(f"place.{combatant_id}", PLACE).update(place)
        own = {key: value for key, value in (values or {}).items() if value is not None}
        self.record.part(f"npc.{combatant_id}", {}).update(own)
        self.record["order"] = self.with_newcomer(combatant_id, place["side"])
        added = self.get(combatant_id)
        assert added is not None
        return added

    def with_newcomer(self, combatant_id: str, side: str) -> list[str]:
        """The order, with this one behind the last of their side. The party goes first."""
        order = self.order
        comrades = [
            n for n, each in enumerate(order, 1) if self.record[f"place.{each}.side"] == side
        ]
        order.insert(max(comrades, default=0 if side == PARTY else len(order)), combatant_id)
        return order

    def note_meeting(self) -> None:
        """Before someone goes out of sight, or the lack of a verdict would betray a hidden foe."""
        if self.is_on and len({each.side for each in self.seen}) > 1:
            self.record["has_met"] = True

    def remove(self, combatant: Combatant) -> None:
        self.note_meeting()
        if self.is_on and (combatant.place["out"] or self.rules.is_down(combatant.sheet)):
            self.record["beaten"] = [*(self.record["beaten"] or []), combatant.id]
        self.record["order"] = [each for each in self.order if each != combatant.id]

    def rank(self, combatant: Combatant, rank: int) -> None:
        """Move a newcomer up past all of a lower rank. Equals keep their order for good."""
        combatant.place["rank"] = rank
        order = [each for each in self.order if each != combatant.id]
        ranks = ((each, self.record[f"place.{each}.rank"]) for each in order)
        lower = (each for each, theirs in ranks if theirs is None or theirs < rank)
        first_lower = next(filter(self.get, lower), None)
        order.insert(order.index(first_lower) if first_lower else len(order), combatant.id)
        self.record["order"] = order

    def rank_of_side(self, side: str) -> int:
        """In a fight by sides, where a newcomer stands unless they roll for it."""
        present = (each for each in self.one_by_one() if not each.is_hidden)
        comrades = (each for each in present if each.side == side and not each.is_unranked)
        usual = BEFORE_FOES if side == PARTY else WITH_FOES
        return int(next((each.place["rank"] for each in comrades), usual))

    def rerank(self, ranks: Mapping[str, int]) -> None:
        """Give some a new rank, by id, and sort everyone. Equals keep their order."""
        for combatant_id, rank in ranks.items():
            self.record[f"place.{combatant_id}.rank"] = rank
        order = self.order
        self.record["order"] = sorted(order, key=lambda c: -(self.record[f"place.{c}.rank"] or 0))

    def shift(self, combatant: Combatant, by: int) -> None:
        if self.rules.units:
            self.line_up(shifted(self.sides, self.sides, combatant.side, by))
        elif self.is_by_sides and combatant.side == PARTY:
            self.rerank({combatant.id: BEFORE_FOES if by < 0 else AFTER_FOES})
        elif self.is_by_sides:  # the foes stay together, so it is the party that moves
            party = [each.id for each in self.combatants if each.side == PARTY]
            self.rerank(dict.fromkeys(party, AFTER_FOES if by < 0 else BEFORE_FOES))
        else:
            present = [each.id for each in self.combatants]
            self.record["order"] = shifted(self.order, present, combatant.id, by)

    def line_up(self, sides: list[str]) -> None:
        """Keep each side's units together, or that side would get two turns in a round."""
        places = {each.id: sides.index(each.side) for each in self.combatants}
        self.record["order"] = sorted(self.order, key=lambda each: places.get(each, len(sides)))


def opposite(position: int, opponents: Sequence[T]) -> T:
    """Everyone takes on the one across from them. It spreads blows, and needs no secret."""
    return opponents[position % len(opponents)]


def shifted(order: list[str], present: list[str], one: str, by: int) -> list[str]:
    """The order, with one of them moved past so many of those who are present."""
    other = present[max(0, min(present.index(one) + by, len(present) - 1))]
    rest = [each for each in order if each != one]
    rest.insert(order.index(other), one)
    return rest


def npcs_in(record: Values) -> dict[str, Values]:
    """Each NPC's own values, by how their keys start in a fight's record."""
    found: dict[str, Values] = {}
    for key, value in record.items():
        if key.startswith("npc."):
            own = key.split(".", 2)[2]
            found.setdefault(key.removesuffix(own), {})[own] = value
    return found
