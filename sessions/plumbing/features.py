"""How the core finds what features offer, without naming any of them."""

import pkgutil
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TypeVar

T = TypeVar("T")

PACKAGE = "sessions.features"


@cache
def modules(name: str) -> list[ModuleType]:
    """Every feature's module of this name, imported. For a package, all that is in it too."""
    wanted = (f"{feature}.{name}" for feature in inside(import_module(PACKAGE)))
    found = [import_module(each) for each in wanted if find_spec(each)]
    return [*found, *(import_module(each) for module in found for each in inside(module))]


def inside(module: ModuleType) -> list[str]:
    folders = getattr(module, "__path__", [])
    return sorted(each.name for each in pkgutil.iter_modules(folders, f"{module.__name__}."))


def descendants(parent: type[T]) -> list[type[T]]:
    return [each for child in parent.__subclasses__() for each in (child, *descendants(child))]
