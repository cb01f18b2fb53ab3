import pytest

from sessions.models import FightRecord
from tests.sessions.fights import HERO, begin, who


@pytest.fixture
def broken_fight(gail, pat):
    """A foe whose health is no number, as a fault in a rule might leave it."""
    pat.make("Gorp", **HERO)
    begin(gail)
    encounter = FightRecord.objects.get()
    encounter.values[f"{who(gail, 'Bee').sheet.prefix}hits"] = "many"
    encounter.save()


@pytest.mark.causes_errors("Could not draw")
def test_a_panel_that_cannot_be_drawn_leaves_the_rest_of_the_table(gail, pat, broken_fight, caplog):
    pat.say("Still here?")
    for shown in (gail.page(), gail.replay(), pat.page(), pat.replay()):
        assert "could not be shown" in shown
        assert "Still here?" in shown
        assert "Gorp" in shown
        assert "TypeError" not in shown
    assert "Could not draw panels/fight.html" in caplog.text
    assert "TypeError" in caplog.text
