"""A part is a template. A feature's `parts` may give it a function that works out its context."""

from collections.abc import Callable
from typing import Any, TypeVar

from sessions.plumbing import features

Context = dict[str, Any]
F = TypeVar("F", bound=Callable[..., Context])

contexts: dict[str, Callable[..., Context]] = {}
panel_ids: list[str] = []
loose: set[str] = set()  # templates that are not one element, so are sent with the part around them


def part(template: str, is_loose: bool = False) -> Callable[[F], F]:
    """The function is given the table, and the values that `part()` was."""

    def register(function: F) -> F:
        contexts[template] = function
        if is_loose:
            loose.add(template)
        return function

    return register


def panel(function: F) -> F:
    """An outermost part. It fills the page's element that has its name for an id."""
    panel_ids.append(function.__name__)
    return part(f"panels/{function.__name__}.html")(function)


def context_function(template: str) -> Callable[..., Context] | None:
    features.modules("parts")
    return contexts.get(template)


def panels() -> list[str]:
    features.modules("parts")
    return sorted(panel_ids)
