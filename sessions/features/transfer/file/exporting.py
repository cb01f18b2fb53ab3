"""A campaign as one player may see it, record by record. Each comes after those that it names."""

from collections.abc import Iterator
from pathlib import Path

from rules.fields import Values
from sessions import access
from sessions.features.transfer.file import lines
from sessions.features.transfer.records.campaign import PictureLine
from sessions.files.records import kinds
from sessions.files.sides import Export


def export(player_id: int, campaign_id: int, path: Path) -> None:
    lines.write(path, with_end(records(Export(access.table_of(player_id, campaign_id)))))


def records(out: Export) -> Iterator[Values]:
    for line, kind in kinds().items():
        for record in kind.export(out):
            yield from ({PictureLine.line: each} for each in PictureLine.export(out))
            yield {line: record}


def with_end(some: Iterator[Values]) -> Iterator[Values]:
    count = 0
    for each in some:
        count += 1
        yield each
    yield {"end": {"records": count}}
