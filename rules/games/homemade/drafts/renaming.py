"""When something in a draft is renamed, all that mentions it follows."""

from collections import Counter
from collections.abc import Collection, Sequence

from rules.fields import Values
from rules.games.homemade.definition import GameMove, SheetField, Table
from rules.games.homemade.drafts.mentions import Mentions
from rules.games.homemade.drafts.tree import KNOWN_AS, Node, root
from rules.games.homemade.scope import TABLE, TARGET
from rules.names import plain

MENTIONED = ("field", "column", "ask", "part", "shared", "table", "move")
OWN_MEANING = {TARGET, TABLE, "total", "margin"}


def follow_renames(draft: Values, taken: Collection[str] = ()) -> None:
    """All at once, so that names can be swapped. `taken` are those of a built-in game's numbers."""
    game = root(draft)
    families = [holder.live(key) for holder in game.walk() for key in MENTIONED]
    renamed = [part for family in families for part in ready(family, taken)]
    if followed := {part.id: part.name for part in renamed if takes_its_mentions(part)}:
        Mentions(game, followed).rewrite()
    for part in renamed:
        part.values[KNOWN_AS] = part.name


def ready(family: Sequence[Node], taken: Collection[str]) -> list[Node]:
    """Those with a new name. One that is not theirs alone is a mistake, and must wait."""
    renamed = {p.id: p for p in family if p.name != p.known_as and is_free(p, taken)}
    while True:
        names = Counter(plain(p.name if p.id in renamed else p.known_as) for p in family)
        clear = {key: part for key, part in renamed.items() if names[plain(part.name)] == 1}
        if len(clear) == len(renamed):
            return list(renamed.values())
        renamed = clear


def is_free(part: Node, taken: Collection[str]) -> bool:
    name = plain(part.name)
    if part.model is SheetField and name in taken:
        return False
    return bool(name) and (part.model in (Table, GameMove) or name not in OWN_MEANING)


def takes_its_mentions(part: Node) -> bool:
    """Not if another has its old name too and keeps it, as one that was brought back may."""
    twins = (each for each in part.siblings if each.get(KNOWN_AS) == part.known_as)
    is_kept = any(t.get("name") == part.known_as and not t.get("removed") for t in twins)
    return bool(part.known_as) and not is_kept
