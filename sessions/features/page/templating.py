"""The static files of the table page."""

from functools import cache

from django.conf import settings
from django.templatetags.static import static

# In the order in which they apply.
STYLES = "table dialog moves sheet log chat fight tabletop portrait desk roles"


def table_styles() -> list[str]:
    return [static(f"css/{name}.css") for name in STYLES.split()]


def table_files() -> list[str]:
    return [*table_styles(), *map(static, script_names())]


@cache
def script_names() -> list[str]:
    folder = settings.ASSETS / "static" / "js" / "table"
    return sorted(f"js/table/{file.name}" for file in folder.glob("*.js"))


FUNCTIONS = [table_files, table_styles]
