"""USR at a real table: its monsters, rerolls, vehicles and chases."""

import json
import re

import pytest

from rules.errors import Refusal
from rules.games.usr.chase import Chase
from rules.games.usr.passengers import SHOOT
from rules.sheet import Sheet
from sessions.state.keys import FIGHT
from sessions.state.refs import SHARED_PREFIX
from tests.cast import fresh
from tests.sessions.fights import attack, fight, now, who
from tests.sessions.transfer.test_file import exported, imported, text_of

HERO = {
    **{"action": 10, "wits": 8, "ego": 6, "hits": 18, "hits_max": 18},
    **{"narrative": 3, "narrative_max": 3, "gear.1.bonus": 2, "gear.2.removed": True},
}
CAR, THUG = "table/vehicles.1", "table/chase.riders.1"
TURN = r'name="turn" value="([^"]+)"'


@pytest.fixture
def game():
    return "usr"


@pytest.fixture
def pip(pat):
    return pat.make("Pip", **HERO)


@pytest.fixture
def rook(quinn):
    return quinn.make("Rook", **HERO)


def move(person, actor, name, /, **choices):
    return person.do("move", move=name, actor=getattr(actor, "ref", actor), choices=choices)


def has(character, *keys):
    return tuple(fresh(character).sheet[key] for key in keys)


@pytest.fixture
def meet(gail, pip, load_dice):
    """Begin a fight with one Orc, in which Pip is first."""

    def begin(foe="orc", veiled=False, **choices):
        gail.do("new_fight")
        gail.do("add_foes", foe=foe, veiled=veiled, choices={"name": "Orc", **choices})
        load_dice(10, 8, 1, 1)
        gail.do("begin_fight")

    return begin


def reroll(person, entry, which=0):
    return person.do("reroll", seq=entry["seq"], throw=entry["rerolls"][which]["throw"])


def test_a_reroll_changes_one_die_and_is_undone_as_one(gail, pat, pip, meet, load_dice):
    meet()
    load_dice(3, 2)
    first = attack(pat, "Pip", "Orc")
    assert who(gail, "Orc").sheet["hits"] == 8
    load_dice(9)
    second = reroll(pat, first)
    assert second["reroll"] == "Pip spends a Narrative Point to reroll: 3 → 9."
    assert (who(gail, "Orc").sheet["hits"], has(pip, "narrative")) == (2, (2,))
    assert now(gail) == (1, "Orc")
    with pytest.raises(Refusal, match="no longer stands"):
        reroll(pat, first)
    with pytest.raises(Refusal, match="First undo the reroll"):
        gail.do("undo", seq=first["seq"])
    gail.do("undo", seq=second["seq"])
    assert (who(gail, "Orc").sheet["hits"], has(pip, "narrative")) == (8, (3,))
    gail.do("undo", seq=first["seq"])
    assert (who(gail, "Orc").sheet["hits"], now(gail)) == (10, (1, "Pip"))


def test_each_reroll_is_paid_for_until_the_points_run_out(gail, pat, pip, meet, load_dice):
    meet()
    load_dice(10, 1, 1, 2, 5)
    entry = attack(pat, "Pip", "Orc")
    for _ in range(3):
        entry = reroll(pat, entry)
    assert (who(gail, "Orc").sheet["hits"], has(pip, "narrative")) == (5, (0,))
    assert "rerolls" not in entry


def test_a_defence_can_be_rerolled_by_its_own_player_only(gail, pat, quinn, pip, meet, load_dice):
    meet("dragon")
    pat.do("adjust", character=pip.pk, field="hits", by=-10)
    pat.do("end_turn", combatant=who(pat, "Pip").id)
    load_dice(10, 1)
    entry = gail.do("play_foes", combatant=who(gail, "Orc").id)
    assert entry["lines"][-1]["text"] == "Pip is out of the fight"
    with pytest.raises(Refusal, match="Only their own player"):
        reroll(quinn, entry)
    load_dice(10)
    reroll(pat, entry)
    assert (has(pip, "hits", "narrative"), now(gail)) == ((3, 2), (2, "Pip"))


