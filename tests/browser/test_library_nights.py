"""A short evening of each library game, from making characters to advancement."""

from importlib import import_module

import pytest

from rules.games import LIBRARY
from tests.browser import people
from tests.browser.nights.night import Night


@pytest.mark.without_animation
@pytest.mark.parametrize("name", LIBRARY)
def test_an_evening(name, gm, new_page):
    invite = people.start_campaign(gm, "Game night", LIBRARY[name].title)
    pat = people.join(new_page(people.PHONE), invite, "Pat")
    quinn = people.join(new_page(), invite, "Quinn")
    import_module(f"tests.browser.nights.night_{name}").play(Night(gm, pat, quinn))
    for page in (gm, pat, quinn):
        assert "@" not in people.log(page).text_content()
