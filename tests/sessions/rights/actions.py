"""Who may do each action, with fields that are valid in the furnished campaign."""

from typing import NamedTuple

from tests.sessions import fights
from tests.sessions.rights.furnishing import LABEL, MARKUP
from tests.sessions.rights.who import (
    AUTHOR,
    AUTHOR_OR_GM,
    GMS,
    OWNER,
    PLAYERS,
    PREPARER,
    SEATED,
)


class Deed(NamedTuple):
    action: str
    may: set
    fields: dict
    first: list  # the owner's actions that make it possible
    campaign: int | None


def do(action, may, first=(), at_table=None, **fields):
    return Deed(action, may, fields, first, at_table)


END_FIGHT = ("end_fight", {})


def deeds(it):
    groups = (running, story, dice, sheets, things, cards, fight, desk, board)
    return [deed for group in groups for deed in group(it)]


def running(it):
    return [
        do("rename_campaign", OWNER, name=MARKUP),
        do("replace_invite", OWNER),
        do("set_house_rules", OWNER, choices={"real_dice": False}),
        do("update_game", OWNER),
        do("archive_campaign", OWNER),
        do("delete_campaign", OWNER),
        do("pass_campaign", OWNER, player=it.co_gm.id),
        do("set_role", OWNER, player=it.player.id, role="spectator"),
        do("remove_player", OWNER, player=it.author.id),
        do("answer_claim", OWNER, claim=it.claim, approve=True),
        do("leave", SEATED - OWNER),
        do("set_discord", OWNER, url=""),
        do("choose_for_discord", OWNER, sends=["posts"]),
        do("set_discord_id", PLAYERS, id="123456789012345678"),
    ]


def story(it):
    return [
        do("start_session", GMS),
        do("end_session", GMS, first=[("start_session", {})]),
        do("save_recap", GMS, session=it.session_id, text=MARKUP),
        do("plan_session", GMS, at="2100-02-01T19:00:00Z", place=MARKUP),
        do("new_scene", GMS, first=[END_FIGHT], title=MARKUP, text=MARKUP),
        do("describe_scene", GMS, title=MARKUP, text=MARKUP),
        do("clear_scene_picture", GMS),
        do("roll_order", GMS, first=[END_FIGHT]),
        do("skip_storyteller", GMS, first=[END_FIGHT]),  # while the storyteller is here
        do("pause", SEATED),
        do("pause", PLAYERS, first=[("pause", {})], paused=False),
        do("add_boundary", PLAYERS, kind="veil", text=MARKUP),
        do("remove_boundary", GMS, boundary=it.boundary),
    ]


def dice(it):
    return [
        do("say", PLAYERS, text=f"/r d6 # {MARKUP}"),
        do("say", AUTHOR_OR_GM, text=MARKUP, voice=it.hero.sheet.ref),
        do("say", GMS, text=MARKUP, voice=it.foe.sheet.ref),
        do("edit_post", AUTHOR, seq=it.seq, text=f"**{MARKUP}**"),
        do("delete_post", AUTHOR_OR_GM, seq=it.seq),
        do("save_roll", PLAYERS, text=f"/r d8 # {MARKUP}"),
        do("forget_roll", PLAYERS, name=MARKUP),
        do("prefer", PLAYERS, real_dice=False),
        do("request_roll", GMS, players=[it.player.id], formula="d6", reason=MARKUP),
        do("answer", AUTHOR_OR_GM, pending=it.pending),
        do("cancel", AUTHOR_OR_GM, pending=it.pending),
        do("reveal", AUTHOR_OR_GM, seq=it.hidden_roll),
        do("reroll", AUTHOR_OR_GM, at_table=it.usr_campaign, **it.reroll),
        do("undo", AUTHOR_OR_GM, seq=it.edit),
        do("save_table", PREPARER, table=it.table, name=MARKUP, text="A\nB"),
        do("roll_table", PREPARER, table=it.table, mode="gm"),
        do("open_table", PREPARER, table=it.table),
        do("delete_table", PREPARER, table=it.table),
    ]


