"""What the GM's screen does with notes and foes."""

import html
import json
import re

import pytest

from tests.sessions import fights

ARMED = """version = 1
name = "Armed"
fight = {health = "HP"}
monster = [{name = "Root goblin", stats = "HP 4, Pack spear (d6)"}]
field = [
  {name = "HP", kind = "counter", maximum = 6},
  {name = "Wits", start = 3},
  {name = "Guard", kind = "computed", formula = "10 + @Wits"},
  {name = "Pack", kind = "list", column = [{name = "Damage", kind = "die"}]},
]
"""
pytestmark = pytest.mark.parametrize("game", ["plain"])


@pytest.fixture(autouse=True)
def _armed(gail):
    assert gail.api.put(f"/api/campaigns/{gail.campaign.pk}/game", ARMED, "a/b").status_code == 200


def buttons(person, note):
    found = re.findall(
        r'class="inline \w+" data-send="(.*?)">(.*?)<', person.page(f"notes/{note}/")
    )
    return {html.unescape(words): json.loads(html.unescape(action)) for action, words in found}


def test_a_formula_in_double_brackets_is_rolled_whole(pat):
    formulas = ["1d6*10+5", "2d6+@Might", "1d6/2", "2d6!"]
    note = pat.do("save_note", title="Sums", text=" or ".join(f"[[{f}]]" for f in formulas))["note"]
    assert [each["text"] for each in buttons(pat, note).values()] == [f"/r {f}" for f in formulas]


def test_dice_tables_and_foes_in_a_note_are_buttons_for_those_who_may_press_them(gail, pat):
    table = gail.do("save_table", name="Odd & ends", text="A\nB")["table_id"]
    text = (
        "**2d6 × 10** gold, [[odd & ends]] and 3 root goblins. [Not d8](https://example.com), `d4`,"
        " or a groot goblin. An add20 is no die, but D20+1 is."
    )
    note = gail.do("save_note", title="Cellar", text=text, sharing="all")["note"]
    dice = {
        "2d6 × 10": {"action": "say", "text": "/r 2d6*10"},
        "D20+1": {"action": "say", "text": "/r d20+1"},
    }
    assert buttons(pat, note) == dice
    found = buttons(gail, note)
    assert found == dice | {
        "odd & ends": {"action": "roll_table", "table": table},
        "3 root goblins": {"action": "bring_foes", "foe": "root_goblin", "count": 3},
    }
    for _ in range(2):
        gail.do(**found["3 root goblins"])
    assert len(gail.table.world.current_fight.combatants) == 6


def test_every_number_of_a_foe_can_be_seen_and_changed(gail, pat):
    pat.make()
    fights.begin(gail, {"foe": "root_goblin"})
    bee = fights.who(gail, "Bee")
    path = f"fights/{bee.sheet.ref.split(':')[1].split('/')[0]}/combatants/{bee.id}/"

    def shown():
        found = re.findall(r'name="choices\.(\w+)" value="(\d+)" type="number"', gail.page(path))
        return {name: int(value) for name, value in found}

    assert shown() == {"hp": 4, "hp_max": 4, "wits": 3, "guard": 13}
    gail.do("edit_foe", combatant=bee.id, choices={"wits": 5, "guard": 13})
    assert shown()["guard"] == 15  # it was sent as it stood, so it is still worked out
    gail.do("edit_foe", combatant=bee.id, choices={"guard": 9, "pack-list.1.damage-die": "10"})
    assert shown()["guard"] == 9
    assert fights.who(gail, "Bee").sheet["pack-list.1.damage-die"] == "10"
    gail.do("edit_foe", combatant=bee.id, choices={"guard": ""})
    assert shown()["guard"] == 15


@pytest.mark.parametrize(
    ("text", "counts"),
    [("Level 3 root goblin", [None]), ("2 × Root goblin", [2]), ("1d6+2 root goblins", [None])],
)
def test_only_a_count_of_foes_is_taken_for_one(gail, text, counts):
    found = buttons(gail, gail.do("save_note", title="Cellar", text=text)["note"])
    assert [each.get("count") for each in found.values() if "foe" in each] == counts


@pytest.mark.parametrize(("one", "many"), [("Lizardman", "3 lizardmen"), ("Thief", "3 thieves")])
def test_an_irregular_plural_names_its_foe(gail, one, many):
    npc = gail.do("new_npc", name=one)["npc"]
    found = buttons(gail, gail.do("save_note", title="Cellar", text=many)["note"])
    assert found == {many: {"action": "bring_foes", "foe": f"npc:{npc}", "count": 3}}


def test_a_name_that_only_ends_like_a_plural_takes_no_count(gail):
    gail.do("new_npc", name="Apprentice")
    note = gail.do("save_note", title="Cellar", text="A level 3 apprentice")["note"]
    assert list(buttons(gail, note)) == ["apprentice"]


def test_a_hireling_gives_away_nothing_of_the_gms_monsters(gail, pat):
    dog = pat.do("add_sheet", name="Dog", hireling=True)["sheet"]
    values = gail.campaign.small_sheets.get(pk=dog).values
    assert (values["hp"], values["hp_max"], values["wits"]) == (6, 6, 3)


def test_with_talk_too_a_message_goes_where_a_roll_would(gail, pat, quinn):
    for mode in ("gm", "blind", "self"):
        pat.say(f"Heard in {mode}", mode=mode, talk_too=True)
    pat.say("Heard in public", mode="gm")
    heard = [re.findall(r"Heard in (\w+)", each.page()) for each in (pat, gail, quinn)]
    assert heard == [["gm", "blind", "self", "public"], ["gm", "blind", "public"], ["public"]]