def test_a_reroll_is_too_late_once_play_has_moved_on(gail, pat, meet, load_dice):
    meet()
    load_dice(1, 6)
    entry = attack(pat, "Pip", "Orc")
    gail.do("end_turn", combatant=who(gail, "Orc").id)
    with pytest.raises(Refusal, match="too late"):
        reroll(pat, entry)


def test_a_reroll_waits_for_real_dice(gail, pat, pip, meet, load_dice):
    meet()
    load_dice(1, 2)
    entry = attack(pat, "Pip", "Orc")
    gail.do("set_house_rules", choices={"real_dice": True})
    pat.campaign.seats.filter(player=pat.id).update(preferences={"real_dice": True})
    waiting = reroll(pat, entry)
    assert has(pip, "narrative") == (3,)
    assert pat.do("answer", pending=waiting["pending"], choices={"faces": "7"})["by_hand"]
    assert (who(gail, "Orc").sheet["hits"], has(pip, "narrative")) == (4, (2,))


def test_hidden_stats_stay_hidden_through_attacks_rerolls_and_contests(gail, pat, pip, meet):
    meet(veiled=True, action=29, hits_max=500, knacks="Skulking +2")
    reroll(pat, attack(pat, "Pip", "Orc"))
    waiting = move(pat, pip, "contest", against=who(gail, "Orc").sheet.ref)
    seen = pat.page() + json.dumps(waiting, default=str)
    gail.do("answer", pending=waiting["pending"], choices={"specialism": "knacks-0"})
    seen += pat.page() + pat.replay() + json.dumps(pat.events(), default=str)
    for secret in ("Action d29", "d29<", '"sides": 29', "[29,", "Skulking", "Combat Bonus"):
        assert secret not in seen
    assert "Action d29, Skulking +2" in gail.page()


def test_a_hidden_foes_checks_do_not_give_it_away(gail, pat, meet):
    meet()
    gail.do("add_foes", foe="ninja", hidden=True)
    move(gail, ninja := who(gail, "Ninja").sheet, "check")
    with pytest.raises(Refusal, match="can't do that"):
        move(gail, ninja, "contest")
    assert "Ninja" not in pat.page() + json.dumps(pat.events(), default=str)


def test_a_minion_has_one_hit_point_until_it_is_promoted(gail, meet):
    meet("ogre", minion=True)
    assert who(gail, "Orc").sheet["hits_max"] == 1
    gail.do("edit_foe", combatant=who(gail, "Orc").id, choices={"minion": False})
    assert who(gail, "Orc").sheet["hits"] == 25


def test_a_monster_has_a_bonus_for_each_attack_and_penalties(gail, pip, meet, load_dice):
    meet("vampire_lord", action=6, penalties="In sunlight −2")
    load_dice(4, 1, 4, 1)
    lure = attack(gail, "Orc", "Pip")
    punch = attack(gail, "Orc", "Pip", stat="action", weapon="attacks-1", penalty="penalties-0")
    assert (lure["lines"][0]["text"], lure["lines"][0]["working"]) == (
        "Attack: 9",
        "Ego d10, Lure +5",
    )
    assert punch["lines"][0]["text"] == "Attack: 4"
    assert punch["lines"][0]["working"] == "Action d6, In sunlight −2, Punch +2"
    with pytest.raises(Refusal, match="“Bite” hasn't"):
        gail.do("add_foes", foe="wolf", choices={"attacks": "Claw +1, Bite"})


def test_narrative_points_buy_three_more_things_and_come_back(gail, pat, pip, load_dice):
    assert move(pat, pip, "check", sure=True, difficulty="14")["success"]
    move(pat, pip, "twist", change="The guard is my cousin")
    pat.do("adjust", character=pip.pk, field="hits", by=-9)
    load_dice(4)
    move(pat, pip, "recover")
    assert has(pip, "hits", "narrative") == (13, 0)
    gail.do("start_session")
    assert has(pip, "narrative") == (3,)


