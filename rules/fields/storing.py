"""Every value of a sheet is stored, so that none changes when its field's default does."""

from collections.abc import Mapping

from rules.fields.base import Field, Values, defaults_of
from rules.fields.items import Items
from rules.fields.text import Notes


def unstored(fields: Mapping[str, Field], values: Values) -> Values:
    """The defaults that these values still lean on. Notes have none."""
    wanted = defaults_of(each for each in fields.values() if not isinstance(each, Items | Notes))
    for item in {key.rpartition(".")[0] for key in values}:
        if isinstance(items := fields.get(item.partition(".")[0]), Items):
            wanted |= {f"{item}.{cell.id}": cell.default for cell in items.cells}
    return {key: value for key, value in wanted.items() if key not in values}
