"""What stands for someone whom nobody has drawn, in each style that a game can ask for."""

from collections.abc import Callable
from typing import NamedTuple

from rules.look import Portrait
from sheets.pictures.monster import monster
from sheets.pictures.plain import emblem, silhouette
from sheets.pictures.stick_figure import stick_figure


class StandIns(NamedTuple):
    """Each draws an SVG from a seed, and is served at the address that has its name."""

    person: Callable[[int], str]
    foe: Callable[[int], str]


STAND_INS: dict[Portrait, StandIns] = {
    "doodle": StandIns(stick_figure, monster),
    "plain": StandIns(silhouette, emblem),
}
