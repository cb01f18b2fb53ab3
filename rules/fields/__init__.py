"""The kinds of value that a sheet holds and a move asks for.

Cleaning checks types and sizes only. A value that breaks a game's rules is kept, and noted.
"""

from rules.fields.base import Field, Values, clean_all, defaults_of
from rules.fields.choices import DIE_SIZES, Choice, Die, OpenChoice, Option, Several, Toggle
from rules.fields.items import GIVEN, PICTURE, USES, Items
from rules.fields.numbers import (
    Computed,
    Counter,
    Gauge,
    Number,
    Tally,
    full,
    maximum_key,
    with_maxima,
)
from rules.fields.storing import unstored
from rules.fields.text import CONTROLS, Notes, Text

__all__ = [
    "CONTROLS",
    "DIE_SIZES",
    "GIVEN",
    "PICTURE",
    "USES",
    "Choice",
    "Computed",
    "Counter",
    "Die",
    "Field",
    "Gauge",
    "Items",
    "Notes",
    "Number",
    "OpenChoice",
    "Option",
    "Several",
    "Tally",
    "Text",
    "Toggle",
    "Values",
    "clean_all",
    "defaults_of",
    "full",
    "maximum_key",
    "unstored",
    "with_maxima",
]
