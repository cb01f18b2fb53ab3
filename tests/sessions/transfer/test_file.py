import gzip
import json
import re
from pathlib import Path

import pytest
from django.apps import apps
from django.conf import settings

from accounts.models import Player
from rules.games import GAMES, STARTERS
from sessions.features.characters import history
from sessions.features.transfer.file import lines
from sessions.features.transfer.models import Delivery
from sessions.files import records
from sessions.live import frames
from sessions.log import facts
from sessions.models import Campaign
from sessions.state.keys import all_keys
from sessions.writing.action import note
from sheets.models import Character, Edition
from tests.cast import Person, fresh, new_browser, signed_in_as
from tests.services import wait_for
from tests.sessions.desk.helpers import illustrate, upload
from tests.sessions.games.random_play import Monkey

LEFT_OUT = {
    "DiscordUser": "it is a person's own, and is no use without the webhook",
    "Webhook": "its address is a secret",
    "Subscription": "it is a browser's, for this server's key",
    "Look": "it is of the last minute",
    "FormerSeat": "the account that it names is on this server",
    "GameDraft": "it is the owner's unfinished edit; the game in play is exported",
    "Pending": "it is an action in waiting, and a file holds nothing that acts",
    "WordList": "it is made from the log",
    "SeatClaim": "the claimant's account is on this server",
}


def exported(person):
    response = person.browser.get(f"{person.campaign.get_absolute_url()}file/")
    assert response.status_code == 200, response.text
    return response.content


def text_of(data):
    return gzip.decompress(data).decode()


def round_trip(person):
    """Their campaign's file must come out as it went in. Returns the copy's address."""
    first = exported(person)
    state = send(person, first)
    assert state["refusal"] == ""
    there = state["table"]
    assert text_of(person.browser.get(f"{there}file/").content) == text_of(first)
    return there


def send(person, data):
    """As the page's script does. Returns the server's last word."""
    state = post(person, f"/campaigns/import/?size={len(data)}").json()
    while (start := state["received"]) < len(data):
        piece = data[start : start + state["piece"]]
        state = post(person, f"{state['address']}?start={start}", piece).json()
    return outcome(person, state["address"])


def post(person, address, body=b""):
    # With the type even when there is no body, as a browser sends it.
    return person.browser.generic("POST", address, body, CONTENT_TYPE="application/octet-stream")


def outcome(person, address):
    def ended():
        state = person.browser.get(address).json()
        return (state["table"] or state["refusal"]) and state

    return wait_for(ended)


def imported(data, name="Gail"):
    person = Person(name, may_start_campaigns=True)
    assert send(person, data)["refusal"] == ""
    person.campaign = Campaign.objects.get(owner=person.player)
    return person


def shown_log(person):
    """Less what is new on each server, and the buttons and waiting rolls that stay behind."""
    html = person.page("log/", before=10**6).replace(
        "has not rolled", "won't roll: it was called off"
    )
    html = re.sub(
        r'(?s)<button[^>]*(undo|again|reroll).*?</button>|<p class="rerolls.*?</p>', "", html
    )
    return re.sub(r'data-(by|for)="\d*"|(campaigns|sessions|notes)/\d+|\s+', "", html)