def test_success_cannot_be_bought_in_a_fight(pat, pip, meet):
    meet()
    with pytest.raises(Refusal, match="no “sure”"):
        move(pat, pip, "check", sure=True)


def test_equipment_adds_to_a_specialism_unless_it_is_damaged(gail, pat, pip, load_dice):
    move(gail, "table", "add_vehicle", name="Van", model="heavy")
    load_dice(1)
    assert move(pat, pip, "check", specialism="1", vehicle=CAR)["total"] == 6
    move(gail, CAR, "edit_vehicle", damaged=True)
    with pytest.raises(Refusal):
        move(pat, pip, "check", vehicle=CAR)
    with pytest.raises(Refusal, match="Only their own player or the GM"):
        move(pat, CAR, "edit_vehicle", damaged=False)
    load_dice(6, 7, 1)
    assert move(pat, pip, "repair")["lines"][-1]["text"] == "No good"
    move(pat, pip, "repair")
    assert move(pat, pip, "check", vehicle=CAR)["total"] == 4


def test_a_vehicle_shields_its_driver_and_can_be_wrecked(gail, pat, pip, meet, load_dice):
    move(gail, "table", "add_vehicle", model="bike", handling=6)
    load_dice(5)
    assert not move(pat, pip, "stunt")["success"]
    move(pat, pip, "take_wheel")
    meet("dragon")
    load_dice(1, 1, 10, 1)
    attack(gail, "Orc", "Pip")
    assert has(pip, "hits") == (14,)
    hit = move(gail, who(gail, "Orc").sheet, "attack", target=CAR)
    assert hit["lines"][-1]["text"] == "Bike takes 13, and is wrecked"
    with pytest.raises(Refusal, match="can't do that"):
        move(pat, pip, "stunt")
    load_dice(7, 3)
    move(pat, pip, "repair")
    assert gail.table.world.sheet(CAR)["hits"] == 3


def test_a_chase_with_support_and_shots_ends_in_a_fight(gail, pat, quinn, pip, rook, load_dice):
    move(gail, "table", "add_vehicle", name="Van", model="medium")
    move(gail, "table", "start_chase", terrain=7, count=2, rival_vehicle="small_car")
    move(quinn, rook, "support")
    with pytest.raises(Refusal, match="can't do that"):
        move(quinn, rook, "shoot")
    load_dice(4, 5)  # 4, the van and support make 7. Their Combat Bonus would have made 7 too.
    move(pat, pip, "drive")
    assert Chase(gail.table.world).track[1:3] == (2, 3)

    load_dice(6, 1, 6, 1)
    move(quinn, rook, "shoot", target="table/chase.riders.2")
    move(gail, "table", "volley")
    assert has(pip, "hits") == (12,)
    waiting = move(gail, THUG, "drive")
    load_dice(1)
    caught = pat.do("answer", pending=waiting["pending"], choices={"sure": True})
    assert caught["lines"][-1]["text"] == "Van catches Small car"

    begun = move(gail, "table", "fight_it_out")
    health = {each.sheet.name: each.sheet["hits"] for each in fight(gail).combatants}
    assert health == {"Pip": 12, "Rook": 18, "Thug A": 10, "Thug B": 4}
    assert "Small car" not in pat.page().partition('id="tabletop"')[2].partition("</section>")[0]
    gail.do("undo", seq=begun["seq"])
    assert (fight(gail), Chase(gail.table.world).verdict) == (None, "Van catches Small car")


