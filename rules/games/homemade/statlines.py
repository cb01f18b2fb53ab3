"""Values as a book writes them: “HP 6, 8 STR, Spear (d8)”."""

import re
from difflib import get_close_matches

from rules import items
from rules.fields import USES, Die, Items, Values
from rules.games.homemade.layout import Layout, Slot
from rules.names import listed, plain

DICE = r"1?d\d+(?: ?\+ ?1?d\d+)?"  # one, or a pair
ATTACKS = re.compile(r"(?:attacks?|att|atk|weapons?)\b:? (?:\d ?[×x] )?", re.I)
DICE_FIRST = re.compile(rf"(?P<dice>{DICE}) (?P<name>[^()]+?)(?: \((?P<more>[^()]+)\))?", re.I)
DICE_LAST = re.compile(
    rf"(?P<name>[^():]+?) ?\((?P<before>[^()]+, ?)?(?P<dice>{DICE})(?: damage)?"
    r"(?:[, ] ?(?P<more>[^()]+))?\)",
    re.I,
)
OR = re.compile(r"(?<=\)) (?:or|and) (?![^(]*\))| or (?=1?d\d)(?![^(]*\))")


def entries(stats: str) -> list[str]:
    """They have commas between them or, failing that, semicolons."""
    found = listed(stats)
    return found if len(found) > 1 else listed(stats.replace(";", ","))


def item(text: str, listing: Slot) -> Values:
    assert isinstance(listing.field, Items)
    field = listing.field
    return field.filled(items.read(text, [*field.columns, *([USES] if field.is_carried else [])]))


def armoury(layout: Layout) -> Slot | None:
    """The list that takes whatever has a die: the first of carried things with a column for one."""
    lists = (each for each in layout.own.values() if each.spec.kind == "list" and each.spec.carried)
    return next((s for s in lists if any(c.spec.kind == "die" for c in s.columns.values())), None)


def weapons(entry: str, listing: Slot) -> list[Values]:
    """Those of “spear (d8) or bow (d6)” or “Attacks: d6 bite”. None unless all of it is read."""
    labelled = ATTACKS.match(entry)
    texts = OR.split(entry[labelled.end() :] if labelled else entry)
    found = [weapon(each, listing) for each in texts]
    return [each for each in found if each] if all(found) else []


def weapon(text: str, listing: Slot) -> Values | None:
    if not (found := DICE_LAST.fullmatch(text) or DICE_FIRST.fullmatch(text)):
        return None
    dice = found["dice"].lower().replace(" ", "")
    best = f"d{max(map(int, re.findall(r'd([0-9]+)', dice)))}"
    column = next(each for each in listing.columns.values() if isinstance(each.field, Die))
    more = listed(f"{found.groupdict().get('before') or ''},{found['more'] or ''}")
    # A pair that the list has no column for stays in the name, and counts as its better die.
    details = [f"{column.name} {best}", *([dice] if "+" in dice else []), *more]
    values = item(f"{found['name']} ({', '.join(details)})", listing)
    return values if column.field.id in values else None


def is_misspelt(entry: str, layout: Layout) -> bool:
    """Whether it starts with nearly a field's name, as “Wepons Spear (d8)” does."""
    words = [each for each in entry.partition("(")[0].split() if not items.DIE.search(each)]
    starts = (plain(" ".join(words[: n + 1])) for n in range(len(words)))
    return any(get_close_matches(each, layout.called, cutoff=0.75) for each in starts)
