"""Counters and clocks that the whole table shares."""

from rules.fields import Choice, Counter, Number, Option, Values
from rules.games.homemade.layout import Slots
from rules.games.homemade.playing import changes
from rules.moves import Move, Play
from rules.reports import Report
from rules.tabletop import Tabletop

MAX_SEGMENTS = 12  # a longer one is only a number
BY = Number("by", "By", default=1)


def tabletop(shared: Slots) -> Tabletop:
    def show(play: Play) -> Values:
        clocks = [
            {
                "id": slot.field.id,
                "name": slot.name,
                "now": min(slot.of(play.actor), slot.field.most),
                "most": slot.field.most,
                "is_round": 1 < slot.field.most <= MAX_SEGMENTS,
                "has_end": slot.field.most < slot.field.high,
            }
            for slot in shared.values()
            if isinstance(slot.field, Counter)
        ]
        return {"clocks": clocks}

    return Tabletop(show)


def move(shared: Slots) -> Move:
    by_id = {slot.field.id: slot for slot in shared.values()}
    options = [Option(key, slot.name) for key, slot in by_id.items()]
    which = Choice.at_first("which", "Counter", options)

    def rule(play: Play) -> Report:
        slot = by_id[play.choices[which.id]]
        changes.step(play.actor, slot, play.choices[BY.id])
        return {"title": f"{slot.name} is now {slot.of(play.actor)}"}

    return Move("tick", "Move a counter", rule, inputs=lambda play: [which, BY], panel="clocks")
