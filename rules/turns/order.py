"""Whose turn it is in a fight.

In each round, everyone who can act has exactly one turn. So the record keeps who is `done` in this
one, and no change to the order can give anyone a second turn or cost them their first.
"""

from rules.fields import Values
from rules.turns.combatant import PLACE, Combatant, wear_off
from rules.turns.lineup import Lineup, R

Turn = tuple[int, Combatant | None]  # the round, and who is up


class TurnOrder(Lineup[R]):
    def begin(self) -> None:
        self.record["state"] = "on"
        self.turn_to(1, next(iter(self.able), None))

    def holder(self, combatant_id: str) -> str:
        """Whose turn this one acts in: their own or, where units fight, their side's."""
        place = self.record.part(f"place.{combatant_id}", PLACE)
        return str(place["side"]) if self.rules.units else combatant_id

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
        turn = self.record["turn"]
        if turn in self.order and (combatant := self.get(turn)) and self.is_able(combatant):
            return self.record["round"], combatant
        comrades = (each for each in self.able if self.holder(each.id) == self.holder(turn))
        comrade = next(comrades, None)
        return (self.record["round"], comrade) if comrade else self.next_besides(self.done)

    def next_besides(self, done: set[str]) -> Turn:
        round_number, able = self.record["round"] or 0, self.able
        waiting = [each for each in able if self.holder(each.id) not in done]
        if waiting or not able:
            return round_number, next(iter(waiting), None)
        return round_number + 1, able[0]

    @property
    def turn_id(self) -> str:
        """Different for every turn of every fight, so that a move can name the one it is for."""
        round_number, up = self.now
        return f"{self.record.ref}/{round_number}/{self.holder(up.id) if up else ''}"

    def is_up(self, combatant: Combatant) -> bool:
        _, up = self.now
        is_theirs = up is not None and self.holder(up.id) == self.holder(combatant.id)
        return is_theirs and self.is_able(combatant)

    def has_moved(self, unit: Combatant) -> bool:
        """Whether a unit's move in this round is behind it."""
        if self.is_up(unit):
            return bool(unit.place["has_moved"])
        return bool(self.rules.units) and self.holder(unit.id) in self.done

    def turn_to(self, round_number: int, up: Combatant | None) -> None:
        """Those who are passed over on the way have missed their turn."""
        record = self.record
        is_same_round = round_number == record["round"]
        done = self.done if is_same_round else set()
        if up and not (is_same_round and self.holder(up.id) == self.holder(record["turn"])):
            done |= self.holders_before(up.id)
            for combatant in self.combatants:
                combatant.place["has_moved"] = None
        record["round"], record["turn"] = round_number, up.id if up else None
        record["done"] = sorted(done)

    def settle(self) -> None:
        """Before a change to who is where, so that whoever is up stays up."""
        if self.is_on:
            self.turn_to(*self.now)

    def end_turn(self, round_number: int, up: Combatant) -> list[str]:
        """Pass on from `up`, as `now` gave them before they acted. Returns what wore off."""
        self.turn_to(round_number, up)
        holder = self.holder(up.id)
        self.record["done"], self.record["decided_in"] = sorted(self.done | {holder}), None
        self.turn_to(*self.next_besides(self.done))
        finished = (each for each in self.combatants if self.holder(each.id) == holder)
        return [told for combatant in finished for told in wear_off(combatant)]

    def moved(self, mover: Combatant, round_number: int, up: Combatant) -> list[str]:
        """After a move, pass the turn on if that finished it. A move out of turn is free."""
        is_done = mover.id == up.id
        if self.rules.units and mover.side == up.side:
            self.turn_to(round_number, up)
            mover.place["has_moved"] = True
            is_done = all(each.place["has_moved"] for each in self.able if each.side == up.side)
        worn_off = self.end_turn(round_number, up) if is_done else []
        self.record["decided_in"] = round_number if self.is_decided else None
        return worn_off

    @property
    def round_told(self) -> int:
        """The last blow passes the turn on like any other, but it begins no new round."""
        return int((self.is_decided and self.record["decided_in"]) or self.now[0])

    # Changes to the line-up

    def add(self, combatant_id: str, place: Values, values: Values | None = None) -> Combatant:
        self.settle()
        added = super().add(combatant_id, place, values)
        if not self.rules.units or sum(each.side == added.side for each in self.combatants) == 1:
            self.admit(added)
        return added

    def rank(self, combatant: Combatant, rank: int) -> None:
        super().rank(combatant, rank)
        self.admit(combatant)

    def admit(self, newcomer: Combatant) -> None:
        """A latecomer whose place has gone by waits for the next round."""
        if self.is_on:
            holder = {self.holder(newcomer.id)}
            done = self.done - holder
            waiting = {self.holder(each.id) for each in self.able} - done
            has_gone_by = holder <= self.holders_before(self.record["turn"])
            # After "Later", those who are still to act may stand before the one who is up.
            missed = has_gone_by and not waiting & self.holders_before(newcomer.id)
            self.record["done"] = sorted(done | holder if missed else done)

    def shift(self, combatant: Combatant, by: int) -> None:
        self.settle()
        super().shift(combatant, by)

    def remove(self, combatant: Combatant) -> None:
        self.settle()
        super().remove(combatant)
        self.settle()
