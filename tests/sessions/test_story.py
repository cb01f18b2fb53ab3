import re

import pytest

from rules.errors import Refusal
from rules.fields import PICTURE
from sessions.errors import Conflict
from sessions.features.portraits.actions import SetPicture
from sessions.features.story.state import PAUSED, SCENE
from sessions.models import Change, Event
from sessions.writing.writer import perform
from tests.cast import Person, fresh
from tests.sessions.fights import HERO, attack, begin, fight
from tests.sessions.log.test_secrets import ROLL, knows


@pytest.fixture
def ordered(gail, pat, quinn, load_dice):
    """Pat, Quinn, Gail, after a tie."""
    load_dice(5, 2, 2, 1, 6)
    gail.do("roll_order")


def teller(person):
    return person.table.roster.members[person.table.roster.first_gm].name


def test_the_telling_goes_round_and_latecomers_go_last(ordered, gail, pat, quinn):
    late, tellers = Person("Late", gail.campaign).join(), []
    for person in (pat, pat, gail, gail, late):
        person.do("new_scene", title="Somewhere")
        tellers.append(teller(gail))
    assert tellers == ["Pat", "Quinn Quick", "Gail", "Late", "Pat"]


def test_the_gms_powers_pass_but_old_secrets_and_the_campaign_do_not(gail, pat, quinn, load_dice):
    quinn.say(f"/gmroll {ROLL}")
    load_dice(5, 1, 3)
    gail.do("roll_order")
    assert not knows(pat)
    with pytest.raises(Refusal, match="Only"):
        gail.do("new_fight")
    with pytest.raises(Refusal, match="owner"):
        pat.do("remove_player", player=quinn.id)
    pat.do("new_fight")


def test_only_an_absent_storyteller_can_be_skipped(ordered, gail, pat, monkeypatch):
    monkeypatch.setattr("sessions.plumbing.presence.online", lambda campaign: {pat.id})
    with pytest.raises(Refusal, match="is here"):
        gail.do("skip_storyteller")
    monkeypatch.setattr("sessions.plumbing.presence.online", lambda campaign: set())
    gail.do("skip_storyteller")
    assert teller(gail) == "Quinn Quick"


def test_a_rolled_scenes_monsters_are_one_tap_from_a_fight(gail, pat, quinn, load_dice):
    for person in (pat, quinn):
        person.make()
    load_dice(5, 5)
    assert gail.do("new_scene")["title"] == "Scene 1: Running from bees"
    gail.do("new_fight", foe=gail.table.state[SCENE]["foe"])
    assert [each.sheet["grrr"] for each in fight(gail).combatants if each.is_npc] == [5, 5]


def test_scenes_and_rests_give_back_energy_and_end_the_carry(gail, pat):
    gorp = pat.make(**HERO | {"hits": 3, "energy": 3, "carried": True})
    for _ in range(2):
        gail.do("new_scene", title="On")
    assert [fresh(gorp).sheet[key] for key in ("hits", "energy", "carried")] == [3, 4, False]
    with pytest.raises(Refusal):
        pat.do("move", move="rest")
    gail.do("move", move="rest")
    assert fresh(gorp).sheet["hits"] == 12


def test_experience_raises_a_stat_and_at_last_wins(pat):
    gorp = pat.make(**HERO | {"strong": 9, "bad": 9, "crap": 8, "xp": 200})
    with pytest.raises(Refusal):
        pat.do("move", character=gorp.pk, move="advance", choices={"stat": "strong"})
    pat.do("move", character=gorp.pk, move="advance", choices={"pool": "energy"})
    assert [fresh(gorp).sheet[key] for key in ("crap", "energy_max", "xp")] == [9, 5, 100]
    assert pat.do("move", character=gorp.pk, move="win")["fanfare"]
    assert "Winner!" in pat.page()