def test_a_move_in_a_chase_is_for_the_round_that_its_form_named(gail, pat, quinn, pip, rook):
    move(gail, "table", "start_chase", driver=pip.ref, terrain=30)
    forms = ((pat, pip, "drive"), (quinn, rook, "support"), (gail, THUG, "drive"))
    (turn,) = {turn for each, *_ in forms for turn in re.findall(TURN, each.page())}
    waiting = gail.do("move", move="drive", actor=THUG, turn=turn)
    pat.do("move", move="drive", actor=pip.ref, turn=turn)
    for person, actor, name in forms:
        with pytest.raises(Refusal, match="turn that is over"):
            person.do("move", move=name, actor=getattr(actor, "ref", actor), turn=turn)
    with pytest.raises(Refusal):
        pat.do("answer", pending=waiting["pending"], choices={})
    assert re.findall(TURN, pat.page()) == ["chase 1 round 2"]
    move(gail, "table", "end_chase")
    move(gail, "table", "start_chase", driver=pip.ref)
    with pytest.raises(Refusal, match="turn that is over"):
        pat.do("move", move="drive", actor=pip.ref, turn=turn)


@pytest.mark.parametrize(("owner", "stays"), [("foes", False), ("crew", True)])
def test_the_rivals_vehicle_goes_with_the_chase_unless_it_is_captured(gail, pip, owner, stays):
    move(gail, "table", "start_chase", driver=pip.ref, rival_vehicle="large_truck")
    move(gail, CAR, "edit_vehicle", owner=owner)
    move(gail, "table", "end_chase")
    assert bool(gail.table.world.shared.items("vehicles")) == stays


def test_a_new_chase_has_nothing_of_one_whose_start_was_undone(gail, quinn, pip, rook):
    started = move(gail, "table", "start_chase", driver=pip.ref)
    move(quinn, rook, "support")
    gail.do("undo", seq=started["seq"])
    move(gail, "table", "start_chase", driver=pip.ref)
    chase = Chase(gail.table.world)
    assert (chase.may_act(rook.sheet), chase.heroes.record["support"]) == (True, 0)


def test_a_vehicle_stays_a_retired_heros_and_its_driver_can_get_out(gail, pat, quinn, pip, rook):
    move(gail, "table", "add_vehicle", model="large_truck")
    move(quinn, rook, "take_wheel")
    move(gail, CAR, "edit_vehicle", owner=pip.ref)
    pat.do("set_aside", character=pip.pk, status="retired")
    move(gail, CAR, "edit_vehicle", hits=20)
    assert gail.table.world.sheet(CAR)["owner"] == pip.ref
    assert move(quinn, rook, "get_out")["title"] == "Rook gets out"


def test_a_shot_wrecks_a_vehicle_and_a_stalemate_is_told(gail, quinn, pip, rook, load_dice):
    move(gail, "table", "start_chase", driver=pip.ref, rival_vehicle="bike", terrain=2)
    move(gail, CAR, "edit_vehicle", hits=3)
    load_dice(10, 1)
    move(quinn, rook, "shoot", target=CAR)
    assert "Neither driver" not in quinn.page()
    move(gail, "table", "change_chase", terrain=11)
    assert "Neither driver can make 11" in quinn.page()


def test_a_chase_goes_on_when_its_driver_leaves(gail, pat, quinn, pip, rook):
    move(gail, "table", "start_chase", driver=pip.ref)
    pat.do("set_aside", character=pip.pk, status="retired")
    assert move(quinn, rook, "drive")["title"] == "The chase, round 1"


def test_whoever_takes_over_the_wheel_has_the_vehicles_armour(gail, pat, pip, rook):
    move(gail, "table", "add_vehicle", name="Truck", model="large_truck")
    move(gail, "table", "start_chase", driver=pip.ref, count=2)
    pat.do("set_aside", character=pip.pk, status="retired")
    assert "Truck +5" in str(move(gail, "table/chase.riders.2", "shoot", target=rook.ref)["lines"])


def test_a_hireling_drives_the_crews_vehicles_and_not_the_foes(gail, pat):
    dog = pat.do("add_sheet", name="Dog", hireling=True)["sheet"]
    move(gail, "table", "add_vehicle", name="Their tank", model="large_truck", owner="foes")
    move(gail, "table", "add_vehicle", name="Our truck", model="large_truck", owner="crew")
    assert "Our truck" in move(pat, f"sheet:{dog}", "take_wheel")["title"]


