"""The static files of the table page."""

from functools import cache

from django.templatetags.static import static

from sessions.writing import catalogue

# All that it imports at first. A browser would otherwise find them one round trip after another.
MODULES = [
    "js/table/joined.js", "vendor/htmx/htmx.esm.min.js", "js/table/main.js", "js/root.js",
    "js/storage.js", "js/picker.js", "js/times.js",
]  # fmt: skip


def table_modules() -> list[str]:
    return [static(name) for name in MODULES]


def table_files() -> list[str]:
    return [static("css/table-page.css"), static("js/early.js"), *table_modules()]


@cache
def actions_with(*fields: str) -> str:
    """The names of those that take all these, so that the page can fill them in."""
    named = catalogue.by_name().items()
    return " ".join(name for name, kind in named if kind.model_fields.keys() >= {*fields})


FUNCTIONS = [actions_with, table_files, table_modules]
