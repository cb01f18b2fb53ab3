from collections.abc import Sequence
from typing import NamedTuple

from sessions.features.offers.offering import Offer
from sheets.display import Box

FEW = 7  # moves that need no "More…", which would take the place of the last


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


FILTERS = [arranged, listed_stats]