def test_settings_combine_and_suggest_monsters(gail, pip):
    move(gail, "table", "settings", settings=["cyberpunk", "halberd"], own_settings="Mine")
    gail.do("new_fight")
    dialog = gail.page(f"fights/{gail.table.state[FIGHT]}/add/")
    assert "Cyborg" in dialog
    assert "Bog troll" in dialog
    assert move(gail, "table", "settings", settings=[""])["title"] == "Settings: Mine"


def test_a_sheet_file_survives_export_and_import(pat, pip):
    pat.do("add_item", character=pip.pk, field="vehicles", choices={"name": "馬", "damaged": True})
    file = pat.api.get(f"/api/characters/{pip.pk}/file").content
    made = pat.api.post("/api/characters/import", file, content_type="application/json").json()
    assert pat.api.get(f"/api/characters/{made['id']}/file").content == file
    assert json.loads(file)["sheet"]["vehicles"] == [{"name": "馬", "bonus": 1, "damaged": True}]


def test_a_point_wins_a_contest_against_anyone_but_a_hero(gail, pat, pip, rook, load_dice):
    with pytest.raises(Refusal, match="another hero"):
        move(pat, pip, "contest", against=rook.ref, sure=True)
    assert move(pat, pip, "contest", against="stranger", sure=True)["success"]
    waiting = move(pat, pip, "contest", against="stranger")
    load_dice(9, 12)
    lost = gail.do("answer", pending=waiting["pending"], choices={"die": 12})
    assert lost["lines"][-1]["text"] == "The opponent wins"


def test_any_move_can_be_previewed_for_any_actor_without_a_crash(gail, pip):
    move(gail, "table", "start_chase", rival_vehicle="bike")
    game, address = gail.table.game, f"{gail.campaign.get_absolute_url()}preview/"
    for each in (*game.moves, *game.fight_moves, *game.shared_moves, *game.tabletop.moves):
        answers = [
            gail.browser.get(address, {"actor": actor, "move": each.id}).status_code
            for actor in ("table", pip.ref, CAR, THUG)
        ]
        assert 200 in answers
        assert set(answers) <= {200, 404}


def test_the_gms_own_monster_keeps_its_attacks(gail, meet):
    gail.do("new_npc", name="Gloop", foe="level_3")
    kept = gail.campaign.npcs.get()
    gail.do("edit_npc", npc=kept.pk, choices={"attacks": "Engulf +4", "minion": True})
    meet(kept.ref)
    assert who(gail, "Orc").sheet["hits_max"] == 1
    assert "Engulf +4" in attack(gail, "Orc", "Pip")["lines"][0]["working"]


def test_either_die_of_initiative_can_be_rerolled_until_someone_acts(gail, pat, pip, load_dice):
    gail.do("new_fight")
    gail.do("add_foes", foe="orc")
    load_dice(1, 2, 3, 3)
    begun = gail.do("begin_fight")
    assert now(gail) == (1, "Orc")
    load_dice(8)
    again = reroll(pat, begun, which=1)
    assert [line["text"] for line in again["lines"]] == ["Pip: 9", "Orc: 6"]
    assert (now(gail), has(pip, "narrative")) == ((1, "Pip"), (2,))
    pat.do("end_turn", combatant=who(pat, "Pip").id)
    with pytest.raises(Refusal, match="too late"):
        reroll(pat, again)


@pytest.mark.parametrize("start", ["at once", "prepared", "late"])
def test_initiative_is_rerolled_however_the_fight_was_joined(gail, pat, quinn, pip, start):
    if start == "prepared":
        number = gail.do("prepare_fight", title="Ambush")["fight"]
        gail.do("stock_fight", fight=number, foe="orc")
        begun = gail.do("start_prepared", fight=number)
    else:
        begun = gail.do("new_fight", foe="orc")
    if start == "late":
        begun = quinn.do("join_fight", character=quinn.make("Rook", **HERO).pk)
    refs = {each.sheet.ref for each in fight(gail).combatants}
    reroll(quinn if start == "late" else pat, begun)
    assert {each.sheet.ref for each in fight(gail).combatants} == refs


