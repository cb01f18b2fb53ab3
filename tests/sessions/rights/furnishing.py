"""One campaign with some of everything: markup in each text, and a marker in each secret."""

from types import SimpleNamespace

from django.conf import settings

from accounts import links
from accounts.models import Player
from sessions.features.board.models import Board
from sessions.features.campaigns.actions.seats import ClaimSeat
from sessions.models import Campaign, Change, Pending, SeatClaim
from sessions.state.keys import FIGHT
from sessions.writing.writer import perform
from tests.cast import Person, fresh
from tests.sessions import fights
from tests.sessions.desk.helpers import PICTURE, illustrate, upload
from tests.sessions.rights.who import AUTHOR, AUTHOR_OR_GM, GMS, OWNER, PEOPLE, PREPARER

MARKUP = "\"'><x-y>"
LABEL = {"text": MARKUP, "colour": "#26231f", "size": 40, "x": 1, "y": 2}


def marked(text):
    return f"{text} {MARKUP}"


def secrets(it):
    """Each marker, and who may know it."""
    return {
        "privatesheetnote": AUTHOR,
        "privatenote": AUTHOR,
        "secrethandout": AUTHOR | OWNER,
        "whispered": AUTHOR | OWNER,
        "rolledalone": AUTHOR,
        "rolledforthegm": AUTHOR_OR_GM,
        "7235001": GMS,  # a blind roll's total, larger than any id
        "hiddenfoe": GMS,
        "7351": GMS,  # a foe's hit points
        "43217": GMS,  # where a hidden token stands
        "unshownboard": GMS,
        "coveredlabel": GMS,
        "secretlabel": GMS,
        "coveredmarker": GMS,
        "randomtable": GMS,
        "preparedfight": PREPARER,
        "keptnpc": PREPARER,
        "secretcard": PREPARER,
        "webhooktoken": set(),
        it.invite: OWNER,
        it.seat_link: OWNER,
    }


def furnish():
    people = {name: Person(marked(name)) for name in PEOPLE[1:-1]}
    people["owner"] = Person(marked("owner"), is_host=True, may_start_campaigns=True)
    it = SimpleNamespace(people=people, player_id=people["player"].id, **people)
    it.file_campaign = seat(it, "cairn")
    lay_reroll(it)
    it.home_made, it.home_made_move = seat(it, "close_shave"), it.owner.table.game.moves[0].id
    it.campaign_id = seat(it, "badassery")
    it.session_id = held_session(it.owner)
    for lay in (lay_characters, lay_desk, lay_table, lay_fight, lay_board, lay_log, lay_ways_in):
        lay(it)
    return it


def seat(it, game):
    campaign = Campaign.objects.start(it.owner.player, marked("Boat"), game)
    for person in it.people.values():
        person.campaign = campaign
        if person not in (it.stranger, it.owner):
            person.join()
    it.owner.do("set_role", player=it.spectator.id, role="spectator")
    it.owner.do("set_role", player=it.co_gm.id, role="gm")
    it.owner.do("remove_player", player=it.removed.id)
    return campaign.pk


def lay_reroll(it):
    """In a campaign of its own, since no one game has both rerolls and storytellers."""
    it.usr_campaign = seat(it, "usr")
    it.author.make("Ace", narrative=3)
    fights.begin(it.owner, {"foe": it.owner.table.game.combat.foes[0].id})
    attack = fights.attack(it.owner, "Ace", "Bee")
    it.reroll = {"seq": attack["seq"], "throw": attack["rerolls"][0]["throw"]}


def held_session(gm):
    gm.do("start_session")
    gm.do("new_scene", title=marked("Deck"), text=MARKUP)
    return gm.do("end_session")["session"]


def lay_characters(it):
    author = it.author
    character = author.make(marked("Gorp"), **fights.HERO)
    it.character_id, it.spare, it.binned = character.pk, *(author.make().pk for _ in range(2))
    it.unfinished = author.do("make_character", name=marked("Half"))["character"]
    for each, status in ((it.spare, "spare"), (it.unfinished, "spare"), (it.binned, "binned")):
        author.do("set_aside", character=each, status=status)
    author.do("play_character", character=character.pk)
    author.do("add_item", character=character.pk, field="gear", choices={"name": MARKUP})
    for field, value in (("secrets", "privatesheetnote"), ("notes", ""), ("weakness", "")):
        edited = author.do("edit", character=character.pk, field=field, value=marked(value))
    it.edit, it.change = edited["seq"], character_changes(character).last().pk
    it.item = fresh(character).sheet.items("gear")[0]["id"]
    author.api.put(f"/api/characters/{character.pk}/portrait", PICTURE.read_bytes())
    author.do("share_character", character=character.pk, shared=True)
    it.digest, it.link = fresh(character).portrait_id, fresh(character).link
    it.sheet_file = it.owner.api.get(f"/api/characters/{character.pk}/file").content
    made = author.api.post("/api/characters", {"game": "badassery"}, "application/json")
    it.shelved = made.json()["id"]


def character_changes(character):
    return Change.objects.filter(thing=character.ref).order_by("pk")


