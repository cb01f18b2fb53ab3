"""A table page that is only ever updated by what its socket is sent."""

import re

from sessions.live.updates import Screen, Updater
from sessions.state.topics import OUTSIDE, PRESENCE

PARTIAL = re.compile(r'<hx-partial hx-target="(.*?)" hx-swap="\w+">(.*?)</hx-partial>', re.S)
ENTRY = re.compile(r'<article id="(entry-\d+)"[^>]*>(.*?)</article>', re.S)


def element(html, element_id):
    """Where the one element with this id starts and ends."""
    (found,) = re.finditer(rf'<(\w+) id="{re.escape(element_id)}"', html)
    depth = 0
    for tag in re.compile(rf"<(/?){found[1]}\b[^>]*>").finditer(html, found.start()):
        depth += -1 if tag[1] else 1
        if not depth:
            return found.start(), tag.end()
    raise AssertionError(f"{element_id} never ends")


class Room:
    """Pages that share one mirror of their campaign, as those of one server do."""

    def __init__(self, campaign):
        self.updater, self.pages = Updater(campaign.pk), []

    def update(self, commits=()):
        """From the database, unless it is given the commits as the writer hands them on."""
        screens = [page.screen for page in self.pages]
        updates = self.updater.update(screens, commits, [] if commits else [PRESENCE, OUTSIDE])
        for page, pieces in zip(list(self.pages), updates, strict=True):
            page.receive("".join(pieces)) if pieces else self.pages.remove(page)


class LivePage:
    """What a browser would hold, from its first load and every update since."""

    def __init__(self, person, room=None, sheet=None):
        self.person, self.room = person, room or Room(person.campaign)
        self.parts = dict(ENTRY.findall(person.page()))
        self.screen = Screen(person.id, person.table.roster.last_seq, sheet)
        self.room.pages.append(self)

    def update(self):
        self.room.update()

    def receive(self, frame):
        self.sent = PARTIAL.findall(frame)
        for target, html in self.sent:
            if target == "#log":
                self.parts |= dict(ENTRY.findall(html))
            elif target.startswith("#"):
                self.parts[target[1:]] = html
            else:
                self.replace(target.split("'")[1], html)

    def replace(self, element_id, html):
        (panel,) = (name for name, each in self.parts.items() if f' id="{element_id}"' in each)
        start, end = element(self.parts[panel], element_id)
        self.parts[panel] = self.parts[panel][:start] + html + self.parts[panel][end:]

    def check(self):
        address, sheet = self.person.campaign.get_absolute_url(), self.screen.sheet_id
        page = self.person.browser.get(address, {"sheet": sheet} if sheet else {})
        for panel, html in page.context["panels"].items():
            live, afresh = self.parts[panel].split("<"), html.split("<")
            assert live == afresh, (panel, set(live) ^ set(afresh))
        for entry, html in ENTRY.findall(page.text):
            assert self.parts[entry].split() == html.split(), entry
