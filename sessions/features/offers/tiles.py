"""The stats on the tiles of a sheet's moves.

Forty moves may list one stat. So its value is drawn once, and static/js/table/stats.js copies it
to the form that is open.
"""

from collections.abc import Collection
from dataclasses import replace

from rules.fields import Choice, Computed, Die, Field, Number, Option
from rules.moves import Move
from sheets.display import Box
from sheets.models import Holder


def stats_of(move: Move, holder: Holder) -> tuple[Box, ...]:
    listed = (f for f in (*holder.game.own_fields, *holder.game.computed) if f.id in move.stats)
    return tuple(Box(holder, f.id, f) for f in listed if isinstance(f, Number | Die | Computed))


def without_values(field: Field, stats: Collection[str]) -> Field:
    if not (isinstance(field, Choice) and field.widget == "tiles"):
        return field
    options = [Option(o.id, o.label, needs=o.needs) if o.id in stats else o for o in field.options]
    return replace(field, options=options)
