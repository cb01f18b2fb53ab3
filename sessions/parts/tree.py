"""Which parts one page is showing, so that it is sent only those that have changed."""

import re
from collections.abc import Hashable, Iterator
from hashlib import blake2s
from typing import NamedTuple

from sessions.parts.registry import loose, panels
from sessions.parts.render import Drawn, Part, draw, panel_part
from sessions.state.table import Table

ID = re.compile(r' id="([^"]*)"')
SHEET = "sheet"  # the panel that shows whichever character its page has asked for
Path = tuple[Part, ...]  # the parts that one is in, outermost first


class Swap(NamedTuple):
    element_id: str
    html: str
    is_inner: bool

    @property
    def digest(self) -> str:
        return blake2s(f"{self.element_id} {self.html}".encode(), digest_size=6).hexdigest()


class Shown(NamedTuple):
    drawn: Drawn
    path: Path


class PartTree:
    def __init__(self, sheet_id: int | None = None, only: str | None = None) -> None:
        every = {panel_part(each): each for each in panels() if each != SHEET}
        every[panel_part(SHEET, sheet_id=sheet_id)] = SHEET
        self.panels = {part: name for part, name in every.items() if only in (None, name)}
        self.shown: dict[Part, Shown] = {}

    def check_all(self, table: Table) -> Iterator[Swap]:
        parts: list[tuple[Part, Path]] = [(each, ()) for each in self.panels]
        for part, path in parts:
            if swap := self.check(table, part, path):
                yield swap
            else:
                parts += [(each, (*path, part)) for each in self.shown[part].drawn.inner]

    def check_some(self, table: Table, stale: set[Hashable]) -> Iterator[Swap]:
        """Outer ones first, since they may no longer hold the others."""
        parts = [each for each in stale if isinstance(each, Part) and each in self.shown]
        for part in sorted(parts, key=lambda each: len(self.shown[each].path)):
            if part in self.shown and (swap := self.check(table, part, self.shown[part].path)):
                yield swap

    def check(self, table: Table, part: Part, path: Path) -> Swap | None:
        """One that is as it was is not sent: that alone could tell of a hidden change."""
        was, now = self.shown.get(part), draw(table, part)
        if was and was.drawn == now:
            del self.shown[part]  # or its equal key would keep a dropped mirror alive
            self.shown[part] = Shown(now, path)
            return None
        if part.template in loose:  # it has no element, so the part around it is sent
            return self.swap(table, path[-1], path[:-1], draw(table, path[-1]))
        return self.swap(table, part, path, now)

    def swap(self, table: Table, part: Part, path: Path, now: Drawn) -> Swap:
        was = self.shown.get(part)
        self.forget(part, path)
        html = self.show(table, part, path, now)
        if was and path:
            return Swap(ID.findall(was.drawn.pieces[0])[0], html, is_inner=False)
        return Swap(self.panels[part], html, is_inner=True)

    def show(self, table: Table, part: Part, path: Path, drawn: Drawn) -> str:
        self.shown[part] = Shown(drawn, path)
        if not drawn.inner:
            return drawn.pieces[0]
        inner = [self.show(table, each, (*path, part), draw(table, each)) for each in drawn.inner]
        return "".join(a + b for a, b in zip(drawn.pieces, [*inner, ""], strict=True))

    def forget(self, part: Part, path: Path) -> None:
        if (was := self.shown.get(part)) and was.path == path:  # or it has moved to another
            del self.shown[part]
            for each in was.drawn.inner:
                self.forget(each, (*path, part))