def test_a_reroll_is_too_late_once_the_party_has_changed(gail, pat, quinn, pip):
    begun = gail.do("new_fight", foe="orc")
    quinn.make("Rook", **HERO)
    with pytest.raises(Refusal, match="too late"):
        reroll(pat, begun)


@pytest.mark.parametrize("start", ["at once", "prepared"])
def test_initiative_is_blind_however_the_fight_begins(gail, pat, pip, start):
    if start == "prepared":
        number = gail.do("prepare_fight", title="Ambush")["fight"]
        gail.do("stock_fight", fight=number, foe="orc")
        begun = gail.do("start_prepared", fight=number, mode="blind")
    else:
        begun = gail.do("new_fight", foe="orc", mode="blind")
    assert begun["lines"]
    assert begun["seq"] not in [event["seq"] for event in pat.events()]


def test_a_hidden_double_of_a_hero_is_offered_no_reroll(gail, pat, pip):
    double = gail.make("Double", **HERO)
    gail.do("new_fight")
    gail.do("add_foes", foe=double.ref, hidden=True)
    gail.do("shift_combatant", combatant=gail.table.world.current_fight.order[-1], by=-5)
    gail.do("begin_fight")
    offers = pat.events()[-1]["rerolls"]
    assert [each["throw"] for each in offers] == [0, 1, 2, 3]
    assert {each["of"] for each in offers} == {pip.ref, double.ref}


def test_a_kept_monster_can_be_chased_and_its_notes_stay_at_the_desk(gail, pat, pip):
    kept = gail.do("new_npc", name="Baron", foe="ogre")["npc"]
    gail.do("edit_npc", npc=kept, choices={"attacks": "Cane +7"}, about="He is Pip's father")
    assert "Baron" in gail.page()
    assert "Baron" not in pat.page()
    move(gail, "table", "start_chase", rival=f"npc:{kept}")
    assert gail.table.world.sheet(THUG)["attacks"] == "Cane +7"
    assert "father" not in json.dumps(fresh(gail.campaign).values)
    assert "Cane +7" not in text_of(exported(pat))
    assert Chase(imported(exported(gail)).table.world).is_on


def test_a_kept_minion_has_one_hit_point_in_a_prepared_fight(gail, pip):
    kept = gail.do("new_npc", name="Mook", foe="orc")["npc"]
    gail.do("edit_npc", npc=kept, choices={"minion": True})
    number = gail.do("prepare_fight", title="Ambush")["fight"]
    gail.do("stock_fight", fight=number, foe=f"npc:{kept}")
    gail.do("start_prepared", fight=number)
    assert who(gail, "Mook").sheet["hits"] == 1


def test_a_spectator_can_watch_the_gm_play_their_hero(gail, pat, pip):
    gail.do("set_role", player=pat.id, role="spectator")
    gail.do("play_character", character=pip.pk)
    gail.do("new_fight", foe="orc")
    while now(gail)[1] != "Pip":
        gail.do("end_turn", combatant=fight(gail).now[1].id)
    assert "You are watching" in pat.page()
    assert 'value="attack"' not in pat.page()


def test_a_revealed_roll_is_struck_out_for_all_when_it_no_longer_stands(gail, pat, quinn, meet):
    meet()
    secret = pat.do("move", move="attack", actor=who(pat, "Pip").sheet.ref, mode="gm")
    shown = pat.do("reveal", seq=secret["seq"])["seq"]

    def copy():
        return next(each for each in quinn.events() if each["seq"] == shown)

    again = reroll(pat, secret)
    assert copy()["rerolled"]
    gail.do("undo", seq=again["seq"])
    assert not copy()["rerolled"]
    gail.do("undo", seq=secret["seq"])
    assert copy()["undone"]
    assert "Gail undoes" in quinn.events()[-1]["text"]


