"""Jinja, through Django's own back end. It draws a part in a third of the time of Django's own."""

import logging
from collections.abc import Iterator, Mapping, MutableMapping, Sequence
from functools import lru_cache
from typing import Any

from django.template import defaultfilters
from django.templatetags.static import static
from django.urls import reverse
from jinja2 import ChainableUndefined, Environment, Undefined, pass_context
from jinja2.runtime import Context
from jinja2.utils import missing

from accounts.sharing import share
from config.backups import daily
from sessions import templating
from sessions.plumbing import features

logger = logging.getLogger(__name__)

DJANGO_FILTERS = [
    "capfirst", "date", "escapejs", "floatformat", "json_script", "pluralize",
    "timesince", "truncatechars", "urlencode",
]  # fmt: skip


class Reported(Undefined):
    """A name that a template is not given is drawn as nothing, and logged as an error.

    It is no mistake to ask a dictionary, a list or None for something that may not be there.
    """

    __slots__ = ()

    def report(self) -> None:
        holder = self._undefined_obj
        if holder is missing or not (holder is None or isinstance(holder, Mapping | Sequence)):
            logger.error("Undefined variable: %s", self._undefined_message, stack_info=True)

    def __str__(self) -> str:
        self.report()
        return ""

    def __bool__(self) -> bool:
        self.report()
        return False

    def __iter__(self) -> Iterator[Any]:
        self.report()
        return iter(())

    def __getattr__(self, name: str) -> "Reported":
        if name.startswith("__"):  # such as `__html__`, which escaping looks for
            raise AttributeError(name)
        return self

    def __getitem__(self, key: object) -> "Reported":  # type: ignore[override]
        return self


@lru_cache(maxsize=4096)
def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


@pass_context
def with_query(context: Context, **changes: object) -> str:
    query = context["request"].GET.copy()
    for key, value in changes.items():
        query.setlist(key, [] if value is None else [str(value)])
    return f"?{query.urlencode()}"


ABSENT = ChainableUndefined()
OF_DICT = frozenset(dir(dict))


class Jinja(Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """Jinja's own gets to a dictionary's key by way of an exception, or two if it is absent."""
        if type(obj) is dict and attribute not in OF_DICT:
            return obj.get(attribute, ABSENT)
        try:
            return getattr(obj, attribute)
        except AttributeError:
            return super().getattr(obj, attribute)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Every render copies these, and Jinja's own ChainMap is slow to copy."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    options.update(undefined=Reported, keep_trailing_newline=True, cache_size=-1)
    jinja = Jinja(**options)
    jinja.filters |= {name: getattr(defaultfilters, name) for name in DJANGO_FILTERS}
    jinja.globals |= {"static": static, "url": url, "querystring": with_query, "share": share}
    jinja.globals["backup_failure"] = daily.failure
    for module in (templating, *features.modules("templating")):
        jinja.filters |= {each.__name__: each for each in getattr(module, "FILTERS", ())}
        jinja.globals |= {each.__name__: each for each in getattr(module, "FUNCTIONS", ())}
    return jinja