def test_a_pause_has_no_author_anywhere(gail, pat):
    for _ in range(2):
        pat.do("pause", key="mine")
    events = Event.objects.filter(seq__gt=1).order_by("seq")
    assert [(e.actor, e.key, e.data.get("by"), e.quiet) for e in events] == [
        (None, None, None, False),
        (None, None, None, True),
    ]
    assert not Change.objects.filter(actor__isnull=False).exists()
    assert "The scene is paused." in gail.page()


def test_a_resent_play_on_does_not_end_a_later_pause(gail, pat):
    first = pat.do("pause")["seq"]
    assert f'"ends": {first}}}' in gail.page()
    gail.do("pause", paused=False, ends=first)
    assert not gail.table.state[PAUSED]
    pat.do("pause")
    gail.do("pause", paused=False, ends=first)
    assert gail.table.state[PAUSED]


def test_the_recap_tells_what_everyone_saw(gail, pat):
    gorp = pat.make("Gorp *the* <b>Loud", **HERO)
    gail.do("start_session")
    gail.do("new_scene", title="Last week")
    gail.do("end_session")
    gail.do("start_session")
    gail.do("undo", seq=gail.do("new_scene", title="A mistake")["seq"])
    gail.do("new_scene", title="A swamp")
    begin(gail, {}, {"hidden": True, "choices": {"name": "Lurker"}})
    pat.do("adjust", character=gorp.pk, field="hits", by=-99)
    gail.do("end_fight")
    session = gail.do("end_session")["session"]
    assert pat.page(f"sessions/{session}/recap.md").split("\n\n") == [
        "# The Jail on the Boat: session 2",
        "Played by Gail, Pat.",
        "## Scene 1: A swamp",
        "Told by Gail.",
        r"**Gorp \*the\* \<b\>Loud** is dead.",
        "The fight against Bee ends in round 1. The party loses. Each earns 2 XP.\n",
    ]
    gail.do(
        "save_recap", session=session, text="<script>x</script> [a](javascript:x) ![](//e.test/a)"
    )
    page = pat.page(f"sessions/{session}/")
    assert not any(part in page for part in ("<script", 'href="javascript', "<img"))
    assert "Start session 3" in gail.page("sessions/")


def test_the_rules_page_credits_and_marks(gail, client):
    page = client.get("/games/badassery/", HTTP_HOST="localhost").text
    assert "dialNforNinja" in page
    assert 'class="ruling"' in page


def test_a_stand_in_tells_one_scene_and_the_recap_credits_them(gail, pat, quinn, load_dice):
    load_dice(1, 2, 3)
    gail.do("roll_order")
    gail.do("start_session")
    for title in ("First", "Second"):
        gail.do("new_scene", title=title)
    gail.do("skip_storyteller")  # Pat is away
    quinn.do("new_scene", title="Third")
    gail.do("skip_storyteller")
    recap = pat.page(f"sessions/{gail.do('end_session')['session']}/recap.md")
    assert re.findall(r"Told by (.*)\.", recap) == ["Gail", "Quinn Quick", "Gail, then Pat"]


def test_a_session_does_not_open_with_the_last_ones_scene(gail):
    gail.do("new_scene", title="The pier")
    gail.do("start_session")
    assert gail.table.state[SCENE]["title"] == "The pier"
    gail.do("end_session")
    gail.do("start_session")
    assert "No scene yet" in gail.page()


@pytest.mark.parametrize("game", ["usr"])
def test_the_recap_leaves_out_a_fall_that_a_reroll_cancelled(gail, pat, load_dice):
    gorp = pat.make("Gorp", hits=1, action=10, narrative=3)
    gail.do("start_session")
    begin(gail)
    load_dice(6, 1)
    blow = attack(gail, "Bee", "Gorp")
    assert fresh(gorp).sheet["hits"] == 0
    load_dice(10)
    (offer,) = blow["rerolls"]
    pat.do("reroll", seq=blow["seq"], throw=offer["throw"])
    assert "Gorp" not in pat.page(f"sessions/{gail.do('end_session')['session']}/recap.md")


