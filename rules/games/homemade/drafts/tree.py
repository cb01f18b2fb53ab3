"""A definition while it is being written: the same shape, but anything may be wrong or missing.

Each part has a handle under `_id`, so a form can name it however the lists have moved since.
Nothing is deleted from a draft. A part is only marked `removed`, and can be brought back.
"""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from rules.errors import Refusal
from rules.fields import Values
from rules.games.homemade.definition import Definition
from rules.games.homemade.definition.parts import Part
from rules.games.homemade.layout import ENDINGS
from rules.names import plain

HANDLE, KNOWN_AS = "_id", "_known_as"  # the second is the name that formulas still use
MAX_PARTS = 10_000


class Node(NamedTuple):
    model: type[Part]
    values: Values
    siblings: list[Values]
    parent: "Node | None"

    @property
    def id(self) -> str:
        return str(self.values[HANDLE])

    @property
    def kind(self) -> str:
        return kind_of(self.model, self.values)

    @property
    def name(self) -> str:
        return str(self.values.get("name", "")).strip()

    @property
    def known_as(self) -> str:
        return str(self.values.get(KNOWN_AS, ""))

    def live(self, key: str) -> list["Node"]:
        """The children that have not been removed, if it can have such children at all."""
        found = self.children(key) if key in self.model.model_fields else []
        return [each for each in found if not each.values.get("removed")]

    def children(self, key: str) -> list["Node"]:
        if (model := model_in(self.model, key)) is None or key not in self.values:
            return []
        found = self.values[key]
        siblings = found if isinstance(found, list) else [found]
        return [Node(model, each, siblings, self) for each in siblings]

    def walk(self) -> Iterator["Node"]:
        yield self
        for key in self.model.model_fields:
            for child in self.children(key):
                yield from child.walk()

    @property
    def is_blank(self) -> bool:
        """Whether it was added, and then nothing was typed."""
        return not any(
            any(not each.is_blank for each in self.children(key))
            if model_in(self.model, key)
            else self.has(key)
            for key in self.model.settings(self.kind)
        )

    def text(self, key: str) -> str:
        """A setting as its box shows it."""
        field = self.model.model_fields[key]
        usual = "" if field.is_required() or field.default is None else field.default
        return str(self.values.get(key, usual))

    def has(self, key: str) -> bool:
        typed = str(self.values.get(key, "")).strip()
        return typed not in ("", str(self.model.model_fields[key].default))


def model_in(model: type[Part], key: str) -> type[Part] | None:
    annotation = model.model_fields[key].annotation
    found = (annotation, *get_args(annotation))
    return next((each for each in found if isinstance(each, type) and issubclass(each, Part)), None)


def kinds_of(model: type[Part]) -> tuple[str, ...]:
    return get_args(model.model_fields["kind"].annotation) if "kind" in model.model_fields else ()


def kind_of(model: type[Part], values: Values) -> str:
    return str(values.get("kind", next(iter(kinds_of(model)), "")))


def root(draft: Values) -> Node:
    return Node(Definition, draft, [], None)


def has(draft: Values, handle: str) -> bool:
    return any(each.id == handle for each in root(draft).walk())


def node(draft: Values, handle: str) -> Node:
    if found := next((each for each in root(draft).walk() if each.id == handle), None):
        return found
    raise Refusal("That is not in the draft any more. Go back to the builder's first page.")


def opened(definition: Values, saved: Values, first_handle: int) -> Values:
    """A draft of `definition`. All that is in `saved`, the game in play, keeps its id for good."""
    draft = {"fight": {}, **definition}
    for number, each in enumerate(root(draft).walk(), first_handle):
        each.values.update({HANDLE: str(number), KNOWN_AS: each.values.get("name", "")})
    draft[HANDLE] = "game"
    draft["fight"][HANDLE] = "fight"
    pin(root(draft), saved)
    return draft


def pin(part: Node, saved: Values) -> None:
    if same(part.values, saved):
        part.values.setdefault("id", saved.get("id") or saved.get("name", ""))
    for key in {"field", "column", "shared"} & part.model.model_fields.keys():
        for child in part.children(key):
            twins = [each for each in saved.get(key, []) if same(child.values, each)]
            alike = [each for each in twins if each.get("removed") == child.values.get("removed")]
            if twins:
                pin(child, (alike or twins)[0])


def same(one: Values, other: Values) -> bool:
    """Whether they have one name, and values of one type."""
    names = {plain(str(each.get("name", ""))) for each in (one, other)}
    endings = {ENDINGS.get(str(each.get("kind", ""))) for each in (one, other)}
    return len(names) == len(endings) == 1


def next_handle(draft: Values) -> int:
    return 1 + max((int(each.id) for each in root(draft).walk() if each.id.isdecimal()), default=0)


def add(draft: Values, parent: Node, key: str, kind: str) -> Node:
    model = model_in(parent.model, key) if key in parent.model.settings(parent.kind) else None
    if model is None or key == "fight" or kind not in (kinds_of(model) or ("",)):
        raise Refusal("Nothing of that kind can be added there.")
    if sum(1 for _ in root(draft).walk()) >= MAX_PARTS:
        raise Refusal(f"A draft can have {MAX_PARTS:,} parts, counting those that were removed.")
    values = {HANDLE: str(next_handle(draft)), **({"kind": kind} if kind else {})}
    parent.values.setdefault(key, []).append(values)
    return parent.children(key)[-1]


def move_up(part: Node) -> None:
    place = part.siblings.index(part.values)
    above = [n for n, each in enumerate(part.siblings[:place]) if not each.get("removed")]
    part.siblings.insert(above[-1] if above else place, part.siblings.pop(place))
