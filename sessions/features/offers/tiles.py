"""The stats on the tiles of a sheet's moves.

Forty moves may list one stat. So its value is drawn once, and static/js/table/stats.js copies it
to the form that is open.
"""

from collections.abc import Sequence
from dataclasses import replace

from rules.fields import Choice, Die, Field, Number
from rules.game import Game
from rules.moves import Move
from sessions.state.table import Table
from sheets.display import Box
from sheets.models import Holder


def stats_of(move: Move, holder: Holder) -> tuple[Box, ...]:
    fields = (*numbers_in(holder.game), *holder.game.computed)
    return tuple(Box(holder, field.id, field) for field in fields if field.id in move.stats)


def numbers_in(game: Game) -> list[Field]:
    return [field for field in game.own_fields if isinstance(field, Number | Die)]


def without_values(table: Table, inputs: Sequence[Field], stats: Sequence[Box]) -> Sequence[Field]:
    """Inputs that have just been worked out. They read these stats only in order to show them."""
    if not stats:
        return inputs
    numbers = {field.id for field in numbers_in(stats[0].holder.game)}
    table.store.overlook(lambda: [box.value for box in stats], among=numbers)
    return [blanked(field, {box.key for box in stats}) for field in inputs]


def blanked(field: Field, keys: set[str]) -> Field:
    if not (isinstance(field, Choice) and field.widget == "tiles"):
        return field
    options = [replace(o, detail="", note="") if o.id in keys else o for o in field.options]
    return replace(field, options=options)
