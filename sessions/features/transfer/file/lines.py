"""The container: one JSON object on each line, gzipped, so that neither end holds all of it."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from rules.errors import Refusal
from rules.fields import Values
from sheets.files import each_once

LONGEST_LINE = 30 * 1024 * 1024  # characters
NUL = re.compile(r"(?<!\\)(?:\\\\)*+\\u0000")
DAMAGED = "This file is damaged or cut short. Export the campaign again."


def write(path: Path, records: Iterable[Values]) -> None:
    # With no name or time in the gzip header, the same campaign gives the same bytes.
    with path.open("wb") as file, gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
        for record in records:
            text = json.dumps(record, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
            packed.write(f"{text}\n".encode())


def read(file: "io.BufferedReader[io.RawIOBase]") -> Iterator[tuple[int, str]]:
    """Each line, with its number. The file may have been unpacked."""
    source = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
    text = io.TextIOWrapper(source, "utf-8-sig")
    try:
        for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 1), ""), 1):
            if len(line) > LONGEST_LINE:
                raise Refusal(f"Line {number} is too long: the limit is {LONGEST_LINE >> 20} MB.")
            yield number, line
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise Refusal(DAMAGED) from None
    except UnicodeDecodeError:
        raise Refusal("This is not a campaign file, or it is damaged or not UTF-8.") from None


def parse(line: str) -> Any:
    try:
        if "\\u" in line:
            from_json(line)  # which, unlike the next, refuses half of a surrogate pair
        parsed = json.loads(line, object_pairs_hook=each_once)
    except (ValueError, RecursionError):
        raise Refusal("Its JSON is broken.") from None
    if NUL.search(line):
        raise Refusal("It holds a NUL character.")
    return parsed
