from sessions.features.campaigns.demo import lay_table


def test_the_demos_heroes_keep_to_the_rules_and_stand_on_the_board(gail):
    gail.campaign = lay_table(gail.player)
    heroes = gail.table.playing()
    assert [hero.game.remarks(hero.sheet) for hero in heroes] == [[], [], []]
    assert all(hero.portrait_id for hero in heroes)
    on_board = gail.campaign.boards.get().tokens.values_list("ref", flat=True)
    assert {hero.ref for hero in heroes} < set(on_board)
