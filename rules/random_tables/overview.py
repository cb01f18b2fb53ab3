"""What a paste holds, for the GM to look over before it is saved."""

from typing import NamedTuple

from rules.errors import Refusal
from rules.random_tables.chapters import MAX_PASTE, find_tables
from rules.random_tables.exports import as_text
from rules.random_tables.grids import tidied
from rules.random_tables.pastes import Corrections, Reading, read_paste


class Seen(NamedTuple):
    name: str
    text: str
    reading: Reading | None
    problem: str = ""
    is_cut_out: bool = False  # Of a paste whose other text is left out.


def from_file(data: bytes) -> str:
    """Its tables, as text to paste."""
    try:
        text = as_text(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal("That file is not text, or it was not saved as UTF-8.") from None
    if not text.strip():
        raise Refusal("That file is empty.")
    if len(text) > MAX_PASTE:
        raise Refusal(f"That file has over {MAX_PASTE:,} characters of tables. Paste a part.")
    return text


def tables_in(pasted: str, corrections: Corrections, is_one: bool = False) -> list[Seen]:
    """Corrections are about one table, so a paste that has any is taken as one."""
    found = find_tables(text := as_text(tidied(pasted)))
    if len(found) > 1 and (is_one or corrections != Corrections()):
        return [seen("", pasted, corrections)]
    is_cut_out = len(found) == 1 and found[0].text != text
    return [seen(*each, corrections)._replace(is_cut_out=is_cut_out) for each in found]


def seen(name: str, text: str, corrections: Corrections) -> Seen:
    try:
        return Seen(name, text, read_paste(text, corrections))
    except Refusal as refusal:
        return Seen(name, text, None, str(refusal))