@pytest.fixture
def evening(gail, pat, quinn):
    """A little of everything, with a secret for each player."""
    gail.do("start_session")
    for person in (gail, pat, quinn):
        name = person.player.name.split()[0]
        character = person.make(f"{name} こんにちは")
        person.do("edit", character=character.pk, field="secrets", value=f"{name}-sheet")
        person.do("save_note", title=f"{name}-note", text=illustrate(person))
        person.say(f"/selfroll d6 # {name}-roll")
    pat.say("/w [Quinn Quick] Pat-whisper")
    gail.say("/w Pat For Pat [[d6]]")
    pat.say("/blindroll d6 # Gail-blind")
    gail.do("request_roll", players=[pat.id, quinn.id], formula="d6")
    quinn.do("answer", pending=gail.campaign.pending.get(asked=quinn.id).pk)
    letter = gail.do("save_note", title="Letter", sharing="chosen", players=[pat.id])
    gail.do("show_note", note=letter["note"])
    pat.do("save_note", title="Day one", journal=True)
    pat.do("add_boundary", kind="veil", text="Spiders")
    gail.do("roll_table", table=gail.do("save_table", name="T", text="a\nb")["table_id"], mode="gm")
    gail.do("plan_session", at="2100-01-01T00:00:00Z")
    gail.do("end_session")
    npc = gail.do("new_npc", name="Gail-npc")["npc"]
    upload(gail, f"pictures/save/?of=npc:{npc}")
    prepared = gail.do("prepare_fight", title="Gail-fight")["fight"]
    gail.do("stock_fight", fight=prepared, foe=f"npc:{npc}")
    gail.do("new_fight", foe="level_1")
    gail.do("add_foes", foe="boss", hidden=True, choices={"name": "Gail-foe"})
    board = gail.campaign.boards.create(name="Map", is_shown=True)
    board.tokens.create(ref=character.ref, x=1, y=2)
    upload(gail, f"board/{board.pk}/upload/")
    line = {"colour": "#112233", "size": 3, "points": [[1, 2, 50]]}
    pat.do("add_mark", board=board.pk, name="a", shape=line)
    gail.do("new_board", name="Gail-board")


def test_every_model_of_a_campaign_is_exported_or_left_out_for_a_reason(gail, evening):
    under = {Campaign}
    for _ in range(5):
        under |= {
            r.related_model
            for model in under
            for r in model._meta.get_fields(include_hidden=True)
            if r.auto_created and not r.concrete
        }
    named = {model.__name__ for model in under if not model._meta.auto_created}
    assert named == {
        "Campaign",
        *(name for each in records.kinds().values() for name in each.carries),
        *LEFT_OUT,
    }
    gail.do("add_card", title="Doom")
    gail.do("add_sheet", name="Mule")
    kinds = {next(iter(json.loads(line))) for line in text_of(exported(gail)).splitlines()}
    assert kinds == {*records.kinds(), "end"}


def test_every_value_of_a_campaign_is_declared(gail, evening):
    stored = {key for key in fresh(gail.campaign).values if not key.startswith("game.")}
    assert {"fight", "next_session", "sessions"} <= stored <= all_keys().keys()


def test_an_entry_cannot_say_what_its_kind_does_not_declare():
    with pytest.raises(TypeError, match="has no mood"):
        note("Hello").saying(mood="merry")


def test_every_kind_of_entry_has_its_template():
    parts = {"about", "die", "entry", "page", "pieces", "search", "shapes"}
    templates = {path.stem for path in Path(settings.TEMPLATES[0]["DIRS"][0], "log").glob("*")}
    templates = {name for name in templates if "_" not in name}
    assert {name for name, kind in facts.kinds().items() if not kind.is_quiet} == templates - parts


def test_a_file_holds_only_its_exporters_secrets_and_comes_back_the_same(gail, pat, evening):
    secrets = {
        gail: {
            f"Gail-{x}" for x in ("sheet", "note", "roll", "blind", "npc", "fight", "foe", "board")
        },
        pat: {f"Pat-{x}" for x in ("sheet", "note", "roll", "whisper")},
    }
    for person, own in secrets.items():
        data = exported(person)
        assert set(re.findall(r"\b(?:Gail|Pat|Quinn)-[a-z]+", text_of(data))) == own
        twin = imported(data, person.player.name)
        assert text_of(exported(twin)) == text_of(data)
        assert exported(twin) == data
        assert shown_log(twin) == shown_log(person)


