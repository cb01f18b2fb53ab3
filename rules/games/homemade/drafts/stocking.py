"""Assets from a book, put into a draft as the options of one of its lists."""

from collections.abc import Sequence

from rules.errors import Refusal
from rules.fields import Values
from rules.games.homemade.assets import MAX_ASSETS, Asset
from rules.games.homemade.drafts import tree
from rules.games.homemade.drafts.tree import Node
from rules.games.homemade.layout import item_name
from rules.names import plain

USUAL = "Assets"
NEW = "new"  # in place of a list's handle


def lists_in(draft: Values) -> list[Node]:
    return [each for each in tree.root(draft).live("field") if each.kind == "list"]


def usual(draft: Values) -> str:
    return next((each.id for each in lists_in(draft) if plain(each.name) == plain(USUAL)), NEW)


def options_of(listing: Node) -> dict[str, Node]:
    return {item_name(each.name): each for each in listing.live("option")}


def chosen(draft: Values, handle: str) -> Node:
    handle = usual(draft) if handle == NEW else handle  # a second tap makes no second list
    if handle == NEW:
        new = tree.add(draft, tree.root(draft), "field", "list")
        new.values.update(name=USUAL, carried=False)
        return new
    if found := next((each for each in lists_in(draft) if each.id == handle), None):
        return found
    raise Refusal("That list is not in the draft any more. Choose another.")


def stock(draft: Values, handle: str, assets: Sequence[Asset]) -> Node:
    """An option of the same name takes the new words, and keeps its cost, changes and condition."""
    listing = chosen(draft, handle)
    options = options_of(listing)
    if (count := len(options.keys() | {item_name(each.name) for each in assets})) > MAX_ASSETS:
        raise Refusal(f"{listing.name} would have {count} options, and it can have {MAX_ASSETS}.")
    for asset in assets:
        if (key := item_name(asset.name)) not in options:
            options[key] = tree.add(draft, listing, "option", "")
        options[key].values.update(name=with_meters(asset, listing), text=asset.text)
    credit = str(draft.get("credit", ""))
    due = dict.fromkeys(each.credit for each in assets if each.credit not in credit)
    draft["credit"] = "\n\n".join([credit, *due]).strip()
    return listing


def with_meters(asset: Asset, listing: Node) -> str:
    """A meter fills the list's column of its name, as in “Hound (Health 4)”."""
    columns = {plain(each.name) for each in listing.live("column") if each.kind == "number"}
    details = [f"{name} {value}" for name, value in asset.meters.items() if plain(name) in columns]
    return f"{asset.name} ({', '.join(details)})" if details else asset.name
