"""Where a draft's text names its parts. Each name is looked up as it would be in play."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from rules.errors import Refusal
from rules.games.homemade import layout, statlines
from rules.games.homemade.definition import Ask, GameMove, Option, Shared, SheetField
from rules.games.homemade.definition.changes import YOU
from rules.games.homemade.definition.game import TABLE_IN_TEXT
from rules.games.homemade.drafts.tree import Node
from rules.games.homemade.language.clauses import MEASURE, NAME
from rules.games.homemade.likeness import MAX_DEPTH
from rules.games.homemade.playing.calls import BETWEEN, CALLED, PARTY
from rules.games.homemade.scope import TABLE, TARGET
from rules.items import readings, value_of
from rules.names import listed, plain
from rules.random_tables.drawing import renamed

FORMULAS = {"formula", "maximum", "values", "roll", "against", "with_no_dice", "adds", "amount"}
FORMULAS |= {"initiative", "when", "only_if", "down", "slots", "must", "which", "row", "pick"}
FORMULAS |= {"for_monsters"}
BRACKETS = re.compile(r"(?<=\()[^()]+(?=\))")
INLINE_ROLL = re.compile(r"\[\[[^\[\]]*\]\]")
Parts = Sequence[Node]


def in_words(name: str) -> str:
    """Without the marks that would end it in a list or a stat line."""
    return " ".join(re.sub(r"[,.;:=(){}]", " ", unicodedata.normalize("NFKC", name)).split())


def as_one_word(name: str) -> str:
    return re.sub(r"\W+", "_", in_words(name)).strip("_")


def called(parts: Parts, name: str) -> Node | None:
    return next((each for each in parts if plain(each.known_as) == plain(name) != ""), None)


def move_of(part: Node | None) -> Node | None:
    return part if part is None or part.model is GameMove else move_of(part.parent)


def each_of(entries: list[str], rewrite: Callable[[str], str], text: str) -> str:
    """The text keeps its own spacing unless an entry changes."""
    rewritten = list(map(rewrite, entries))
    return text if rewritten == entries else ", ".join(rewritten)


def restated(stat: str, name: str, new_name: str, value: str) -> str:
    """In the order that it had: “Armour 2” or “2 Armour”."""
    is_name_first = plain(stat).startswith(plain(name))
    return f"{new_name} {value}".strip() if is_name_first else f"{value} {new_name}"


def holds(column: Node, value: str) -> bool:
    """In “Cloak (Armour of the king)”, Armour is only a word."""
    if not value:
        return column.kind == "tick"
    with suppress(Refusal):
        field = layout.slot(SheetField.model_validate({"name": "", "kind": column.kind})).field
        value_of(field, NAME.sub("1", INLINE_ROLL.sub("1", value)))
        return True
    return False


@dataclass
class Mentions:
    game: Node
    new_names: Mapping[str, str]  # by handle

    def __post_init__(self) -> None:
        self.fields = self.game.live("field")
        self.shared = self.game.live("shared")

    def rewrite(self) -> None:
        # All is read before any is written, since one setting can say what another means.
        texts = [
            (part, key, self.in_setting(part, key, text))
            for part in self.game.walk()
            for key in part.model.settings(part.kind)
            if isinstance(text := part.values.get(key), str)
        ]
        for part, key, text in texts:
            part.values[key] = text

    def in_setting(self, part: Node, key: str, text: str) -> str:
        move = move_of(part)
        if key in FORMULAS or (key == "start" and part.kind in ("number", "counter")):
            text = NAME.sub(lambda found: self.in_formula(found[1], move), text)
            text = TABLE_IN_TEXT.sub(lambda found: self.whole("table", found[0]), text)
            return self.in_amount(part, text) if key == "amount" else text
        match key, part.kind:
            case "value", _ if part.values.get("how") != "makes" or plain(text) not in (YOU, PARTY):
                return self.in_name(text, self.known_in(move), move)
            case "then", _:
                whose, dot, name = text.rpartition(".")
                return whose + dot + self.in_name(name, self.beside(part, move))
            case ("fields" | "top" | "summary" | "marks", _) | ("of", "stat"):
                return each_of(listed(text), lambda name: self.in_name(name, self.fields), text)
            case ("of" | "health", _) | ("usually", "stat"):
                return self.in_name(text, self.fields)
            case "bulk", _:
                return self.in_name(text, part.live("column"))
            case "table", _ if called(self.game.live("table"), text):
                return self.whole("table", text)
            case "table", _:
                return each_of(listed(text), lambda name: self.whole("table", name), text)
            case "like" | "move" | "first", _:
                return self.whole("move", text)
            case "rerolls" | "cancels", _:
                return self.in_name(text, self.of_move(move, "part"))
            case "stats", _ if part.parent is None:
                return each_of(listed(text), lambda name: self.in_name(name, self.fields), text)
            case "stats", _:
                return each_of(statlines.entries(text), self.in_stat, text)
            case "name", _ if part.model is Option and part.parent:
                return self.in_items(text, [part.parent])
            case "start", "list":
                return self.in_items(text, [part])
            case "entries", _:
                text = renamed(text, lambda name: self.whole("table", name))
                return self.in_items(text, self.filled_from(part))
        return text

    def filled_from(self, table: Node) -> Parts:
        """The lists that start from it or, since a move can fill any from it, else all."""

        def starts(listing: Node) -> bool:
            names = listing.values.get("table", "")
            return any(called([table], name) for name in (names, *listed(names)))

        lists = [each for each in self.fields if each.kind == "list"]
        return list(filter(starts, lists)) or lists

    def whole(self, key: str, name: str) -> str:
        """The name of a table or a move."""
        part = called(self.game.live(key), name)
        return self.new_names.get(part.id, name) if part else name

    def in_amount(self, change: Node, text: str) -> str:
        """It may be an item, or a move with some answers."""
        if change.values.get("how") != "makes":
            listing = called(self.fields, change.values.get("value", "").rpartition(".")[2])
            return self.in_items(text, [listing] if listing else [])
        if (found := CALLED.fullmatch(text)) is None:
            return self.whole("move", text)
        asks = self.of_move(called(self.game.live("move"), found["move"]), "ask")
        given = (self.in_answer(each, asks) for each in BETWEEN.split(found["given"]))
        return f"{self.whole('move', found['move'])} ({', '.join(given)})"

    def in_answer(self, text: str, asks: Parts) -> str:
        name, _, value = (each.strip() for each in text.partition("="))
        is_stat = (ask := called(asks, name)) and ask.kind == "stat" and "@" not in value
        return (
            f"{self.in_name(name, asks)} = {self.in_name(value, self.fields) if is_stat else value}"
        )

    def of_move(self, move: Node | None, key: str, depth: int = 0) -> Parts:
        """Its own, and those of the move that it is like."""
        if move is None or depth > MAX_DEPTH:
            return ()
        base = called(self.game.live("move"), move.values.get("like", ""))
        return [*move.live(key), *self.of_move(base, key, depth + 1)]

    # Names with steps, such as `target.Gear.Armour`

    def known_in(self, move: Node | None) -> Parts:
        """What a name can start with. An answer hides a field of the same name."""
        if move is None:
            return self.fields
        is_of_table = move.values.get("who") == TABLE
        own = [*self.of_move(move, "ask"), *self.of_move(move, "part")]
        return [*own, *(self.shared if is_of_table else self.fields)]

    def after(self, step: str, part: Node | None, move: Node | None) -> Parts:
        """What the next step can be."""
        if part is None and plain(step) in (TARGET, "is"):
            return [*self.fields, *self.of_move(move, "ask")]
        if part is None:
            return {TABLE: self.shared, "in": self.fields}.get(plain(step), ())
        if part.model is Ask and part.kind == "friend":
            return self.fields
        listing = called(self.fields, part.values.get("of", "")) if part.model is Ask else part
        return listing.live("column") if listing else ()

    def beside(self, change: Node, move: Node | None) -> Parts:
        """The values that can take what is left over from a change."""
        first = change.values.get("value", "").partition(".")[0]
        part = called(self.known_in(move), first)
        if part and part.kind == "item":
            return self.after(first, part, move)
        is_shared = plain(first) == TABLE or (part and part.model is Shared)
        return self.shared if is_shared else self.fields

    def in_formula(self, name: str, move: Node | None) -> str:
        old = name.strip("{}")
        new = self.in_name(old, self.known_in(move), move, as_one_word)
        # A condition would read a bare `@Successes` as its own word.
        needs_braces = name != old or (new != old and MEASURE.fullmatch(new.lower()))
        return f"@{{{new}}}" if needs_braces else f"@{new}"

    def in_name(
        self,
        name: str,
        among: Parts,
        move: Node | None = None,
        spell: Callable[[str], str] = in_words,
    ) -> str:
        steps = []
        for step in name.split("."):
            part = called(among, step)
            steps.append(spell(part.name) if part and self.follows(part, among) else step)
            among = self.after(step, part, move)
        return ".".join(steps)

    def follows(self, part: Node, among: Parts) -> bool:
        """Not where its new name would mean another. The old one stays, as a mistake to mend."""
        if part.id not in self.new_names:
            return False
        names = ((plain(self.new_names.get(each.id, each.known_as)), each) for each in among)
        return next(each for name, each in names if name == plain(part.name)).id == part.id

    # Stat lines and items

    def in_stat(self, stat: str) -> str:
        for name, value in readings(stat):
            first, dot, column = name.partition(".")
            field = called(self.fields, first)
            if field and (not dot or called(field.live("column"), column)):
                new = self.in_name(name, self.fields), self.in_items(value, [] if dot else [field])
                return stat if new == (name, value) else restated(stat, name, *new)
        if tick := called(self.fields, stat):
            return self.in_name(stat, [tick])
        return self.in_items(stat, [each for each in self.fields if each.kind == "list"])

    def in_items(self, text: str, lists: Parts) -> str:
        def in_detail(detail: str) -> str:
            # A table can fill several lists, and then follows only if they agree.
            new = {found for each in lists if (found := self.in_cell(detail, each))}
            return new.pop() if len(new) == 1 else detail

        return BRACKETS.sub(lambda found: each_of(listed(found[0]), in_detail, found[0]), text)

    def in_cell(self, detail: str, listing: Node) -> str | None:
        """None if it names no column of this list."""
        for name, value in (*readings(detail), (detail, "")):
            if (column := called(listing.live("column"), name)) and holds(column, value):
                is_new = column.id in self.new_names
                return restated(detail, name, in_words(column.name), value) if is_new else detail
        return None