def sheets(it):
    gorp = {"character": it.character_id}
    all_of_it = {"characters": [it.character_id], "amount": 1, "direction": "take"}
    return [
        do("make_character", PLAYERS, name=MARKUP, at_random=True),
        do("copy_character", PLAYERS, **gorp),
        do("finish_character", AUTHOR_OR_GM, character=it.unfinished),
        do("start_over", AUTHOR_OR_GM, **gorp),
        do("edit", AUTHOR_OR_GM, **gorp, field="name", value=MARKUP),
        do("edit", AUTHOR, **gorp, field="secrets", value="privatesheetnote"),
        do("adjust", AUTHOR_OR_GM, **gorp, field="hits", by=-1),
        do("adjust_party", GMS, field="hits", **all_of_it),
        do("add_item", AUTHOR_OR_GM, **gorp, field="gear", choices={"name": MARKUP}),
        do("remove_item", AUTHOR_OR_GM, **gorp, field="gear", item=it.item),
        do("put_back", AUTHOR_OR_GM, **gorp, change=it.change),
        do("play_character", AUTHOR_OR_GM, character=it.spare),
        do("switch_character", AUTHOR_OR_GM, **gorp, spare=it.spare),
        do("set_aside", AUTHOR_OR_GM, **gorp, status="retired"),
        do("restore_character", AUTHOR_OR_GM, character=it.binned),
        do("take_away", AUTHOR_OR_GM, **gorp),
        do("hand_over", AUTHOR_OR_GM, **gorp, player=it.player.id),
        do("delete_character", AUTHOR, character=it.binned),
        do("bring_character", AUTHOR, character=it.shelved),
        do("share_character", AUTHOR, **gorp, shared=False),
    ]


def things(it):
    own = {"character": it.character_id, "field": "gear", "item": it.item}
    shared, dogs = ({"sheet": each, "field": "gear", "item": "1"} for each in (it.stash, it.dog))
    return [
        do("use_item", AUTHOR_OR_GM, **own),
        do("move_item", AUTHOR_OR_GM, **own, direction="down"),
        do("give_item", AUTHOR_OR_GM, **own, to=f"sheet:{it.stash}"),
        do("give_item", PLAYERS, **shared, to=it.hero_ref),
        do("give_item", AUTHOR_OR_GM, **dogs, to=it.hero_ref),
        do("edit", PLAYERS, sheet=it.stash, field="name", value=MARKUP),
        do("adjust", AUTHOR_OR_GM, sheet=it.dog, field="hits", by=-1),
        do("add_sheet", PLAYERS, name=MARKUP),
        do("hand_sheet", AUTHOR_OR_GM, sheet=it.dog, player=it.player.id),
        do("remove_sheet", AUTHOR_OR_GM, sheet=it.dog),
        do("join_fight", AUTHOR_OR_GM, sheet=it.dog),
    ]


def cards(it):
    changes = {
        "edit_card": {"text": MARKUP},
        "tick_card": {},
        "move_card": {"direction": "down"},
        "put_card_away": {},
    }
    return [
        do("add_card", PLAYERS, title=MARKUP),
        do("add_card", GMS, at_table=it.usr_campaign, title=MARKUP, secret=True),
        do("show_card", PREPARER, card=it.card_to_show),
        *(do(action, PLAYERS, card=it.card, **more) for action, more in changes.items()),
        *(do(action, PREPARER, card=it.secret_card, **more) for action, more in changes.items()),
    ]


