"""The game's random tables and the GM's, as one list, and rolling on them."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple
from urllib.parse import urlencode

from rules.chat import Mode
from rules.errors import Refusal
from rules.random_tables import Drawer, RandomTable
from rules.random_tables.dice import spelled
from sessions.errors import NotAllowed
from sessions.features.dice.facts import Drawn
from sessions.features.dice.models import RandomTableRecord
from sessions.models import Campaign
from sessions.plumbing.text import folded, search_words
from sessions.state.table import Table
from sessions.writing import audiences
from sessions.writing.action import Action, Entry

WITH_NUMBER = re.compile(r"(.+?)[\s#]+([-+]?\d{1,7})")
MAX_NAMED = 8  # in a refusal


class Listed(NamedTuple):
    name: str
    is_open: bool
    read: Callable[[], RandomTable]
    id: int | None = None  # The game's own have no id, and must be read for their formula.
    formula: str = ""
    author_id: int | None = None

    @property
    def dice(self) -> str:
        return spelled(self.formula or self.read().formula)

    @property
    def query(self) -> str:
        return urlencode({"id": self.id} if self.id else {"name": self.name})


def stored(table_id: int) -> RandomTable:
    return RandomTableRecord.objects.defer("text").get(pk=table_id).read()


def all_of(campaign: Campaign) -> list[Listed]:
    """Where two share a name, the GM's comes first, and of those the older."""
    columns = "name", "is_open", "pk", "formula", "author"
    rows = campaign.random_tables.order_by("pk").values_list(*columns)
    own = [
        Listed(name, is_open, partial(stored, pk), pk, *more) for name, is_open, pk, *more in rows
    ]
    of_game = [
        Listed(name, name in campaign.open_tables, read)
        for name, read in (campaign.game.tables if campaign.game else {}).items()
    ]
    return sorted([*own, *of_game], key=lambda each: folded(each.name))


def visible(table: Table) -> list[Listed]:
    return [each for each in all_of(table.campaign) if may_see(table, each)]


def may_see(table: Table, listed: Listed | RandomTableRecord) -> bool:
    return listed.is_open or may_change(table, listed)


def may_change(table: Table, listed: Listed | RandomTableRecord) -> bool:
    """A table is a preparation, so it does not pass to the next storyteller."""
    is_theirs = listed.author_id not in table.roster.members or table.sees_prep(listed.author_id)
    return table.is_gm and is_theirs


def search(table: Table, text: str) -> list[Listed]:
    """Those with every word in their name or their entries."""
    wanted = search_words(text)
    texts = dict(table.campaign.random_tables.values_list("pk", "text")) if wanted else {}

    def matches(each: Listed) -> bool:
        text = texts.get(each.id, "") if each.id else " ".join(r.text for r in each.read().rows)
        words = folded(f"{each.name} {text}")
        return all(word in words for word in wanted)

    return list(filter(matches, visible(table))) if wanted else visible(table)


def pick(table: Table, table_id: int | None, name: str) -> Listed:
    """By its id, or else by its name. Of two with one name, the game's has no id to go by."""
    found = [e for e in visible(table) if (e.id == table_id if table_id else e.name == name)]
    if found:
        return min(found, key=lambda each: each.id or 0)
    if not table_id:
        raise Refusal(f"No table that you can roll on is called “{name[:100]}”.", "name")
    if table.is_gm:
        raise Refusal("That table has been deleted.")
    raise NotAllowed(f"The {table.gm_title} has not opened that table to the players.")


def called(table: Table, typed: str) -> tuple[Listed, int | None]:
    """By its name, or a part that only one has. A number after that is a row to look up."""
    tables = visible(table)
    readings: list[tuple[str, int | None]] = [(folded(typed), None)]
    if split := WITH_NUMBER.fullmatch(folded(typed)):
        readings.append((split[1], int(split[2])))
    for name, number in readings:
        if exact := next((each for each in tables if folded(each.name) == name), None):
            return exact, number
    for name, number in readings:
        found = [each for each in tables if name in folded(each.name)]
        if number is not None:  # “level 2” does not ask for a row of Level 1.
            found = [each for each in found if not each.name[-1].isdigit()]
        if name and len(found) == 1:
            return found[0], number
        if found:
            raise Refusal(f"Which table: {names_of(found)}?", "text")
    others = f"There are: {names_of(tables)}." if tables else "None is there for you to roll on."
    raise Refusal(f"No table is called “{typed[:80]}”. {others}" if typed else others, "text")


def names_of(tables: list[Listed]) -> str:
    return ", ".join([each.name for each in tables[:MAX_NAMED]] + ["…"] * (len(tables) > MAX_NAMED))


def draw(
    table: Table,
    listed: Listed,
    number: int | None,
    mode: Mode,
    to: int | None,
    again: Action | None,
) -> Entry:
    """An entry may roll on a table that is not open: the GM wrote it so."""

    def is_in_reach(other: Listed) -> bool:
        is_anothers = table.audience.rotates and other.author_id not in (None, listed.author_id)
        return other.is_open or not is_anothers or may_see(table, other)

    @cache
    def by_name() -> dict[str, Listed]:
        found = filter(is_in_reach, reversed(all_of(table.campaign)))
        return {folded(each.name): each for each in found}

    @cache
    def mentioned(name: str) -> RandomTable | None:
        return found.read() if (found := by_name().get(folded(name))) else None

    def may_name(name: str) -> bool:
        return by_name()[folded(name)].is_open or not listed.is_open

    audiences.choose(table, mode, to)
    table.doing = listed.name
    drawer = Drawer(mentioned, table.house_rules["dialect"], table.dice(), may_name)
    rolls, pieces = drawer.draw(listed.name, listed.read(), number)
    first = rolls.pop(0) if number is None else {"looked_up": str(number)}
    data = {**first, "name": listed.name, "pieces": pieces} | ({"rolls": rolls} if rolls else {})
    return audiences.shown(table, Drawn.model_validate(data), again=again)