@pytest.mark.parametrize("game", GAMES)
def test_any_game_played_at_random_comes_back_the_same_and_plays_on(gail, pat):
    for person in (gail, pat):
        person.make(person.player.name)
    gail.do("set_role", player=pat.id, role="gm")
    monkey = Monkey([gail, pat], seed=3)
    for _ in range(40):
        monkey.act()
    gm = monkey.gm
    twin = imported(data := exported(gm), gm.player.name)
    assert text_of(exported(twin)) == text_of(data)
    assert shown_log(twin) == shown_log(gm)
    assert set(re.findall(r"character:(\d+)", text_of(data))) <= {"1", "2"}
    # A key may hold a character's ref, and the import has given each a new number.
    copied, original = (
        sorted(re.sub(r":\d+", "", key) for key in campaign.values)
        for campaign in (twin.campaign, gm.table.campaign)
    )
    assert copied == original
    assert twin.say("/r d6")["seq"] > 1


def test_a_home_made_game_travels_with_its_campaign(gail):
    game = Edition.objects.store(STARTERS["close_shave"].definition | {"about": "Our own"})
    gail.campaign = Campaign.objects.start(gail.player, "Ours", game.id)
    gail.make()
    data = exported(gail)
    Edition.objects.all().delete()
    twin = imported(data)
    assert Edition.objects.get().definition["about"] == "Our own"
    assert exported(twin) == data


def test_a_unit_keeps_its_place_in_a_battle_when_an_earlier_one_was_removed(gail):
    gail.campaign = Campaign.objects.start(gail.player, "War", "vsgmr")
    warband = gail.make()
    gail.do("remove_item", character=warband.pk, field=warband.game.unit_list.id, item="1")
    gail.do("new_fight")
    names = [
        [each.sheet.name for each in person.table.world.current_fight.combatants]
        for person in (gail, imported(exported(gail)))
    ]
    assert names[0] == names[1] != []


def test_a_seat_is_claimed_once_by_a_newcomer_or_with_an_account(gail, evening):
    twin = imported(exported(gail))
    for_pat, for_quinn = re.findall(r'(/seats/[\w-]+/)"', twin.page("invite/"))
    assert twin.browser.post(for_pat).status_code == 400
    patricia = Person("Patricia", twin.campaign)
    patricia.browser.post(for_pat)
    assert "For Pat" in patricia.page()
    assert "Letter" in patricia.page("notes/")
    assert str(patricia.table.my_character()) == "Pat こんにちは"
    patricia.do("delete_note", note=twin.campaign.notes.get(is_journal=True).pk)
    assert Player.objects.filter(name="Pat").count() == 1
    newcomer = new_browser()
    newcomer.get(for_quinn)
    assert signed_in_as(newcomer) is None
    newcomer.post(for_quinn)
    assert Player.objects.get(pk=signed_in_as(newcomer)).characters.count() == 1
    assert new_browser().post(for_quinn).status_code == 404


def swapping(old, new):
    def change(data):
        assert old in text_of(data)
        return text_of(data).replace(old, new, 1).encode()

    return change


BAD_FILES = [
    (lambda data: data[:-30], "damaged or cut short"),
    (lambda data: data[:-8] + bytes(8), "damaged or cut short"),
    (lambda data: text_of(data).rpartition('{"end"')[0].encode(), "damaged or cut short"),
    (lambda data: re.sub(r'\{"boundary.*\n', "", text_of(data)).encode(), "added or lost"),
    (lambda data: b"\x89PNG\r\n", "not a campaign file"),
    (lambda data: b'{"format": "napkin-character"}', "not a Napkin campaign"),
    (lambda data: b"\n", "empty"),
    (lambda data: data + gzip.compress(b" " * (lines.LONGEST_LINE + 1)), "too long"),
    (swapping('"version":1}}', '"version":2}}'), "newer Napkin"),
    (swapping('"game":"badassery"', '"game":"chess"'), "chess"),
    (swapping('"kind":"say"', '"kind":"../base"'), "no such kind of entry"),
    (swapping('"kind":"roll","parts"', '"kind":"entry","parts"'), "answers"),
    (swapping('"data":{', '"data":{"again":{"action":"leave"},'), "again"),
    (swapping('"by":{"colour":0', '"by":{"colour":"0 paused"'), "colour"),
    (swapping('"sides":6', '"marks":["x y"],"sides":6'), "marks"),
    (swapping('"order":["', '"order":["1\\",\\"action\\":\\"leave","'), "order"),
    (swapping('"round":1', '"round":"one"'), "round"),
    (swapping('"grrr":4', '"grrr":[4]'), "grrr"),
    (swapping('"player":1', '"player":77'), "player 77"),
    (swapping('"text":"Spiders"', '"text":"a","text":"b"'), "twice"),
    (swapping('"text":"Spiders"', '"text":"\\u0000"'), "NUL"),
    (swapping('"text":"Spiders"', '"text":"\\ud800"'), "JSON is broken"),
    (swapping('"at":"2100-01', '"at":"2100-13'), "next_session"),
]