def test_a_calendar_file_keeps_its_uid_only_while_it_is_for_the_same_evening(gail):
    def uid(at):
        gail.do("plan_session", at=at)
        return re.search(r"UID:(.*)", gail.page("next-session.ics"))[1]

    past = uid("2020-01-01T19:00:00Z")
    assert past != uid("2100-01-01T19:00:00Z") == uid("2100-01-02T19:00:00Z") != past
    address = f"{gail.campaign.get_absolute_url()}next-session.ics"
    elsewhere = gail.browser.get(address, HTTP_HOST="127.0.0.1").text
    assert uid("2100-01-02T19:00:00Z") in elsewhere


def test_a_text_that_was_changed_elsewhere_is_not_overwritten_unnoticed(gail):
    gail.do("new_scene", title="The pier", text="Fog")
    was = re.search(r'name="was" value="(\w+)"', gail.page("scene/", edit=1))[1]
    gail.do("describe_scene", title="The pier", text="Rain", was=was)
    with pytest.raises(Conflict) as clash:
        gail.do("describe_scene", title="The pier", text="Snow", was=was)
    assert clash.value.theirs == "The pier\nRain"


def test_a_form_that_was_left_open_acts_on_nothing_newer(gail):
    def drawn(path, name, **query):
        return re.search(rf'name="{name}" value="(\w+)"', gail.page(path, **query))[1]

    gail.do("start_session")
    gail.do("new_scene", title="The pier")
    gail.do("plan_session", at="2100-01-02T19:00:00Z")
    scene = {name: drawn("scene/", name, edit=1) for name in ("was", "number")}
    session, plan = drawn("sessions/", "number"), drawn("sessions/", "was")
    gail.do("describe_scene", title="The north pier", **scene)
    with pytest.raises(Conflict):
        gail.do("describe_scene", title="The pier", text="Gulls", **scene)
    gail.do("new_scene", title="The crypt")
    with pytest.raises(Refusal, match="That scene is over"):
        gail.do("describe_scene", title="The pier", number=scene["number"])
    gail.do("plan_session", at="2100-01-09T19:00:00Z", was=plan)
    with pytest.raises(Refusal, match="changed meanwhile"):
        gail.do("plan_session", at="2100-01-02T19:00:00Z", place="Mine", was=plan)
    with pytest.raises(Refusal, match="changed meanwhile"):
        gail.do("plan_session", at="2100-01-02T19:00:00Z", was="")
    with pytest.raises(Refusal, match="That scene is over"):
        perform(gail.player, gail.campaign.pk, SetPicture(ref="table", picture="a", scene="1.1"))
    gail.do("end_session", number=session)
    gail.do("start_session")
    with pytest.raises(Refusal, match="Session 1 has ended"):
        gail.do("end_session", number=session)


def test_a_recap_has_each_scene_once_as_it_was_last_worded(gail, pat):
    gail.do("start_session")
    gail.do("new_scene", title="Mill", text="The mayor is a vampire")
    for title, text in (("Mill", "A draft"), ("Old mill", "It is quiet"), ("Oops", "Undone")):
        last = gail.do("describe_scene", title=title, text=text)
    gail.do("undo", seq=last["seq"])
    recap = pat.page(f"sessions/{gail.do('end_session')['session']}/recap.md")
    assert "## Scene 1: Old mill\n\nIt is quiet" in recap
    assert not re.search("vampire|A draft|Oops", recap)
    assert "A draft" not in str(pat.events())


def test_a_recap_has_a_rewording_that_was_made_before_the_session_began(gail):
    gail.do("new_scene", title="The docks", text="The duke did it")
    gail.do("describe_scene", title="The docks", text="Fog")
    gail.do("start_session")
    recap = recap_of(gail)
    assert ("Fog" in recap, "duke" in recap) == (True, False)


