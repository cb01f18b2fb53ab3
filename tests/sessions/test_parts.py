"""A change costs what it shows, and no more."""

import pytest

from sessions.parts import render
from tests.cast import Person
from tests.sessions.fights import HERO, begin
from tests.sessions.live_page import LivePage, Room


@pytest.fixture
def drawn(monkeypatch):
    templates, real = [], render.render_or_apologise

    def watched(table, part):
        templates.append(part.template)
        return real(table, part)

    monkeypatch.setattr(render, "render_or_apologise", watched)
    return templates


def pages_of(*people):
    room = Room(people[0].campaign)
    pages = [LivePage(person, room) for person in people]
    room.update()
    return pages


def test_a_step_of_health_sends_only_the_parts_that_show_it(gail, pat, quinn):
    gorp = pat.make("Gorp", **HERO)
    quinn.make("Zed", **HERO)
    begin(gail)
    pages = pages_of(gail, pat, quinn)
    pat.do("adjust", character=gorp.pk, field="hits", by=-1)
    pages[0].update()
    for page in pages:
        page.check()
        assert page.sent
        for target, html in page.sent:
            assert "11" in html, target
            assert "Zed" not in html, target
            assert len(html) < 1500, target


def test_a_change_is_drawn_as_often_for_twenty_as_for_two(gail, pat, quinn, drawn):
    gorp = pat.make("Gorp", **HERO)
    quinn.make("Zed", **HERO)
    crowd = [Person(f"Player {n}", gail.campaign).join() for n in range(18)]
    for person in crowd:
        person.make(**HERO)
    begin(gail)
    counts = []
    for people in ([], crowd):
        pages = pages_of(gail, pat, quinn, *people)
        pat.do("adjust", character=gorp.pk, field="hits", by=-1)
        drawn.clear()
        pages[0].update()
        counts.append(sorted(drawn))
    assert counts[0] == counts[1] != []


def test_a_change_to_what_is_hidden_sends_players_nothing(gail, pat):
    pat.make("Gorp", **HERO)
    begin(gail, {}, {"hidden": True, "choices": {"name": "Lurker"}})
    gms, players = pages_of(gail, pat)
    gail.do("add_foes", foe="level_2", hidden=True)
    gms.update()
    assert (bool(gms.sent), players.sent) == (True, [])
