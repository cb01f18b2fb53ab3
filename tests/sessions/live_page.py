"""A table page that is only ever updated by what its socket is sent."""

import re
from unittest.mock import patch

from cachetools import LRUCache

from sessions.live.updates import Screen, catch_up
from sessions.page import painting
from sessions.plumbing import remembered

PARTIAL = re.compile(r'<hx-partial hx-target="#([\w-]+)" hx-swap="\w+">(.*?)</hx-partial>', re.S)
ENTRY = re.compile(r'<article id="(entry-\d+)"[^>]*>(.*?)</article>', re.S)


class LivePage:
    """What a browser would hold, from its first load and every update since."""

    def __init__(self, person):
        self.person, self.parts = person, dict(ENTRY.findall(person.page()))
        self.screen = Screen(person.id, person.table.roster.last_seq)

    def update(self):
        (pieces,) = catch_up(self.person.campaign.pk, [self.screen], touched=["presence"])
        for target, html in PARTIAL.findall("".join(pieces)):
            self.parts |= dict(ENTRY.findall(html)) if target == "log" else {target: html}

    def check(self):
        table, painter = self.person.table, painting.Painter()
        with patch.object(remembered, "recent", LRUCache(0)):  # truly afresh
            for panel in painting.ALL:
                assert self.parts[panel.id] == painter.paint(panel, table), panel.id
        for entry, html in ENTRY.findall(self.person.page()):
            assert self.parts[entry].split() == html.split(), entry
