from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup, escape

from sessions.features.offers.offering import Offer
from sessions.parts.render import template_called
from sheets.display import Box

FEW = 7  # moves that need no "More…", which would take the place of the last
ANY_FORM = Markup("<!--form-->")  # which no user's text can become, since that is escaped


class Arranged(NamedTuple):
    first: list[Offer]
    more: dict[str, list[Offer]]  # by heading


def arranged(offers: Sequence[Offer], only_if_many: bool = False) -> Arranged:
    if only_if_many and len(offers) <= FEW:
        return Arranged(list(offers), {})
    sections: dict[str, list[Offer]] = {"": []}
    for offer in offers:
        sections.setdefault(offer.move.section, []).append(offer)
    first = sections[""][: FEW - 1] if len(sections[""]) > FEW else sections[""]
    sections[""] = sections[""][len(first) :]
    return Arranged(first, {heading: each for heading, each in sections.items() if each})


def listed_stats(offers: Sequence[Offer]) -> list[Box]:
    return list(dict.fromkeys(box for offer in offers for box in offer.stats))


@dataclass(frozen=True)
class Input:
    """A field, or what a waiting question has stored of one. Either holds lists, so has no hash."""

    contents: str  # its repr, which must leave nothing out
    shown: object = field(compare=False)


def as_input(asked: object, form_id: str) -> Markup:
    return in_form(for_any_form(asked), form_id)


def for_any_form(asked: object) -> Markup:
    """With a mark in its ids, which `in_form` must then replace."""
    return drawn(Input(repr(asked), asked))


@lru_cache(maxsize=2048)
def drawn(each: Input) -> Markup:
    """Cached, because many forms ask the same, and one that changes keeps most of its inputs."""
    context = {"field": each.shown, "form_id": ANY_FORM}
    return Markup(template_called("moves/input.html").render(context))


def in_form(inputs: str, form_id: str) -> Markup:
    return Markup(str(inputs).replace(ANY_FORM, escape(form_id)))


FILTERS = [arranged, as_input, for_any_form, in_form, listed_stats]
