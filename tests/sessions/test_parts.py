"""A change costs what it shows, and no more."""

import dataclasses
import gc
import weakref

import pytest

from rules.errors import Refusal
from rules.fields import Field, Option
from sessions.parts import render
from sessions.plumbing import features
from tests.cast import Person
from tests.sessions.fights import HERO, begin, end_turn, who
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


def test_a_new_choice_redraws_the_inputs_of_forms_and_not_the_rest_of_them(pat, drawn):
    gorp = pat.make("Gorp", **HERO)
    (page,) = pages_of(pat)
    pat.do("edit", character=gorp.pk, field="weakness", value="Knots")
    drawn.clear()
    page.update()
    assert "moves/inputs.html" in drawn
    assert "moves/form.html" not in drawn
    assert any("<form" in html and "Knots" in html for _, html in page.sent)
    page.check()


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


@pytest.mark.parametrize("action", ["end_fight", "end_turn", "remove_combatant"])
def test_a_question_leaves_an_open_page_when_it_no_longer_applies(gail, pat, action):
    gorp = pat.make("Gorp", **HERO)
    pat.do("move", character=gorp.pk, move="defence", choices={"ask": True})
    begin(gail)
    end_turn(gail)
    bee = {"combatant": who(gail, "Bee").id}
    gail.do("play_foes", **bee)
    (page,) = pages_of(pat)
    assert "waiting" in page.parts["notices"]
    gail.do(action, **({} if action == "end_fight" else bee))
    page.update()
    assert "waiting" not in page.parts["notices"]


def test_two_audiences_that_show_one_sheet_each_keep_following_it(gail, pat, quinn):
    gorp, pip = pat.make("Gorp", strong=9, bad=5, crap=2), quinn.make("Pip")
    room = Room(gail.campaign)
    pages = [LivePage(gail, room, gorp.pk), LivePage(pat, room)]
    room.update()
    quinn.do("edit", character=pip.pk, field="talents.1.name", value="Juggling")
    for weakness in ("Knots", "Heights"):
        pat.do("edit", character=gorp.pk, field="weakness", value=weakness)
        room.update()
        for page in pages:
            page.check()


def test_an_open_page_lets_go_of_mirrors_that_were_dropped(gail, pat):
    pat.make()
    (page,) = pages_of(pat)
    first = weakref.ref(page.room.updater.mirror.table(pat.id).store.memo)
    gail.do("new_npc", name="Mo")
    page.update()
    assert not (first() and first().results)  # at once, since the collector may be long in coming
    gc.collect()
    assert first() is None


@pytest.mark.parametrize("game", ["close_shave"])
def test_in_a_home_made_game_only_the_gm_can_have_the_fallen_fight(gail, pat):
    hero = pat.make()
    begin(gail, {"foe": "tough", "choices": {}})
    pat.do("adjust", character=hero.pk, field="health", by=-99)
    with pytest.raises(Refusal, match="is out cold"):
        pat.do("move", character=hero.pk, move="move_fight")
    told = gail.do("move", character=hero.pk, move="move_fight", overrule=True)
    assert told["exception"] == "Overruled: Gorp is out cold."


def test_an_inputs_repr_leaves_nothing_out_since_its_html_is_kept_by_that():
    kinds = [Option, *features.descendants(Field)]
    assert all(each.repr for kind in kinds for each in dataclasses.fields(kind))
