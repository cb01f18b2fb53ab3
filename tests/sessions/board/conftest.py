import pytest

from sessions.features.board.models import Board
from sessions.live import frames
from sessions.writing import writer
from tests.sessions import fights


@pytest.fixture
def board(gail, pat):
    pat.do("first_board")
    gail.do("first_board")
    return Board.objects.get().pk


@pytest.fixture
def refs(gail, pat, board):
    """Gorp, a bee and a hidden lurker are on the board."""
    pat.make("Gorp")
    fights.begin(gail, {}, {"choices": {"name": "Lurker"}, "hidden": True})
    found = {each.sheet.name: each.sheet.ref for each in fights.fight(gail).combatants}
    gail.do("place_tokens", board=board, refs=list(found.values()))
    return found


@pytest.fixture
def sent(monkeypatch):
    """What a person's open page is sent for the last action."""
    monkeypatch.setattr(writer, "listeners", [(commits := []).extend])
    return lambda person: frames.News(commits[-1]).for_player(person.id)
