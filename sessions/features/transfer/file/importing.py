"""Filling a new campaign from a file, in many short transactions so that other tables play on."""

from collections import Counter
from collections.abc import Iterator
from io import BufferedReader, FileIO, RawIOBase
from pathlib import Path
from typing import Any

from rules.errors import Refusal
from rules.validation import as_refusal, printable
from sessions.features.transfer import allowance
from sessions.features.transfer.file import lines, opening
from sessions.features.transfer.file.pieces import Pieces
from sessions.features.transfer.records.campaign import FORMAT, VERSION
from sessions.files.records import kinds
from sessions.files.sides import Import
from sessions.models import Campaign
from sessions.plumbing import disk

END = "end"
MAX_UNPACKED = 1024 * disk.MB
# Play sets no limit on these, so Napkin can export any number.
EVER_GROWING = {"change", "entry", "note", "picture", "player", "session"}
NOT_OURS = "This is not a Napkin campaign file."


def fill(campaign_id: int, source: Path | int, is_trusted: bool) -> None:
    raw: RawIOBase = FileIO(source) if isinstance(source, Path) else Pieces(source)
    with BufferedReader(raw) as file:
        read(file, Import(Campaign.objects.get(pk=campaign_id), is_trusted))


def read(file: "BufferedReader[RawIOBase]", into: Import) -> None:
    counts = Counter[str]()
    for number, line in within_allowance(lines.read(file), into.is_trusted):
        if not counts:
            check_header(line)
        try:
            kind, record = split(lines.parse(line), counts, into.is_trusted)
            into.line_length = len(line)
            if kind != END:
                with as_refusal(f"The {kind}"):
                    kinds()[kind].model_validate(record, extra="forbid").store(into)
        except Refusal as refusal:
            raise Refusal(f"Line {number} of this file: {refusal}") from None
        counts[kind] += 1
    if not counts:
        raise Refusal("That file is empty.")
    if not counts[END]:
        raise Refusal(lines.DAMAGED)
    for rows in into.rows.values():
        rows.flush()
    if into.own_seat is None:
        raise Refusal("This file has no player with its exporter's number.")
    opening.try_out(into.campaign)
    opening.open_up(into.campaign, into.own_seat, into.unseated)


def within_allowance(
    numbered: Iterator[tuple[int, str]], is_trusted: bool
) -> Iterator[tuple[int, str]]:
    """A small file can unpack to a thousand times its size."""
    total = checked = 0
    for number, line in numbered:
        total += len(line)
        if total > MAX_UNPACKED and not is_trusted:
            size = f"{MAX_UNPACKED // disk.MB:,} MB"
            raise Refusal(f"This file unpacks to over {size}. {allowance.ASK_THE_HOST}")
        if total > checked + disk.MB:
            allowance.check_disk(len(line))
            checked = total
        if not line.isspace():
            yield number, line


def check_header(line: str) -> None:
    try:
        header = lines.parse(line)["campaign"]
        name = header["format"]
        version = header["version"]
    except (Refusal, KeyError, TypeError):
        raise Refusal(NOT_OURS) from None
    if name != FORMAT:
        raise Refusal(NOT_OURS)
    if isinstance(version, int) and version > VERSION:
        raise Refusal(
            f"This campaign is in version {version} of the format, from a newer Napkin. Ask this "
            f"server's host to update: it reads version {VERSION}."
        )


def split(parsed: Any, counts: Counter[str], is_trusted: bool) -> tuple[str, Any]:
    if not isinstance(parsed, dict) or len(parsed) != 1:
        raise Refusal("A line must be an object with one key.")
    ((kind, record),) = parsed.items()
    if kind != END and kind not in kinds():
        raise Refusal(f"There is no such record as “{printable(kind)}”.")
    if counts[END]:
        raise Refusal("It comes after the end.")
    is_limited = kind != END and not (is_trusted and kind in EVER_GROWING)
    if is_limited and counts[kind] >= (most := kinds()[kind].most):
        raise Refusal(f"A file can have no more than {most:,} of “{kind}”.")
    if kind == END and record != {"records": counts.total()}:
        raise Refusal(
            f"Lines have been added or lost: there are {counts.total():,} before the end."
        )
    return kind, record
