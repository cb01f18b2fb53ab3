"""In a note, dice roll, a table's name rolls on it, and a foe's name adds it to the fight."""

import json
import re
from collections.abc import Iterator

from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString

from rules.chat import INLINE
from rules.dice.parser import is_inline_roll
from rules.fields import Values
from rules.random_tables.dice import loose_in
from sessions.features.dice import random_tables
from sessions.state import prep
from sessions.state.table import Table

MAX_BUTTONS = 500  # in one note
SHORTEST_NAME, LONGEST_NAME = 3, 8  # letters, and words
WORD = re.compile(r"\w+")
COUNT = re.compile(r"(?<![\w.,])([1-9]|[1-4][0-9]|50) ?(?:(?P<times>[x×]) ?| )$")
ENDINGS = [("man", "men"), ("ouse", "ice"), ("f", "ves"), ("fe", "ves"), ("y", "ies")]
PLURAL = re.compile(r"(?i)(?:s|men|mice|\blice|woodlice)$")
BUTTON = '<button type="button" class="inline {}" data-send="{}">{}</button>'
Span = tuple[int, int, Values]  # where it starts and ends, and its action


def words_of(name: str) -> tuple[str, ...]:
    return tuple(WORD.findall(name.casefold()))


def plurals(name: str) -> list[str]:
    """All that English might make of it. The wrong ones are in nobody's notes."""
    irregular = (name.removesuffix(one) + many for one, many in ENDINGS if name.endswith(one))
    return [f"{name}es", f"{name}s", *irregular]


class Buttons:
    def __init__(self, table: Table) -> None:
        self.left = MAX_BUTTONS
        self.named: dict[tuple[str, ...], Values] = {}
        game = table.campaign.game
        if table.is_referee and game and game.combat and prep.has_foes(game):
            for foe in (*game.combat.foes, *table.world.kept_foes()):
                for called in (*plurals(foe.label), foe.label):
                    self.name(called, action="bring_foes", foe=foe.id)
        for listed in random_tables.visible(table):
            which = {"table": listed.id} if listed.id else {"name": listed.name}
            self.name(listed.name, action="roll_table", **which)

    def name(self, called: str, **action: object) -> None:
        if len(called) >= SHORTEST_NAME and words_of(called):
            self.named[words_of(called)] = action

    def __call__(self, text: str) -> SafeString:
        html, done = [], 0
        for start, end, action in sorted(
            [*dice_in(text), *self.names_in(text)], key=lambda s: s[0]
        ):
            if start < done or not self.left:
                continue
            shown = text[start:end]
            if start >= done + 2 and text[start - 2 : start] + text[end : end + 2] == "[[]]":
                start, end = start - 2, end + 2
            button = format_html(BUTTON, action["action"], json.dumps(action), shown)
            html += [conditional_escape(text[done:start]), button]
            done, self.left = end, self.left - 1
        return SafeString("".join([*html, conditional_escape(text[done:])]))

    def names_in(self, text: str) -> Iterator[Span]:
        """Of those that start at one word, the longest."""
        found = list(WORD.finditer(text)) if self.named else []
        words = [each[0].casefold() for each in found]
        for first in range(len(found)):
            for last in reversed(range(first, min(first + LONGEST_NAME, len(found)))):
                if action := self.named.get(tuple(words[first : last + 1])):
                    span = found[first].start(), found[last].end(), action
                    yield from (*counted(text, span), span)
                    break


def counted(text: str, span: Span) -> Iterator[Span]:
    """As in “3 goblins” or “3 × Goblin”, but not “level 3 goblin”."""
    start, end, action = span
    count = COUNT.search(text, max(0, start - 6), start) if "foe" in action else None
    if count and (count["times"] or PLURAL.search(text, start, end)):
        yield count.start(), end, action | {"count": int(count[1])}


def dice_in(text: str) -> Iterator[Span]:
    inline = [(each.span(1), each[1]) for each in INLINE.finditer(text) if is_inline_roll(each[1])]
    for span, formula in (*inline, *loose_in(text.replace("[", " "))):
        yield *span, {"action": "say", "text": f"/r {formula}"}
