"""Other programs' tables, rewritten as Markdown: Foundry's, Roll20's and Datasworn's."""

import html
import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from rules.errors import Refusal
from rules.random_tables.dice import spelled
from rules.random_tables.table import RandomTable, Row
from rules.random_tables.writing import line_of, written

IMPORT = re.compile(r"^[ \t>`]*!import-table(-item)?\s+--(.*)", re.IGNORECASE | re.MULTILINE)
JSON = re.compile(r'\s*+(?:(?:```|//)[^\n]*\s*+)*+((?:\[\s*+)?\{\s*+".*)', re.DOTALL)
TAG = re.compile(r"</?(\w+)[^<>]*>")
STYLES = {"b": "**", "strong": "**", "i": "*", "em": "*", "span": "", "a": ""}
FOUNDRY_LINK = re.compile(r"@\w+\[([^\[\]]*)\](?:\{([^{}]*)\})?")
DATASWORN_LINK = re.compile(r"\[([^\[\]]*)\]\(\w+:(?!//)[^()]*\)|\{\{[^{}]*\}\}")


def as_text(pasted: str) -> str:
    """Anything else is left as it is."""
    if IMPORT.search(pasted):
        return from_roll20(pasted)
    if not (found := JSON.fullmatch(pasted)):
        return pasted
    try:
        data = json.loads(found[1].rstrip().rstrip("`"))
        tables = [*from_foundry(data), *from_datasworn(data)]
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise Refusal(f"A table in that file has a missing or wrong value at “{place}”.") from None
    except (ValueError, RecursionError) as error:
        raise Refusal(f"That starts as JSON does, but can't be read: {error}.") from None
    if not tables:
        raise Refusal("That JSON has no Foundry roll table and no Datasworn oracle in it.")
    return "\n".join(tables)


def from_roll20(script: str) -> str:
    tables: dict[str, list[str]] = {}
    for is_item, arguments in IMPORT.findall(script):
        name, *rest = (unescaped(each) for each in re.split(r"\s+--", arguments.strip()))
        lines = tables.setdefault(name, [])
        if is_item:
            text, weight, *_ = [*rest, "", ""]
            lines.append(line_of([weight or "1", text]))
    head = line_of(["Weight", "Result"]) + line_of(["---", "---"])
    return "\n".join(f"## {name}\n\n{head}{''.join(lines)}" for name, lines in tables.items())


def unescaped(text: str) -> str:
    """The script writes [ as <%%91%%>, so that Roll20 leaves it alone."""
    return re.sub(r"<%%(\d{1,4})%%>", lambda code: chr(int(code[1])), text).strip()


def objects_in(data: Any, parent: str = "") -> Iterator[tuple[dict[str, Any], str]]:
    """Each, with the name of the nearest one around it."""
    if isinstance(data, dict):
        yield data, parent
        parent = name if isinstance(name := data.get("name"), str) else parent
    if isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from objects_in(each, parent)


class FoundryResult(BaseModel):
    range: tuple[int, int]
    text: str | None = None
    name: str | None = None
    description: str | None = None
    collection: str | None = Field(None, alias="documentCollection")
    link: str | None = Field(None, alias="documentUuid")

    @property
    def words(self) -> str:
        parts = (self.text,) if self.text else (self.name, self.description)
        words = [each for part in parts if (each := from_html(part or ""))]
        is_table = "RollTable" in f"{self.collection} {self.link}"
        return f"[[{words[0]}]]" if is_table and words else ": ".join(dict.fromkeys(words))


class FoundryTable(BaseModel):
    name: str = ""
    formula: str | None = None
    results: list[FoundryResult]


def from_foundry(data: Any) -> Iterator[str]:
    for found, _ in objects_in(data):
        if isinstance(found.get("results"), list):
            table = FoundryTable.model_validate(found)
            results: dict[tuple[int, int], list[str]] = {}
            for result in table.results:  # Foundry draws all that share a range.
                results.setdefault(result.range, []).append(result.words)
            rows = [Row(*numbers, ", ".join(words)) for numbers, words in sorted(results.items())]
            dice = spelled(re.sub("^d", "1d", table.formula or ""))
            yield written(
                table.name, f"dice: {dice}" if dice else "Roll", RandomTable("", (*rows,))
            )


def from_html(text: str) -> str:
    text = TAG.sub(lambda tag: STYLES.get(tag[1].lower(), " "), text)
    text = FOUNDRY_LINK.sub(
        lambda link: f"[[{link[2]}]]" if link[2] and "RollTable" in link[0] else link[2] or link[1],
        text,
    )
    return " ".join(html.unescape(re.sub(r"(?<=\]\])\{([^{}]*)\}", r" \1", text)).split())


class Span(BaseModel):
    min: int | None = None
    max: int | None = None


class OracleRoll(BaseModel):
    oracle: str | None = None
    auto: bool = False
    number_of_rolls: int = Field(1, le=20)


class OracleRow(Span):
    roll: Span | None = None
    text: str = ""
    text2: str | None = None
    text3: str | None = None
    oracle_rolls: list[OracleRoll] | None = None


class Oracle(BaseModel):
    id: str = Field("", alias="_id")
    name: str
    dice: str = "1d100"
    rows: list[OracleRow]


def from_datasworn(data: Any) -> Iterator[str]:
    found = [
        (Oracle.model_validate(each), parent)
        for each, parent in objects_in(data)
        if each.get("type") == "oracle_rollable"
    ]
    counts = Counter(oracle.name for oracle, _ in found)
    titles = [f"{parent}: {o.name}" if counts[o.name] > 1 else o.name for o, parent in found]
    names = {oracle.id: title for (oracle, _), title in zip(found, titles, strict=True)}
    for (oracle, _), title in zip(found, titles, strict=True):
        rows = [
            Row(span.min, span.max, oracle_text(row, title, names))
            for row in oracle.rows
            if (span := row.roll or row).min is not None and span.max is not None
        ]
        yield written(title, f"dice: {spelled(oracle.dice)}", RandomTable("", (*rows,)))


def oracle_text(row: OracleRow, own_name: str, names: dict[str, str]) -> str:
    text = ", ".join(filter(None, [row.text, row.text2, row.text3]))
    further = [
        f"[[{name}]]"
        for roll in row.oracle_rolls or ()
        if roll.auto and (name := names.get(roll.oracle) if roll.oracle else own_name)
        for _ in range(roll.number_of_rolls)
    ]
    return ": ".join(filter(None, [unlinked(text), ", ".join(further)]))


def unlinked(text: str) -> str:
    """Datasworn's links and embeds lead only to other parts of its file."""
    return DATASWORN_LINK.sub(lambda link: link[1] or "", text).strip()
