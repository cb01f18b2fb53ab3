import pytest

from rules.games import GAMES
from tests.cast import fresh
from tests.sessions.transfer.test_file import round_trip


@pytest.mark.parametrize("game", GAMES)
def test_a_campaigns_file_holds_a_character_at_each_step_of_being_made(gail):
    for count in range(1, min(len(gail.campaign.game.making.steps), 6)):
        gail.do("make_character", name=f"At {count}")
        hero = gail.table.placed().last()
        for _ in range(count):
            play = gail.table.play(hero := fresh(hero))
            if step := hero.game.making.due(hero.sheet):
                choices = step.by_chance(play)
                gail.do("move", character=hero.pk, move=step.move.id, choices=choices)
    round_trip(gail)
