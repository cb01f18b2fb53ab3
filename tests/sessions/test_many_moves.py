"""A folded move costs nothing until it is opened."""

import gzip
import re

import pytest

from sessions.features.offers import offering
from tests import many_moves
from tests.sessions.live_page import LivePage


def put_in_play(gm, file):
    path = f"/api/campaigns/{gm.campaign.pk}/game"
    assert gm.api.put(path, file, "text/plain").status_code == 200


@pytest.fixture
def game():
    return "plain"


@pytest.fixture
def isa(gail, pat):
    put_in_play(gail, many_moves.game_file())
    return pat.make("Isa")


def edit(pat, isa, name):
    field = next(each.id for each in isa.game.own_fields if each.label == name)
    pat.do("edit", character=isa.pk, field=field, value=4)


def test_a_value_that_all_their_odds_depend_on_has_no_form_worked_out(pat, isa, monkeypatch):
    page = LivePage(pat)
    page.update()
    edit(pat, isa, "Momentum")
    with monkeypatch.context() as patch:
        patch.setattr(offering, "filled_in", lambda table, offer: pytest.fail(offer.id))
        page.update()
    page.check()


@pytest.mark.parametrize("name", ["Health", "Heart"])
def test_a_stat_that_they_all_list_is_sent_once_and_no_form_is(pat, isa, name):
    page = LivePage(pat)
    page.update()
    edit(pat, isa, name)
    page.update()
    assert any("listed-" in target for target, _ in page.sent)
    assert not any('data-action="move"' in html for _, html in page.sent)
    page.check()


def test_moves_with_a_section_come_after_the_others_under_their_headings(pat, isa):
    found = re.findall(
        r'popovertarget="over-[^"]*"><bdi>(.*?)<|(More…)|<h3 dir="auto">(.*?)<', pat.page()
    )
    words = ["".join(each) for each in found]
    assert words[:7] == [
        "Face danger",
        "Gather news",
        "Press on",
        "More…",
        "Adventure",
        "Move 0",
        "Move 5",
    ]
    assert [each for each in words if each in many_moves.SECTIONS] == list(many_moves.SECTIONS)


def test_a_rule_is_markdown_that_carries_no_markup_of_its_own(gail, pat):
    put_in_play(gail, 'name = "G"\nmove = [{ name = "Wait", text = "**Sit** <i>still</i>" }]')
    pat.make("Isa")
    assert "<strong>Sit</strong> &lt;i&gt;still" in pat.page()


def test_the_table_page_is_small_on_the_wire_with_forty_moves(pat, isa):
    assert len(gzip.compress(pat.page().encode())) < 16_000
