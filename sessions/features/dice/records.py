from collections.abc import Iterator
from dataclasses import asdict

from rules.fields import Values
from rules.random_tables import Corrections, RandomTable, version1
from rules.random_tables.coverage import check_table
from sessions.features.dice.actions.random_tables import MAX_TABLES, NAME, TEXT
from sessions.features.dice.random_tables import may_see
from sessions.files.records import Record, Short
from sessions.files.sides import Export, Import


class RandomTableLine(Record):
    line = "table"
    most = MAX_TABLES
    carries = ("RandomTableRecord",)

    name: str
    text: str
    corrections: Corrections = Corrections()
    is_open: bool = False
    # How the text was read. Without them, it means what it did in the first release.
    formula: Short | None = None
    rows: list[tuple[int, int, str] | tuple[int, int, str, str]] = []

    @classmethod
    def export(cls, out: Export) -> Iterator[Values]:
        table = out.table
        for each in out.campaign.random_tables.order_by("pk"):
            is_own = table.audience.rotates and each.author_id == table.me.id  # between their turns
            if is_own or (table.is_gm and may_see(table, each)):
                yield {key: getattr(each, key) for key in cls.model_fields}

    def store(self, into: Import) -> None:
        text = TEXT.clean(self.text)
        read = RandomTable.stored(self.formula, self.rows) if self.formula else version1.read(text)
        check_table(read)
        into.campaign.random_tables.create(
            author=into.importer,
            name=NAME.clean(self.name),
            text=text,
            corrections=asdict(self.corrections),
            is_open=self.is_open,
            formula=read.formula,
            rows=read.rows,
        )
