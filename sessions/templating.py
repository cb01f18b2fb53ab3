"""What any template can use. A feature adds its own in its `templating`."""

import json
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from rules.dice.source import Sides, faces_of
from rules.reports import percent
from sessions.parts.render import HOLE, INNER, Part, context_of
from sessions.plumbing import markdown
from sessions.plumbing.text import slug
from sessions.writing.rewriting import fingerprint

# Hebrew, Arabic and their neighbours in Unicode, with the joiner that Persian needs.
LETTER = r"\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200c"
RIGHT_TO_LEFT = re.compile(rf"[{LETTER}]+(?: [{LETTER}]+| \([{LETTER} ]+\))*")


def sentence(text: object) -> str:
    """Isolate right-to-left names in our own words, or “9 → 6” after one would read backwards."""
    return RIGHT_TO_LEFT.sub("\N{FIRST STRONG ISOLATE}\\g<0>\N{POP DIRECTIONAL ISOLATE}", str(text))


def at(mapping: Mapping[str, Any] | None, key: object) -> Any:
    return mapping.get(str(key)) if mapping else None


def dice(faces: Sequence[Mapping[str, Any]]) -> SafeString:
    drawn = (die(face["sides"], face["value"], tuple(face.get("marks", ()))) for face in faces)
    return mark_safe("".join(drawn))


@lru_cache(maxsize=4096)
def die(sides: int | str, value: int, marks: tuple[str, ...]) -> str:
    """Cached, because the same few faces make up most of every roll's HTML."""
    context = {"sides": sides, "value": value, "marks": marks}
    return render_to_string("log/die.html", context).strip()


@lru_cache(maxsize=256)
def prose(text: str) -> SafeString:
    return markdown.render(text)


def as_json(data: object) -> str:
    # Sorted, because PostgreSQL reorders keys, and every screen should get the same HTML.
    return json.dumps(data, ensure_ascii=False, sort_keys=True)


def keypad(sides: Sides) -> Sequence[int]:
    """The faces to offer as buttons, for a die that has few enough."""
    return faces if len(faces := faces_of(sides)) <= 20 else ()


def runs(things: Iterable[Any], name: str) -> list[tuple[Any, list[Any]]]:
    """Those in a row that have the same value for this, which may be a key or an attribute."""

    def value(thing: Any) -> Any:
        return thing[name] if isinstance(thing, dict) else getattr(thing, name)

    return [(same, list(run)) for same, run in groupby(things, value)]


@pass_context
def part(context: Context, name: str, /, **values: Hashable) -> str:
    """Another template. On a live page it is given only these values, and redrawn by itself.

    It is one element, with an id, unless it is loose. Each value must be hashable,
    and must not be a copy of anything that can change: a character will do, but not their name.
    """
    inner = Part(name, frozenset(values.items()))
    if INNER in context:
        context[INNER].append(inner)
        return Markup(HOLE)
    given = context_of(context.get("table"), inner)
    return Markup(context.environment.get_template(name).render(context.get_all() | given))


FILTERS = [as_json, at, dice, fingerprint, keypad, percent, prose, runs, sentence, slug]
FUNCTIONS = [part]