def test_a_scene_that_is_set_before_the_session_starts_is_its_first(gail):
    gail.do("new_scene", title="The docks")
    for scenes in (["1: The docks", "2: The warehouse"], ["1: The warehouse"]):
        gail.do("start_session")
        gail.do("new_scene", title="The warehouse")
        recap = recap_of(gail)
        assert re.findall("## Scene (.*)", recap) == scenes


def recap_of(gail):
    return gail.page(f"sessions/{gail.do('end_session')['session']}/recap.md")


def test_a_scene_that_is_reworded_between_sessions_opens_the_next(gail):
    gail.do("start_session")
    for title in ("The docks", "The ship"):
        gail.do("new_scene", title=title)
    gail.do("end_session")
    for text in ("A draft", "Dawn"):
        gail.do("describe_scene", title="The island", text=text)
    gail.do("start_session")
    assert gail.table.state[SCENE]["text"] == "Dawn"
    gail.do("new_scene", title="The cave")
    recap = recap_of(gail)
    assert re.findall("## Scene (.*)", recap) == ["1: The island", "2: The cave"]
    assert "A draft" not in recap


@pytest.mark.parametrize("is_new", [False, True])
def test_a_picture_goes_with_the_last_sessions_scene_unless_it_was_put_up_since(gail, is_new):
    def put_up(picture):
        perform(gail.player, gail.campaign.pk, SetPicture(ref="table", picture=picture))

    gail.do("start_session")
    gail.do("new_scene", title="The docks")
    put_up("a")
    gail.do("end_session")
    if is_new:
        put_up("b")
    gail.do("start_session")
    assert gail.table.world.shared[PICTURE] == ("b" if is_new else None)


@pytest.mark.parametrize(("hits", "told"), [(3, []), (0, ["**Gorp** is dead."])])
def test_a_recap_tells_of_the_life_before_starting_over(gail, pat, hits, told):
    gorp = pat.make("Gorp", hits=5, hits_max=5)
    gail.do("start_session")
    pat.do("edit", character=gorp.pk, field="hits", value=hits)
    pat.do("start_over", character=gorp.pk)
    assert re.findall(r"\*\*.*", recap_of(gail)) == told


def test_a_recap_tells_of_the_death_of_one_who_was_down_already(gail, pat):
    gorp = pat.make("Gorp", hits=0, hits_max=5, knocked_out=True)
    gail.do("start_session")
    pat.do("edit", character=gorp.pk, field="knocked_out", value=False)
    assert "**Gorp** is dead." in recap_of(gail)


def test_a_spectator_did_not_play(gail, pat, quinn):
    gail.do("start_session")
    pat.say("Hello")
    quinn.say("Hello")
    gail.do("set_role", player=quinn.id, role="spectator")
    assert "Played by Gail, Pat." in recap_of(gail)


def test_an_evening_that_is_over_is_not_the_next(gail):
    for at, is_next in (("2020-01-01T19:00:00Z", False), ("2100-01-01T19:00:00Z", True)):
        gail.do("plan_session", at=at)
        assert ("Next:" in gail.page("sessions/")) == is_next


def test_a_new_scene_lets_a_hireling_catch_its_breath(gail, pat):
    dog = pat.do("add_sheet", name="Dog", hireling=True)["sheet"]
    pat.do("adjust", sheet=dog, field="energy", by=-1)
    before = pat.table.small_sheet(dog).sheet["energy"]
    gail.do("new_scene", title="Dawn")
    assert pat.table.small_sheet(dog).sheet["energy"] == before + 1


def test_the_log_says_that_the_place_has_changed_but_not_where_it_is(gail):
    places = ("Elm Street", "Elm Street", "Oak Road")
    told = [gail.do("plan_session", at="2100-01-01T19:00:00Z", place=p)["text"] for p in places]
    assert [each.partition("session")[2] for each in told] == ["", "", ", at another place"]


def test_a_sessions_log_says_that_it_is_only_that(gail):
    assert "this session" not in gail.page("search/")
    assert "this session" in gail.page("search/", **{"from": gail.do("start_session")["seq"]})