def test_a_bad_file_is_refused_with_the_reason_and_leaves_nothing(gail, evening):
    def rows():
        models = set(apps.get_app_config("play").get_models()) - {Delivery}
        return {model: model.objects.count() for model in models}

    data = exported(gail)
    before = rows(), Player.objects.count(), Character.objects.count()
    for damage, reason in BAD_FILES:
        assert reason in send(gail, damage(data))["refusal"]
    assert (rows(), Player.objects.count(), Character.objects.count()) == before


def test_a_time_in_any_zone_is_the_same_moment(gail, evening):
    data = exported(gail)
    moved = swapping("2100-01-01T00:00:00+00:00", "2100-01-01T05:30:00+05:30")(data)
    assert exported(imported(moved)) == data


def test_markup_in_an_imported_entry_stays_text(gail, evening):
    twin = imported(swapping("For Pat", "<img src=x onerror=alert(1)>")(exported(gail)))
    assert "&lt;img src=x" in twin.page()


def test_the_example_in_the_docs_imports(gail):
    (example,) = re.findall(r"(?s)```json\n(.*?)```", Path("docs/desk.md").read_text("utf-8"))
    assert "Hello" in imported(example.encode()).page()


def test_importing_is_for_those_who_may_start_campaigns(gail, pat):
    assert post(pat, "/campaigns/import/?size=9").status_code == 403


def test_a_sheets_history_moves_with_the_campaign_and_still_puts_things_back(gail, pat):
    gorp = pat.make(strong=5)
    rope = gorp.values["gear.1.name"]
    pat.do("edit", character=gorp.pk, field="strong", value=8)
    pat.do("remove_item", character=gorp.pk, field="gear", item="1")
    pat.do("edit", character=gorp.pk, field="secrets", value="I am the spy")
    data = exported(gail)
    assert "the spy" not in text_of(data)
    twin = imported(data)
    copy = twin.table.playing()[0]
    removal, edit, made = history.page(copy, twin.id)
    assert [removal.first.actor.name, made.lines[0].label] == ["Pat", "Made the character"]
    for moment in (removal, edit):
        twin.do("put_back", character=copy.pk, change=moment.lines[0].put_back)
    assert fresh(copy).sheet["strong"] == 5
    assert rope in [item["name"] for item in fresh(copy).sheet.items("gear")]


def test_the_biggest_request_is_sent_in_frames_that_fit_and_is_imported(gail):
    crowd = [Person(f"Player {n}", gail.campaign).join() for n in range(25)]
    request = gail.do("request_roll", players=[each.id for each in crowd], formula="1000d6")
    for person, asked in zip(crowd, request["asked"], strict=True):
        person.do("answer", pending=asked["pending"])
    parts = frames.cut_up(whole := gail.replay())
    assert max(len(part.encode()) for part in parts) < 2**20 < len(whole)
    assert len(imported(exported(gail)).events()[-1]["answers"]) == 25
