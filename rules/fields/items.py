from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rules.fields.base import Field, Values, clean_all
from rules.fields.numbers import Counter, with_maxima

PICTURE = "_picture"  # where a part of something, such as a unit or an NPC, names its picture


def is_picture(key: str) -> bool:
    """A field called “Big picture” has a key that only ends like one."""
    return key.rpartition(".")[2] == PICTURE


USES = Counter("item-uses", "Uses", high=99)  # any item can have them. Most store none
GIVEN = "given-away"  # on a removed item, which must then never be put back


@dataclass(frozen=True, kw_only=True)
class Items(Field):
    """A list of things, each with a value for every column. The first column names it."""

    kind = "items"

    columns: Sequence[Field]
    singular: str
    most: int = 100
    pictured: bool = False  # each item can have a picture, kept under the key `PICTURE`
    is_carried: bool = False  # so its items can be used and given away, as a talent can't
    plain: Values = field(default_factory=dict)  # for an item that is typed with no details
    slots: Callable[[Any], int] | None = None  # how many a sheet has. It may carry more
    bulk: str = ""  # the column that says how many slots an item takes: a tick means two
    about: Callable[[str], str] = lambda name: ""  # what the game says of an item, in Markdown
    in_full: Callable[[str], str] = str  # a name that the game knows, with its details

    @property
    def naming(self) -> Field:
        return self.columns[0]

    @cached_property
    def cells(self) -> list[Field]:
        """All that every item stores."""
        return with_maxima(self.columns)

    def cell(self, column_id: str) -> Field | None:
        cells = (*self.cells, *with_maxima([USES] if self.is_carried else []))
        return next((each for each in cells if each.id == column_id), None)

    def filled(self, columns: Values) -> Values:
        """A new item's values: each of its counters starts full."""
        counters = (each for each in (*self.columns, USES) if isinstance(each, Counter))
        return columns | {
            each.maximum.id: columns[each.id] for each in counters if each.id in columns
        }

    def new(self, given: Values) -> Values:
        """From what someone sent, with the usual for each column that it leaves out."""
        columns = [*self.columns, USES] if USES.id in given else self.columns
        return self.filled(clean_all(columns, given))

    def size(self, bulk: int | None) -> int:
        """The slots that an item takes, given its value in that column."""
        if isinstance(bulk, bool):
            return 1 + bulk
        return 1 if bulk is None else max(bulk, 0)