def lay_desk(it):
    gm, picture = it.owner, illustrate(it.author)
    it.name = picture.removeprefix("![](picture:").removesuffix(")")
    it.note_id = it.author.do("save_note", title=marked("privatenote"), text=picture)["note"]
    it.journal = it.author.do("save_note", title=MARKUP, text=MARKUP, journal=True)["note"]
    handout = {"title": marked("secrethandout"), "sharing": "chosen", "players": [it.author.id]}
    it.handout = gm.do("save_note", text=marked("secrethandout"), **handout)["note"]
    gm.do("show_note", note=it.handout)
    it.npc_id = gm.do("new_npc", name=marked("keptnpc"), foe="level_1")["npc"]
    gm.do("edit_npc", npc=it.npc_id, about=marked("keptnpc"))
    it.prepared = gm.do("prepare_fight", title=marked("preparedfight"))["fight"]
    gm.do("stock_fight", fight=it.prepared, foe=f"npc:{it.npc_id}", hidden=True)
    gm.do("stock_fight", fight=it.prepared, foe="level_1")
    it.table = gm.do("save_table", name=marked("randomtable"), text=f"{MARKUP}\nB")["table_id"]
    gm.do("add_boundary", kind="line", text=MARKUP)
    it.boundary = gm.campaign.boundaries.get().pk
    gm.do("plan_session", at="2100-01-01T19:00:00Z", place=MARKUP)


def lay_table(it):
    it.card = it.player.do("add_card", title=MARKUP, text=MARKUP, track="clock")["card"]
    secret = {"title": marked("secretcard"), "text": "secretcard", "track": "boxes", "secret": True}
    it.secret_card, away = (it.owner.do("add_card", **secret)["card"] for _ in range(2))
    it.owner.do("put_card_away", card=away)
    it.card_to_show = it.owner.do("add_card", title=MARKUP, secret=True)["card"]
    it.stash = it.owner.campaign.small_sheets.get().pk
    it.owner.do("set_discord", url=f"{settings.DISCORD_URL}/api/webhooks/1/webhooktoken")
    it.dog = it.author.do("add_sheet", name=marked("Dog"), hireling=True)["sheet"]
    for sheet in (it.stash, it.dog):
        it.author.do("add_item", sheet=sheet, field="gear", text=marked("Bone"))


def lay_fight(it):
    bee, lurker = marked("Bee"), marked("hiddenfoe")
    fights.begin(
        it.owner,
        {"choices": {"name": bee, "hits_max": 7351}},
        {"choices": {"name": lurker}, "hidden": True},
    )
    it.fight_id = it.owner.table.state[FIGHT]
    it.hero, it.foe, it.lurker = (fights.who(it.owner, n) for n in (marked("Gorp"), bee, lurker))
    it.who, it.hero_ref = it.hero.id, it.hero.sheet.ref
    it.owner.do("set_condition", combatant=it.hero.id, text=MARKUP)
    it.owner.do("adjust_combatant", combatant=it.lurker.id, by=-1)
    upload(it.owner, f"pictures/save/?of={it.lurker.sheet.ref}")


def lay_board(it):
    gm = it.owner
    gm.do("first_board")
    board = it.board_id = Board.objects.get().pk
    gm.do("change_board", board=board, name=MARKUP)
    it.unshown = gm.do("new_board", name=marked("unshownboard"))["board"]
    upload(gm, f"board/{board}/upload/")
    it.author.do("add_mark", board=board, name="mine", shape=LABEL)
    gm.do("place_tokens", board=board, refs=[it.hero.sheet.ref, it.lurker.sheet.ref])
    gm.do("place_tokens", board=board, refs=[it.foe.sheet.ref], is_hidden=True)
    gm.do("move_token", board=board, ref=it.foe.sheet.ref, x=43217, y=0)
    gm.do("change_fog", board=board, shape={"line": [[9000, 0]], "reach": 3000}, is_covered=True)
    for name, x, is_secret in (("coveredlabel", 9000, False), ("secretlabel", 0, True)):
        label = LABEL | {"text": marked(name), "x": x}
        gm.do("add_mark", board=board, name=f"at{x}", shape=label, is_secret=is_secret)
    for name, x in ((marked("coveredmarker"), 9000), (MARKUP, 0)):
        gm.do("place_marker", board=board, marker={"name": name, "colour": "#ffffff"}, x=x)


def lay_log(it):
    author, gm = it.author, it.owner
    author.say(MARKUP)
    author.say(marked("whispered"), to=gm.id)
    author.say(f"/r d6 # {marked('rolledalone')}", mode="self")
    author.say(f"/r d6 # {marked('rolledforthegm')}", mode="gm")
    author.say("/r d1+6000000+1235000", mode="blind")
    it.hidden_roll = author.say(f"/r d6 # {MARKUP}", mode="gm")["seq"]
    it.seq = author.say(f"@Gail {MARKUP}", picture=upload(author, "log/upload/"))["seq"]
    author.do("save_roll", text=f"/r d6 # {MARKUP}")
    gm.do("roll_table", table=it.table, mode="gm")
    gm.do("request_roll", players=[author.id], formula="d6", reason=MARKUP)
    it.pending = Pending.objects.get().pk


def lay_ways_in(it):
    campaign = fresh(it.owner.campaign)
    it.invite, it.seat_link = campaign.invite, "unclaimedseatlink"
    stand_in, claimant = (Player.objects.create(name=marked(name)) for name in ("Away", "Lost"))
    campaign.seats.create(player=stand_in, link=it.seat_link)
    perform(claimant, campaign.pk, ClaimSeat(invite=it.invite, player=it.player.id))
    it.claim = SeatClaim.objects.get().pk
    it.token = links.sign_in_path(claimant, links.FOR_A_DEVICE).split("/")[-2]
