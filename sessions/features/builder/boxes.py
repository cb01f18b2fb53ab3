"""What is typed into the builder's boxes, each of which is named `handle.setting`."""

from collections.abc import Mapping

from rules.fields import CONTROLS, Values
from rules.games.homemade.drafts import tree


def type_in(draft: Values, typed: Mapping[str, object]) -> set[str]:
    """Returns the boxes that no longer hold what their `was.` says, and so are left alone."""
    clashes = set()
    for part in tree.root(draft).walk():
        for key in part.model.settings(part.kind):
            name = f"{part.id}.{key}"
            text = typed.get(name)
            if not isinstance(text, str) or tree.model_in(part.model, key):
                continue
            was = str(typed.get(f"was.{name}", part.text(key)))
            if gist(part.text(key)) in (gist(was), gist(text)):
                part.values[key] = CONTROLS.sub("", text)
            else:
                clashes.add(name)
    return clashes


def gist(text: str) -> str:
    """Browsers change line ends, and drop them from a box of one line."""
    return "".join(CONTROLS.sub("", text).split())
