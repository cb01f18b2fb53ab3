"""When something in a draft is renamed, all that mentions it follows."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import product

from rules.fields import Values
from rules.games.homemade.definition import GameMove, SheetField, Table
from rules.games.homemade.drafts.mentions import Mentions, called
from rules.games.homemade.drafts.tree import KNOWN_AS, Node, root
from rules.games.homemade.scope import TABLE, TARGET
from rules.names import plain

MENTIONED = ("field", "column", "ask", "part", "shared", "table", "move")
LAID_OVER = ("ask", "part", "step", "outcome")  # in a move that is like another
OWN_MEANING = {TARGET, TABLE, "total", "margin"}


def follow_renames(draft: Values, taken: Collection[str] = ()) -> None:
    """All at once, so that names can be swapped. `taken` are those of a built-in game's numbers."""
    game = root(draft)
    families = [holder.live(key) for holder in game.walk() for key in {*MENTIONED, *LAID_OVER}]
    renamed = [part for family in families for part in ready(family, taken)]
    for part, name in list(laid_over(game, renamed)):
        part.values["name"] = name
        renamed.append(part)
    if followed := {part.id: part.name for part in renamed if takes_its_mentions(part)}:
        Mentions(game, followed).rewrite()
    for part in renamed:
        part.values[KNOWN_AS] = part.name


def laid_over(game: Node, renamed: Sequence[Node]) -> Iterator[tuple[Node, str]]:
    """The parts that add to one of these by having its name, each with the name that it needs."""
    mentions, ids = Mentions(game, {}), {part.id for part in renamed if part.known_as}
    for move, key in product(game.live("move") if ids else (), LAID_OVER):
        bases = [each for each in mentions.of_move(move, key) if each.id in ids]
        for own in move.live(key):
            if own.name == own.known_as and (base := called(bases, own.name)):
                yield own, base.name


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
