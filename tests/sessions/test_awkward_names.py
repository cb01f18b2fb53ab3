"""Whatever the builder saves opens again, as a game file, a sheet file and a campaign file."""

from copy import deepcopy

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules import games
from rules.games.homemade import file
from rules.games.homemade.drafts import renaming, tree
from rules.games.homemade.drafts.writing import Written
from rules.games.homemade.trial import Trial
from sessions.features.builder.actions import ChangeGame
from sessions.writing.writer import perform
from sheets import files
from tests.rules.homemade.test_renaming import SOURCE
from tests.sessions.transfer.test_file import exported, imported

WORDS = ["gains", "loses", "becomes", "then", "and", "or", "max", "Ill-gotten", "d6", "2", "007"]
WORDS += ["id", "removed", "name", "side", "turn", "picture", "true", "名", "शक्ति", "e\u0301", "½"]
MARKS = [*" ,.;:=@#(){}[]\"'\\/_-+\n\t\x01\xa0\u2028", "  ", ", then ", '"""', "🎲"]
NAMES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join) | st.lists(
    st.sampled_from(WORDS + MARKS), min_size=1, max_size=6
).map("".join)
SOURCES = [SOURCE, *(game.definition for game in games.STARTERS.values())]


@st.composite
def saved_games(draw):
    """A game with some of its parts renamed, as the builder would put it in play."""
    source = draw(st.sampled_from(SOURCES))
    draft = tree.opened(deepcopy(source), draw(st.sampled_from([source, {}])), 1)
    named = [part for part in tree.root(draft).walk() if part.name]
    for part in draw(st.lists(st.sampled_from(named), min_size=1, max_size=5)):
        part.values["name"] = draw(NAMES)
        renaming.follow_renames(draft)
    mistakes, saved = games.review(Written(draft, keeps_removed=True).raw)
    assume(not mistakes)
    return saved


@settings(max_examples=200)
@given(saved_games())
def test_a_game_file_and_a_sheet_file_open_again(source):
    assert games.read_file(file.write(source)) == source
    game = games.game_from(source)
    data = files.write(files.Contents(game.id, Trial(game, 1).hero.values), game)
    contents = files.read(data)
    assert files.write(contents, games.game_from(contents.definition)) == data


@pytest.mark.parametrize("game", ["plain"])
def test_a_campaign_file_opens_again(gail, pat):
    pat.make()

    @settings(max_examples=8)
    @given(saved_games())
    def check(source):
        perform(gail.player, gail.campaign.pk, ChangeGame(definition=source))
        gail.do("new_fight")
        gail.do("add_foes", foe=gail.table.game.combat.foes[0].id)
        gail.do("begin_fight")
        assert imported(exported(gail)).campaign.game.definition == source
        assert imported(exported(pat)).campaign.game.title == source["name"]
        gail.do("end_fight")

    check()
