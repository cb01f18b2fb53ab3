"""The static files of the table page."""

from functools import cache

from django.conf import settings
from django.templatetags.static import static

from sessions.writing import catalogue

# In the order in which they apply.
STYLES = "table dialog moves sheet things cards log posts chat fight tabletop portrait desk roles"


def table_styles() -> list[str]:
    return [static(f"css/{name}.css") for name in STYLES.split()]


def table_files() -> list[str]:
    return [*table_styles(), *map(static, script_names())]


@cache
def script_names() -> list[str]:
    folder = settings.ASSETS / "static" / "js" / "table"
    return sorted(f"js/table/{file.name}" for file in folder.glob("*.js"))


@cache
def actions_with(*fields: str) -> str:
    """The names of those that take all these, so that the page can fill them in."""
    named = catalogue.by_name().items()
    return " ".join(name for name, kind in named if kind.model_fields.keys() >= {*fields})


FUNCTIONS = [actions_with, table_files, table_styles]