def test_a_reroll_says_when_another_die_no_longer_fitted(gail, pat, meet):
    meet()
    first = attack(pat, "Pip", "Orc")
    gail.do("edit_foe", combatant=who(gail, "Orc").id, choices={"action": 29})
    assert "rolled afresh" in reroll(pat, first)["reroll"]


def test_a_reroll_shows_no_die_of_a_foe_whose_stats_are_hidden(gail, pat, pip, load_dice):
    gail.do("new_fight")
    gail.do("add_foes", foe=gail.make("Twin", **HERO).ref, veiled=True)
    gail.do("begin_fight")
    twin = next(each.sheet.ref for each in fight(gail).combatants if each.is_npc)
    made = move(gail, twin, "attack", target=pip.ref)
    reroll(gail, made, [each["of"] for each in made["rerolls"]].index(twin))
    assert pat.events()[-1]["reroll"].endswith("to reroll.")


def test_a_rivals_numbers_stay_out_of_the_log(gail, pat, pip):
    move(gail, "table", "start_chase")
    move(gail, THUG, "edit_rider", hits=37, hits_max=40)
    assert pat.events()[-1]["title"] == "Thug is edited"


def test_a_spare_takes_over_in_a_chase(gail, pat, pip):
    spare = pat.make("Sub", **HERO)
    move(gail, "table", "start_chase", driver=pip.ref)
    pat.do("switch_character", character=pip.pk, spare=spare.pk)
    assert Chase(gail.table.world).heroes.driver.name == "Sub"


def test_armour_that_is_gained_after_a_usual_defence_was_saved_counts(gail, pat, pip, meet):
    move(pat, pip, "defence")
    pat.do("add_item", character=pip.pk, field="gear", text="Plate")
    item = fresh(pip).sheet.items("gear")[-1]["id"]
    for column, value in (("kind", "armour"), ("bonus", 3)):
        pat.do("edit", character=pip.pk, field=f"gear.{item}.{column}", value=value)
    meet()
    assert "Plate +3" in str(attack(gail, "Orc", "Pip")["lines"])


def test_whoever_runs_in_a_chase_leaves_their_vehicles_armour_behind(gail, quinn, pip, rook):
    move(gail, "table", "add_vehicle", name="Truck", model="large_truck")
    move(quinn, rook, "take_wheel")
    move(gail, "table", "start_chase", driver=pip.ref, vehicle="foot", count=2)
    assert "Truck" not in str(move(gail, "table/chase.riders.2", "shoot", target=rook.ref)["lines"])


def test_the_rivals_volley_with_what_each_last_shot_with(gail, pip):
    move(gail, "table", "start_chase", count=2, rival_vehicle="heavy")
    gunner = "table/chase.riders.2"
    gun = SHOOT.fields(gail.table.world.play_as(gunner))[2].options[-1]
    campaign = fresh(gail.campaign)
    Sheet(campaign.values, {}, prefix=f"{SHARED_PREFIX}chase.riders.2.")["_usual_shoot"] = {
        "weapon": gun.id
    }
    campaign.save()
    assert "ride +3" in str(move(gail, "table", "volley")["lines"])


def test_a_reroll_is_too_late_once_others_are_left_standing(gail, pat, quinn, pip, load_dice):
    quinn.make("Rook", **HERO)
    gail.do("new_fight")
    gail.do("add_foes", foe="orc", count=2)
    load_dice(1, 1, 1, 1, 3, 3, 2, 2)
    gail.do("begin_fight")
    load_dice(6, 1, 6, 1)
    entry = gail.do("play_foes", combatant=who(gail, "Orc A").id)
    quinn.do("withdraw", combatant=who(gail, "Rook").id, how="surrendered")
    with pytest.raises(Refusal, match="too late"):
        reroll(pat, entry)
    quinn.do("withdraw", combatant=who(gail, "Rook").id, how="")
    assert reroll(pat, entry)["replaces"] == entry["seq"]
