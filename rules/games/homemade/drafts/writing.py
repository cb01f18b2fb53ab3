"""From a draft to a definition, which has yet to be checked."""

from itertools import count

from rules.fields import Values
from rules.games.homemade.checking.mistakes import Place
from rules.games.homemade.drafts.tree import Node, model_in, root, same
from rules.names import ident


class Written:
    """A draft as a definition would have it, and which part is at each place in that."""

    def __init__(self, draft: Values, keeps_removed: bool) -> None:
        self.keeps_removed = keeps_removed  # so that they can come back after the game is saved
        self.handles: dict[Place, str] = {}
        self.raw = self.write(root(draft), ())

    def write(self, part: Node, place: Place) -> Values:
        self.handles[place] = part.id
        raw: Values = {key: part.values[key] for key in ("kind", "extends") if key in part.values}
        for key in part.model.settings(part.kind):
            if model_in(part.model, key) is None:
                raw |= {key: part.values[key]} if part.has(key) else {}
            elif key == "fight":
                raw[key] = self.write(part.children(key)[0], (key,))
            elif kept := [each for each in part.children(key) if self.keeps(each)]:
                raw[key] = [self.write(each, (*place, key, n)) for n, each in enumerate(kept)]
        if "id" in part.model.model_fields:
            raw |= identity(part)
        return raw

    def keeps(self, part: Node) -> bool:
        if not part.values.get("removed"):
            return not part.is_blank
        is_replaced = any(replaced_by(each, part.siblings) is part.values for each in part.siblings)
        return self.keeps_removed and "id" in part.values and part.has("name") and not is_replaced

    def input_at(self, place: Place) -> str:
        """The name of the form's input for a mistake's place."""
        known = next(place[:n] for n in range(len(place), -1, -1) if place[:n] in self.handles)
        return f"{self.handles[known]}.{next(iter(place[len(known) :]), 'name')}"


def replaced_by(part: Values, siblings: list[Values]) -> Values | None:
    """The removed one whose values a new part of the same name takes over."""
    if "id" in part or part.get("removed"):
        return None
    gone = (each for each in siblings if each.get("removed") and "id" in each)
    return next((each for each in gone if same(each, part)), None)


def earlier_columns(part: Node) -> list[Values]:
    """For a column of a new list: those of the removed list whose values that takes over."""
    replaced = part.parent and replaced_by(part.parent.values, part.parent.siblings)
    return list(replaced.get("column", [])) if replaced else []


def identity(part: Node) -> Values:
    """An id is written only where the name would give another."""
    name = str(part.values.get("name", ""))
    earlier = earlier_columns(part)
    twin = next((each for each in earlier if same(each, part.values)), {})
    key = part.values.get("id") or (replaced_by(part.values, part.siblings) or twin).get("id")
    if not key:
        taken = {ident(each["id"]) for each in (*part.siblings, *earlier) if "id" in each}
        numbered = (f"{name[:30]} {n}" if n > 1 else name for n in count(1))
        key = next(each for each in numbered if ident(each) not in taken)
    removed = {"removed": True} if part.values.get("removed") else {}
    return removed | ({"id": key} if ident(key) != ident(name) else {})
