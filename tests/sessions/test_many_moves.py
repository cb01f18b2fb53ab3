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


@pytest.mark.parametrize("name", ["Momentum", "Health", "Heart"])
def test_a_value_that_forty_moves_read_has_none_of_them_worked_out(pat, isa, name, monkeypatch):
    page = LivePage(pat)
    page.update()
    field = next(each.id for each in isa.game.own_fields if each.label == name)
    pat.do("edit", character=isa.pk, field=field, value=4)
    with monkeypatch.context() as patch:
        patch.setattr(offering, "filled_in", lambda table, offer: pytest.fail(offer.id))
        page.update()
    assert 0 < sum(len(html) for _, html in page.sent) < 4000
    page.check()


def test_a_form_follows_a_list_that_one_of_its_stats_is_worked_out_from(gail, pat):
    file = """
        name = "Laden"
        field = [{ name = "Gear", kind = "list" }, { name = "Load", kind = "computed", formula = "@Gear" }]
        [[move]]
        name = "Haul"
        roll = "d6 + @Stat"
        ask = [{ name = "Stat", kind = "stat", of = "Load" }, { name = "With", kind = "item", of = "Gear" }]
    """  # noqa: E501
    put_in_play(gail, file)
    hero, page = pat.make("Isa"), LivePage(pat)
    page.update()
    pat.do("add_item", character=hero.pk, field=hero.game.lists[0].id, text="Rope")
    page.update()
    assert any("Rope" in html for target, html in page.sent if "offer-" in target)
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
