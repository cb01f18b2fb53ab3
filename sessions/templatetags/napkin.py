import json
import re
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from rules.dice.source import Sides, faces_of
from rules.reports import percent
from sessions.parts.render import HOLE, INNER, Part, context_of
from sessions.writing.rewriting import fingerprint

register = template.Library()
register.filter(percent)
register.filter(fingerprint)

# Hebrew, Arabic and their neighbours in Unicode, with the joiner that Persian needs.
LETTER = r"\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200c"
RIGHT_TO_LEFT = re.compile(rf"[{LETTER}]+(?: [{LETTER}]+| \([{LETTER} ]+\))*")


@register.filter
def sentence(text: object) -> str:
    """Isolate right-to-left names in our own words, or “9 → 6” after one would read backwards."""
    return RIGHT_TO_LEFT.sub("\N{FIRST STRONG ISOLATE}\\g<0>\N{POP DIRECTIONAL ISOLATE}", str(text))


@register.filter
def at(mapping: Mapping[str, Any] | None, key: object) -> Any:
    return mapping.get(str(key)) if mapping else None


@register.filter
def dice(faces: Sequence[Mapping[str, Any]]) -> SafeString:
    drawn = (die(face["sides"], face["value"], tuple(face.get("marks", ()))) for face in faces)
    return mark_safe("".join(drawn))


@lru_cache(maxsize=4096)
def die(sides: int | str, value: int, marks: tuple[str, ...]) -> str:
    """Cached, because the same few faces make up most of every roll's HTML."""
    context = {"sides": sides, "value": value, "marks": marks}
    return render_to_string("log/die.html", context).strip()


@register.simple_tag(takes_context=True)
def optional(context: template.Context, *names: str) -> str:
    """Declares what a template can do without. Any other name that it lacks is an error."""
    for name in names:
        context[name] = context.get(name, "")
    return ""


@register.filter
def as_json(data: object) -> str:
    # Sorted, because PostgreSQL reorders keys, and every screen should get the same HTML.
    return json.dumps(data, ensure_ascii=False, sort_keys=True)


@register.filter
def keypad(sides: Sides) -> Sequence[int]:
    """The faces to offer as buttons, for a die that has few enough."""
    return faces if len(faces := faces_of(sides)) <= 20 else ()


@register.simple_tag(takes_context=True)
def part(context: template.Context, name: str, /, **values: Hashable) -> SafeString:
    """Like `include … with … only`, and on a live page redrawn by itself.

    Its template is one element, with an id. Each value must be hashable, and must not be a copy of
    anything that can change: a character will do, but not their name.
    """
    inner = Part(name, tuple(values.items()))
    if INNER in context:
        context[INNER].append(inner)
        return SafeString(HOLE)
    with context.push(context_of(context.get("table"), inner)):
        return context.template.engine.get_template(name).render(context)  # type: ignore[union-attr]
