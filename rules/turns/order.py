"""Whose turn it is in a fight.

In each round, everyone who can act has exactly one turn. So the record keeps who is `done` in this
one, and no change to the order can give anyone a second turn or cost them their first.

Several may share a turn: a warband's units, or in a fight by sides all who have the same rank. It
passes once each of them `has_moved`.
"""

from collections.abc import Iterator

from rules.fields import Values
from rules.turns.combatant import Combatant, wear_off
from rules.turns.lineup import Lineup, R

Turn = tuple[int, Combatant | None]  # the round, and who is up


class TurnOrder(Lineup[R]):
    def begin(self) -> None:
        self.record["state"] = "on"
        self.begin_round(1)

    def begin_round(self, round_number: int) -> None:
        """From the top of the order as it now stands."""
        self.record["round"] = None
        self.turn_to(round_number, next(iter(self.able), None) if self.has_turns else None)

    @property
    def shares_turns(self) -> bool:
        return bool(self.rules.units) or self.is_by_sides

    def holder(self, combatant_id: str) -> str:
        """Whose turn this one acts in: their own, their warband's, or that of their rank."""
        if not self.shares_turns:
            return combatant_id
        side = str(self.record[f"place.{combatant_id}.side"])
        if not self.is_by_sides:
            return side
        return f"{side} {self.record[f'place.{combatant_id}.rank'] or 0}"

    def holding(self, holder: str) -> Iterator[Combatant]:
        ids = (each for each in self.order if self.holder(each) == holder)
        return filter(None, map(self.get, ids))

    @property
    def done(self) -> set[str]:
        """The holders whose turn in this round is behind them."""
        if (done := self.record["done"]) is None:  # nobody has changed the order
            return self.holders_before(self.record["turn"])
        return set(done)

    def holders_before(self, combatant_id: str | None) -> set[str]:
        order = self.order
        if combatant_id not in order:
            return set()
        earlier = order[: order.index(combatant_id)]
        return set(map(self.holder, earlier)) - {self.holder(combatant_id)}

    @property
    def now(self) -> Turn:
        """It is the turn that was last handed out or, if its holder can't act, the next."""
        round_number, turn = self.record["round"], self.record["turn"]
        if not self.has_turns:
            return round_number or 0, None
        if turn in self.order and (combatant := self.get(turn)) and self.can_go(combatant):
            return round_number, combatant
        comrade = next(filter(self.can_go, self.holding(self.holder(turn))), None)
        return (round_number, comrade) if comrade else self.next_besides(self.done)

    def can_go(self, combatant: Combatant) -> bool:
        """In the round on record. A warband is up as a whole, until its turn is ended."""
        is_spent = combatant.place["has_moved"] and not self.rules.units
        return not is_spent and self.is_able(combatant)

    def next_besides(self, done: set[str]) -> Turn:
        round_number = self.record["round"] or 0
        still_to_go = (self.get(each) for each in self.order if self.holder(each) not in done)
        if waiting := next(filter(self.can_go, filter(None, still_to_go)), None):
            return round_number, waiting
        return (round_number + 1, able[0]) if (able := self.able) else (round_number, None)

    @property
    def is_round_over(self) -> bool:
        """Whether `now` is past the round on record, as when the last to act falls first."""
        return bool(self.now[0] != self.record["round"])

    @property
    def turn_id(self) -> str:
        """Different for every turn of every fight, so that a move can name the one it is for."""
        round_number, up = self.now
        return f"{self.record.ref}/{round_number}/{self.holder(up.id) if up else ''}"

    @property
    def up(self) -> list[Combatant]:
        """All whose turn it is."""
        _, first = self.now
        if first is None or not self.shares_turns:
            return [first] if first else []
        may_go = self.is_able if self.is_round_over else self.can_go
        return list(filter(may_go, self.holding(self.holder(first.id))))

    def is_up(self, combatant: Combatant) -> bool:
        return any(each.id == combatant.id for each in self.up)

    @property
    def gone(self) -> set[str]:
        """The ids of all whose turn in this round is behind them."""
        round_number, up = self.now
        if round_number != self.record["round"]:
            return set()
        done = self.done - {self.holder(up.id) if up else ""}
        spent = {each for each in self.order if self.record[f"place.{each}.has_moved"]}
        return spent | {each for each in self.order if self.holder(each) in done}

    def has_moved(self, combatant: Combatant) -> bool:
        """Whether they may make no more moves in this round. One's own turn has no such limit."""
        is_counted = self.shares_turns or combatant.place["has_moved"]
        return bool(is_counted) and combatant.id in self.gone

    def ready_comrades(self, combatant: Combatant) -> list[Combatant]:
        """The others of their side who could join in a move, at the price of this round's turn."""
        busy = {combatant.id, *self.gone}
        ready = [each for each in self.able if each.side == combatant.side and each.id not in busy]
        turn = self.holder(combatant.id)  # by sides, some may have to wait until after the foes
        return [each for each in ready if not self.is_by_sides or self.holder(each.id) == turn]

    def use_turn(self, combatant: Combatant) -> None:
        """Their turn in this round is spent, whenever it would have come."""
        if self.has_turns and self.is_able(combatant):
            if self.is_round_over:
                self.settle()
            combatant.place["has_moved"] = True

    def turn_to(self, round_number: int, up: Combatant | None) -> None:
        """Those who are passed over on the way have missed their turn."""
        record = self.record
        is_same_round = round_number == record["round"]
        done = self.done if is_same_round else set()
        if up and not (is_same_round and self.holder(up.id) == self.holder(record["turn"])):
            done |= self.holders_before(up.id)
        for each in () if is_same_round else self.order:
            record[f"place.{each}.has_moved"] = None
        record["round"], record["turn"] = round_number, up.id if up else None
        record["done"] = sorted(done)

    def settle(self) -> None:
        """Before a change to who is where, so that whoever is up stays up."""
        if not self.is_on:
            return
        round_number, up = self.now
        if round_number != self.record["round"] and self.is_decided:
            self.record["decided_in"] = self.round_told
        self.turn_to(round_number, up)

    def end_turn(self, round_number: int, up: Combatant) -> list[str]:
        """Pass on from `up`, as `now` gave them before they acted. Returns what wore off."""
        self.turn_to(round_number, up)
        holder = self.holder(up.id)
        finished = [each for each in self.holding(holder) if not each.is_hidden]
        if self.is_by_sides:
            worn_off = [told for each in finished for told in self.spend(each)]
        else:
            worn_off = [told for each in finished for told in wear_off(each)]
        self.record["done"], self.record["decided_in"] = sorted(self.done | {holder}), None
        self.turn_to(*self.next_besides(self.done))
        return worn_off

    def spend(self, combatant: Combatant) -> list[str]:
        """Their part of a shared turn is over. A unit's conditions wait for its whole warband."""
        had_moved, combatant.place["has_moved"] = combatant.place["has_moved"], True
        return [] if had_moved or self.rules.units else wear_off(combatant)

    def end_part(self, mover: Combatant, round_number: int, up: Combatant) -> list[str]:
        """This one is done, and the turn passes unless others who share it are still to go."""
        if (holder := self.holder(up.id)) != self.holder(mover.id):
            return []
        if not self.shares_turns:
            return self.end_turn(round_number, up)
        self.turn_to(round_number, up)
        worn_off = self.spend(mover)
        if all(each.place["has_moved"] for each in self.holding(holder) if self.is_able(each)):
            worn_off += self.end_turn(round_number, up)
        return worn_off

    def moved(self, mover: Combatant, round_number: int, up: Combatant | None) -> list[str]:
        """After a move, pass the turn on if that finished it. A move out of turn is free."""
        if not self.has_turns:
            return wear_off(mover)  # there is nothing but moves to count
        worn_off = self.end_part(mover, round_number, up) if up else []
        self.record["decided_in"] = round_number if self.is_decided else None
        return worn_off

    @property
    def round_told(self) -> int:
        """The last blow passes the turn on like any other, but it begins no new round."""
        last = self.record["decided_in"] or self.record["round"]
        return int((self.is_decided and last) or self.now[0])

    # Changes to the line-up

    def add(self, combatant_id: str, place: Values, values: Values | None = None) -> Combatant:
        self.settle()
        added = super().add(combatant_id, place, values)
        if self.is_by_sides:
            self.rank(added, self.rank_of_side(added.side))
        else:
            self.admit(added)
        return added

    def rank(self, combatant: Combatant, rank: int) -> None:
        super().rank(combatant, rank)
        self.admit(combatant)

    def admit(self, newcomer: Combatant) -> None:
        """A latecomer whose place has gone by waits for the next round."""
        holder = self.holder(newcomer.id)
        if not self.is_on or any(each.id != newcomer.id for each in self.holding(holder)):
            return
        done = self.done - {holder}
        if holder in self.holders_before(self.record["turn"]):
            # After "Later", those who are still to act may stand before the one who is up.
            waiting = self.holders_before(newcomer.id) - done
            if not any(self.is_able(each) for other in waiting for each in self.holding(other)):
                done.add(holder)
        self.record["done"] = sorted(done)

    def shift(self, combatant: Combatant, by: int) -> None:
        self.settle()
        gone = self.gone
        super().shift(combatant, by)
        if self.is_by_sides and self.is_on:
            # Ranks have mixed, so the turn goes to the first of them with anyone left to go.
            for each in gone:
                self.record[f"place.{each}.has_moved"] = True
            self.record["done"], self.record["turn"] = [], None
            self.settle()

    def remove(self, combatant: Combatant) -> None:
        self.settle()
        super().remove(combatant)
        self.settle()
