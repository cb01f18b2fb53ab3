"""A draft's parts as the builder's pages show them, all worked out from the definition's models."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, get_args, get_origin

from rules.games.homemade.checking.mistakes import PROBLEMS
from rules.games.homemade.definition import SheetField
from rules.games.homemade.definition.parts import Shown
from rules.games.homemade.drafts import tree
from rules.games.homemade.drafts.tree import Node

KINDS = {
    "tick": "tick box",
    "die": "die size",
    "computed": "computed value",
    "points": "points to share out",
    "assign": "set to assign",
    "stat": "choice of stat",
    "item": "one item",
    "items": "several items",
    "roll": "fields to roll",
    "swap": "swap of two",
    "choose": "choices and texts",
    "option": "option of a list",
    "friend": "another character",
    "track": "card or shared number",
}
SUMMARY = (
    *("formula", "maximum", "options", "start", "roll", "like", "about", "stats", "fields"),
    *("move", "when", "health", "turns"),
)
TAKES_NAMES = ("health", "of", "value", "then", "table", "section", "like", "move", "first")


@dataclass(frozen=True)
class Setting:
    part: "ShownPart"
    key: str
    shown: Shown

    @property
    def name(self) -> str:
        return f"{self.part.id}.{self.key}"

    @property
    def html_id(self) -> str:
        return f"{self.part.id}-{self.key}"

    @property
    def value(self) -> str:
        return self.part.node.text(self.key)

    @property
    def options(self) -> tuple[str, ...]:
        annotation = self.part.node.model.model_fields[self.key].annotation
        return get_args(annotation) if get_origin(annotation) is Literal else ()

    @property
    def widget(self) -> str:
        if tree.model_in(self.part.node.model, self.key):
            return "parts"
        if self.part.node.model.model_fields[self.key].annotation is bool:
            return "tick"
        return "select" if self.options else "area" if self.shown.long else "text"

    @property
    def takes_names(self) -> bool:
        return self.key in TAKES_NAMES

    @property
    def problem(self) -> str:
        """Nobody is scolded for a box that they have not reached yet."""
        problem = self.part.problems.get(self.name, "")
        return "" if problem == PROBLEMS["missing"] and self.part.is_gentle else problem

    @property
    def every_part(self) -> list["ShownPart"]:
        children = self.part.node.children(self.key)
        return [ShownPart(each, self.part.problems, self.part.is_gentle) for each in children]

    @property
    def parts(self) -> list["ShownPart"]:
        return [each for each in self.every_part if not each.node.values.get("removed")]

    @property
    def removed(self) -> list["ShownPart"]:
        gone = (each for each in self.every_part if each.node.values.get("removed"))
        return [each for each in gone if not each.node.is_blank]

    @property
    def additions(self) -> list[tuple[str, str]]:
        """Each kind that can be added, and its name."""
        model = tree.model_in(self.part.node.model, self.key)
        kinds = [(kind, KINDS.get(kind, kind)) for kind in tree.kinds_of(model)] if model else []
        return kinds or [("", model.called if model else "")]

    @property
    def is_used(self) -> bool:
        is_set = self.parts if self.widget == "parts" else self.part.node.has(self.key)
        return bool(is_set or self.problem)


@dataclass(frozen=True)
class ShownPart:
    node: Node
    problems: Mapping[str, str]
    is_gentle: bool = False

    @property
    def id(self) -> str:
        return self.node.id

    @property
    def is_field(self) -> bool:
        return self.node.model is SheetField

    @property
    def what(self) -> str:
        return KINDS.get(self.node.kind, self.node.kind) or self.noun

    @property
    def noun(self) -> str:
        return self.node.model.called

    @property
    def title(self) -> str:
        return str(self.node.values.get("name") or self.node.values.get("value") or "")

    @property
    def summary(self) -> str:
        found = (self.node.values.get(key) for key in SUMMARY)  # a game's `move` is a list of them
        return next((str(each) for each in found if each and not isinstance(each, list)), "")

    @property
    def by_key(self) -> dict[str, Setting]:
        shown = self.node.model.settings(self.node.kind)
        return {key: Setting(self, key, each) for key, each in shown.items()}

    @property
    def settings(self) -> list[Setting]:
        """The game's own lists have pages of their own."""
        return [s for s in self.by_key.values() if self.node.parent or s.widget != "parts"]

    @property
    def usual(self) -> list[Setting]:
        return [each for each in self.settings if not each.shown.rare or each.is_used]

    @property
    def rare(self) -> list[Setting]:
        return [each for each in self.settings if each.shown.rare and not each.is_used]

    def every_setting(self) -> Iterator[Setting]:
        for setting in self.settings:
            yield setting
            for part in setting.parts:
                yield from part.every_setting()

    @property
    def first_problem(self) -> str:
        found = (f"{s.shown.label}: {s.problem}" for s in self.every_setting() if s.problem)
        return next(found, "")


def names(draft: Node) -> list[str]:
    """What a setting that takes a name can suggest."""

    def of(key: str, attribute: str = "name") -> list[str]:
        return [name for each in draft.live(key) if (name := each.values.get(attribute))]

    theirs = (f"target.{n}" for n in of("field"))
    shared = (f"table.{n}" for n in of("shared"))
    return list(
        dict.fromkeys(
            [*of("field"), *theirs, *shared, *of("table"), *of("move"), *of("field", "section")]
        )
    )
