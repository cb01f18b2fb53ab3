"""What a home-made game's buttons and log tell a player of a foe's numbers."""

import pytest

from tests.sessions.test_api import put_game

GAME = b"""
name = "Test"
fight = { health = "HP" }
monster = [{ name = "Ogre", stats = "HP 4, Guard 1" }]
field = [
  { name = "HP", kind = "counter", maximum = 9 },
  { name = "Guard", kind = "counter", maximum = 3 },
  { name = "Vim", kind = "computed", formula = "@HP + 1" },
  { name = "Zest", kind = "computed", formula = "@Vim + 1" },
]
[[move]]
name = "Try"
target = "enemy"
ask = [{ name = "Stat", kind = "stat", of = "HP, Guard" }]
"""
TWO = 'outcome = [{ name = "Yes", when = "%s" }, { name = "No", tone = "bad" }]'


@pytest.fixture
def game():
    return "plain"


@pytest.fixture
def fight(gail, pat):
    """Begins one in a game with this move. Returns Pat's character and the foe."""

    def begin(move, **switches):
        assert put_game(gail, GAME + move.encode()).status_code == 200
        gorp = pat.make()
        gail.do("new_fight")
        gail.do("add_foes", foe="ogre", **switches)
        gail.do("begin_fight")
        return gorp, next(each for each in gail.table.world.fight.combatants if each.is_npc)

    return begin


def buttons(gail, person, gorp, foe):
    """What this person is shown at two different healths of the foe's."""
    found = []
    for health in (4, 2):
        gail.do("edit_foe", combatant=foe.id, choices={"hp": health, "hp_max": health})
        found.append(person.page("preview/", actor=gorp.ref, move="move_try"))
    return found


@pytest.mark.parametrize(
    "move",
    [
        'roll = "d8"\n' + TWO % "over @target.HP",
        'roll = "d8"\n' + TWO % "@target.HP.max or more",
        'roll = "d8"\nagainst = "@target.Zest"',
        'roll = "d8 + @target.Stat"',
        'cost = "target.HP loses 3"',
        'cost = "target.Guard loses 4, then HP"',
        'cost = "Guard loses @target.HP"',
    ],
)
def test_a_button_depends_on_a_foe_s_health_only_for_those_who_can_see_it(gail, pat, fight, move):
    gorp, foe = fight(move)
    assert len(set(buttons(gail, pat, gorp, foe))) == 1
    assert len(set(buttons(gail, gail, gorp, foe))) == 2
    gail.do("edit_foe", combatant=foe.id, choices={"open": True})
    assert len(set(buttons(gail, pat, gorp, foe))) == 2


def test_odds_that_need_only_a_foe_s_other_stats_show_unless_those_are_hidden(gail, pat, fight):
    gorp, foe = fight('roll = "d8"\n' + TWO % "over @target.Guard")
    assert "88%" in pat.page("preview/", actor=gorp.ref, move="move_try")
    gail.do("edit_foe", combatant=foe.id, choices={"veiled": True})
    assert "%" not in pat.page("preview/", actor=gorp.ref, move="move_try")


@pytest.mark.parametrize(
    ("move", "switches", "told"),
    [
        ('changes = "target.HP gains 3"', {}, ["Ogre: HP +3"]),
        ('changes = "target.HP gains 3"', {"open": True}, ["Ogre: HP is unchanged"]),
        ('changes = "target.HP becomes 3"', {}, ["Ogre: HP changes"]),
        ('changes = "target.Guard loses 3"', {}, ["Ogre: Guard −1"]),
        ('changes = "target.Guard loses 3, then HP"', {}, ["Ogre: Guard −1, HP −2"]),
        ('changes = "target.Guard loses 3, then HP"', {"veiled": True}, []),
        ('changes = "target.HP loses 3"', {"veiled": True}, ["Ogre: HP −3"]),
        ('against = "@target.HP"', {}, ["against a secret number"]),
        ('against = "@target.HP"', {"open": True}, ["against 4"]),
    ],
)
def test_the_log_tells_of_a_foe_only_what_players_can_see(gail, pat, fight, move, switches, told):
    gorp, _ = fight(move, **switches)
    gail.do("move", character=gorp.pk, move="move_try")
    lines = next(e["lines"] for e in reversed(pat.events()) if e["kind"] == "move")
    assert [line["text"] for line in lines if line["text"].startswith(("Ogre:", "against"))] == told


def test_a_foe_s_own_roll_on_its_health_does_not_give_it_away(gail, pat, fight, load_dice):
    _, foe = fight('roll = "d8 + @Stat"')
    load_dice(1)
    gail.do("move", actor=foe.sheet.ref, move="move_try")
    event = pat.events()[-1]
    assert (event["working"], event["lines"][0]["text"]) == ("HP", "a secret number")
    assert "total" not in event


def test_a_move_within_an_entry_keeps_its_title_when_its_working_is_secret(gail, pat, fight):
    then = '\n[[move]]\nname = "Then"\ntarget = "enemy"\nask = [{ name = "N", kind = "number" }]'
    gorp, _ = fight('changes = "you make Then (N = @target.Guard + 76)"' + then, veiled=True)
    pat.do("move", character=gorp.pk, move="move_try")
    seen, whole = (each.events()[-1]["lines"][0] for each in (pat, gail))
    assert (seen, whole["working"]) == ({"text": "Gorp · Then → Ogre"}, "N 77")