def fight(it):
    hero, foe, lurker = ({"combatant": each.id} for each in (it.hero, it.foe, it.lurker))
    at_foe = {"target": it.foe.sheet.ref, **fights.PLAIN}
    set_up = [END_FIGHT, ("new_fight", {}), ("add_foes", {"foe": "level_1"})]
    return [
        do("new_fight", GMS, first=[END_FIGHT]),
        do("begin_fight", GMS, first=set_up),
        do("end_fight", GMS),
        do("add_foes", GMS, foe="level_1", choices={"name": "hiddenfoe"}, hidden=True),
        do("bring_foes", GMS, first=[END_FIGHT], foe="level_1"),
        do("join_fight", AUTHOR_OR_GM, [("remove_combatant", hero)], character=it.character_id),
        do("move", AUTHOR_OR_GM, move="attack", character=it.character_id, choices=at_foe),
        do("move", GMS, move="attack", actor=it.foe.sheet.ref, choices={"target": it.hero_ref}),
        do("end_turn", AUTHOR_OR_GM, **hero),
        do("roll_round", GMS),
        do("play_foes", GMS, first=[("end_turn", hero)], **foe),
        do("edit_foe", GMS, **foe, choices={"hits": 5}),
        do("adjust_combatant", AUTHOR_OR_GM, **hero, by=-1),
        do("adjust_combatant", GMS, **foe, by=-1),
        do("set_condition", AUTHOR_OR_GM, **hero, text=MARKUP, turns=2),
        do("set_condition", GMS, **lurker, text=MARKUP),
        do("withdraw", AUTHOR_OR_GM, **hero, how="fled"),
        do("withdraw", GMS, **lurker, how="fled"),
        do("shift_combatant", GMS, **lurker, by=-1),
        do("remove_combatant", GMS, **lurker),
    ]


def desk(it):
    return [
        do("save_note", PLAYERS, title=MARKUP),
        do("save_note", AUTHOR, note=it.journal, title=MARKUP),
        do("show_note", GMS, note=it.journal),
        do("show_note", OWNER, note=it.handout),
        do("delete_note", AUTHOR, note=it.note_id),
        do("delete_note", AUTHOR_OR_GM, note=it.journal),
        do("new_npc", PLAYERS, name=MARKUP),
        do("paste_npcs", GMS, at_table=it.file_campaign, text=f"{MARKUP}\n4 HP"),
        do("edit_npc", PREPARER, npc=it.npc_id, about=MARKUP),
        do("delete_npc", PREPARER, npc=it.npc_id),
        do("prepare_fight", PLAYERS, title=MARKUP),
        do("stock_fight", PREPARER, fight=it.prepared, foe=f"npc:{it.npc_id}"),
        do("add_foes", PREPARER, fight=it.prepared, foe=f"npc:{it.npc_id}"),
        do("drop_prepared", PREPARER, fight=it.prepared),
        do("start_prepared", PREPARER, first=[END_FIGHT], fight=it.prepared),
    ]


def board(it):
    shown, token = {"board": it.board_id}, {"board": it.board_id, "ref": it.hero_ref}
    return [
        do("first_board", PLAYERS),
        do("new_board", GMS, name=MARKUP),
        do("change_board", GMS, **shown, is_locked=True),
        do("remove_background", GMS, **shown),
        do("wipe_board", GMS, **shown),
        do("delete_board", GMS, **shown),
        do("add_mark", PLAYERS, **shown, name="new", shape=LABEL),
        do("add_mark", GMS, board=it.unshown, name="new", shape=LABEL),
        do("erase_marks", AUTHOR_OR_GM, **shown, names=["mine"]),
        do("place_tokens", AUTHOR_OR_GM, [("remove_token", token)], **shown, refs=[it.hero_ref]),
        do("move_token", AUTHOR_OR_GM, **token, x=5, y=5),
        do("move_token", GMS, **shown, ref=it.lurker.sheet.ref, x=5, y=5),
        do("move_tokens", AUTHOR_OR_GM, **shown, places=[{"ref": it.hero_ref, "x": 5, "y": 5}]),
        do("resize_token", AUTHOR_OR_GM, **token, size=2),
        do("place_marker", PLAYERS, **shown, marker={"name": MARKUP, "colour": "#ffffff"}),
        do("add_mark", GMS, **shown, name="new", shape=LABEL, is_secret=True),
        do("show_marks", GMS, **shown, names=["mine"]),
        do("change_fog", GMS, **shown, shape="all", is_covered=True),
        do(
            "undo_fog", GMS, [("change_fog", shown | {"shape": "all", "is_covered": True})], **shown
        ),
        do("hide_token", GMS, **token),
        do("remove_token", AUTHOR_OR_GM, **token),
    ]
