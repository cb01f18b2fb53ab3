"""A library of games that a test writes, in place of the one that ships."""

from pathlib import Path

import pytest

from rules import games
from sessions.models import small_sheets
from sheets.models import stored_game

BIG = (Path(__file__).parent / "browser/big.toml").read_text("utf-8")


def forget_games():
    stored_game.cache_clear()
    small_sheets.layout.cache_clear()


@pytest.fixture
def ship(tmp_path, monkeypatch):
    """Each call is a release whose library holds just this game file."""

    def release(text=BIG):
        (tmp_path / "game.toml").write_text(text, "utf-8")
        library = games.LazyGames(tmp_path, games.library_game)
        monkeypatch.setattr(games.LIBRARY, "files", library.files)
        monkeypatch.setattr(games.LIBRARY, "built", {})
        forget_games()

    yield release
    forget_games()
