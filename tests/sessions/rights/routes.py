"""Who may use each address. `{a_name}` is filled from the furnished campaign, or from a keyword."""

from typing import NamedTuple

from tests.sessions.desk.helpers import PICTURE
from tests.sessions.rights.furnishing import MARKUP
from tests.sessions.rights.who import (
    ANYONE,
    AUTHOR,
    AUTHOR_OR_GM,
    GMS,
    HOST,
    NOBODY,
    OWNER,
    PLAYERS,
    PREPARER,
    SEATED,
    SIGNED_IN,
)

TABLE, CHARACTER = "campaigns/{campaign_id}", "characters/{character_id}"
WHOLE_MAP = {"version": "any", "level": 0, "column": 0, "row": 0}
BOARD, FIGHT = f"{TABLE}/board/{{board_id}}", f"{TABLE}/fights/{{fight_id}}"
NOTE, PREPARED = f"{TABLE}/notes/{{note_id}}", f"{TABLE}/prepared/{{fight_id}}"
SOCKET = f"ws/{TABLE}/"


class Route(NamedTuple):
    method: str
    address: str
    may: set
    body: dict | bytes | None
    parts: dict

    @property
    def pattern(self):
        return self.address.partition("?")[0]


def get(address, may, **parts):
    return Route("get", address, may, None, parts)


def post(address, may, body=None, **parts):
    return Route("post", address, may, body, parts)


def routes(it):
    return [*server(it), *table(it), *fights_and_boards(it), *desk(it), *characters(it), *api(it)]


def server(it):
    return [
        get("healthz", ANYONE),
        get("manifest.webmanifest", ANYONE),
        get("notifications.js", ANYONE),
        get("games/{game_id}/", ANYONE, game_id="usr"),
        get("sign-in/", ANYONE),
        get("sign-up/", NOBODY),  # unless the host opens it
        get("farewell/", ANYONE),
        # Whoever holds the link.
        get("sign-in/{token}/", ANYONE),
        get("join/{invite}/", ANYONE),
        get("join/{invite}/again/", ANYONE),
        get("seats/{link}/", ANYONE, link=it.seat_link),
        get("sheets/{link}/", ANYONE),
        get("sheets/{link}/portrait", ANYONE),
        # One's own.
        get("", SIGNED_IN),
        post("", HOST, {"name": MARKUP, "game": "usr"}),
        post("demo/", HOST),
        get("campaigns/import/", HOST),
        post("campaigns/import/?size=9", HOST, b""),
        get("deliveries/{name}/", NOBODY, name="unknown"),  # its sender's: see test_deliveries.py
        get("backups/", HOST),
        post("backups/", HOST),
        get("sign-out/", SIGNED_IN),
        get("account/", SIGNED_IN),
        get("account/data/", SIGNED_IN),
        get("account/delete/", SIGNED_IN),
        post("account/name/", SIGNED_IN, {"name": MARKUP}),
        post("account/password/", SIGNED_IN, {"username": MARKUP}),
        post("account/device/", SIGNED_IN),
        post("account/token/", SIGNED_IN),
        post("account/token/revoke/", SIGNED_IN),
        post("account/elsewhere/", SIGNED_IN),
        get("notes/", SIGNED_IN),
        # Not even its author, who still has a seat where it is.
        get("notes/{note_id}/", NOBODY),
        get("notes/{note_id}/{name}.webp", NOBODY),
        post("notes/{note_id}/delete/", NOBODY),
        get("games/{game_id}/sheet/", SIGNED_IN, game_id="usr"),
        get("monsters/{seed}.svg", SIGNED_IN, seed=1),
        get("silhouettes/{seed}.svg", SIGNED_IN, seed=1),
        get("emblems/{seed}.svg", SIGNED_IN, seed=1),
        get("players/", HOST),
        post("players/{player_id}/allow/", HOST, {"allow": ""}),
        post("players/{player_id}/link/", HOST),
        post("players/{player_id}/remove/", HOST),
    ]


def table(it):
    return [
        get(f"{TABLE}/?sheet={{character_id}}", SEATED),
        get(f"{TABLE}/updates/?all&sheet={{character_id}}", SEATED),
        post(f"{TABLE}/actions/", PLAYERS, b'{"key": "k", "action": "say", "text": "Hi"}'),
        get(f"{TABLE}/log/?before=9999", SEATED),
        get(f"{TABLE}/log/later/?from=1&before=9999", SEATED),
        get(f"{TABLE}/log/{{seq}}/", SEATED),
        get(f"{TABLE}/log/{{seq}}/picture.webp", SEATED),
        post(f"{TABLE}/log/upload/", PLAYERS, PICTURE.read_bytes()),
        get(f"{TABLE}/transcript/", SEATED),
        post(f"{TABLE}/read/?to=1", SEATED),
        get(f"{TABLE}/search/?q=", SEATED),
        get(f"{TABLE}/odds/?text=/r d6", SEATED),
        get(f"{TABLE}/preview/?actor=character:{{character_id}}&move=attack", AUTHOR_OR_GM),
        get(f"{TABLE}/request/", GMS),
        get(f"{TABLE}/tables/", SEATED),
        get(f"{TABLE}/tables/one/?id={{table}}", PREPARER),
        get(f"{TABLE}/tables/download/", SEATED),
        post(f"{TABLE}/tables/preview/", GMS, {"text": MARKUP}),
        post(f"{TABLE}/tables/upload/", GMS, b"Rain\nSun"),
        get(f"{TABLE}/house-rules/", SEATED),
        get(f"{TABLE}/invite/", OWNER),
        post(f"{TABLE}/invite/personal/", OWNER & HOST),
        get(f"{TABLE}/sharing/", OWNER & HOST),
        post(f"{TABLE}/sharing/", OWNER & HOST, {"stop": "true"}),
        get(f"{TABLE}/campaign/", SEATED),
        get(f"{TABLE}/discord/", SEATED),
        # Where there is no webhook, so that nothing is called.
        post(f"{TABLE}/discord/test/", OWNER, campaign_id=it.home_made),
        get(f"{TABLE}/notifications/", SEATED),
        post(f"{TABLE}/notifications/on/", SEATED, {"endpoint": MARKUP}),
        post(f"{TABLE}/notifications/off/", SEATED),
        post(f"{TABLE}/notifications/look/", SEATED, {"tab": MARKUP}),
        get(f"{TABLE}/characters/", SEATED),
        get(f"{TABLE}/scene/?edit", SEATED),
        get(f"{TABLE}/sessions/", SEATED),
        get(f"{TABLE}/sessions/{{session_id}}/", SEATED),
        get(f"{TABLE}/sessions/{{session_id}}/recap.md", SEATED),
        get(f"{TABLE}/game/assets/import/", OWNER, campaign_id=it.home_made),
        get(f"{TABLE}/game/", OWNER),
        get(f"{TABLE}/game/trial/?move={{home_made_move}}", OWNER, campaign_id=it.home_made),
    ]


def fights_and_boards(it):
    picture, of_lurker = PICTURE.read_bytes(), f"?of={it.lurker.sheet.ref}"
    return [
        get(f"{FIGHT}/add/", GMS),
        get(f"{FIGHT}/forecast/", GMS),
        get(f"{FIGHT}/combatants/{{who}}/", AUTHOR_OR_GM),
        get(f"{FIGHT}/combatants/{{who}}/", GMS, who=it.foe.id),
        get(f"{FIGHT}/combatants/{{who}}/", GMS, who=it.lurker.id),
        get(f"{TABLE}/pictures/{{digest}}.webp{of_lurker}", GMS),
        get(f"{TABLE}/pictures/edit/{of_lurker}", GMS),
        post(f"{TABLE}/pictures/save/{of_lurker}", GMS, picture),
        post(f"{TABLE}/pictures/save/?of=table", GMS, picture),
        post(f"{TABLE}/pictures/preview/", PLAYERS, picture),
        get(f"{TABLE}/board/", SEATED),
        get(f"{TABLE}/board/news/", SEATED),
        get(f"{TABLE}/board/news/?wanted={{unshown}}", SEATED),  # and get the shown one
        get(f"{BOARD}/settings/", GMS),
        get(f"{BOARD}/tokens/", PLAYERS),
        get(f"{BOARD}/tokens/", GMS, board_id=it.unshown),
        post(f"{BOARD}/upload/", GMS, picture),
        get(f"{TABLE}/board/news/?wanted={{unshown}}&as=player", SEATED),
        get(f"{TABLE}/board/screen/", SEATED),
        get(f"{BOARD}/map/{{version}}/{{level}}-{{column}}-{{row}}.webp", SEATED, **WHOLE_MAP),
    ]


def desk(it):
    return [
        get(f"{TABLE}/notes/", SEATED),
        get(f"{TABLE}/notes/new/", PLAYERS),
        post(f"{TABLE}/notes/upload/", PLAYERS, PICTURE.read_bytes()),
        get(f"{NOTE}/", AUTHOR),
        get(f"{NOTE}/", AUTHOR | OWNER, note_id=it.handout),
        get(f"{NOTE}/", SEATED, note_id=it.journal),
        get(f"{NOTE}/edit/", AUTHOR, note_id=it.journal),
        get(f"{NOTE}/{{name}}.webp", AUTHOR),
        get(f"{TABLE}/boundaries/", SEATED),
        get(f"{TABLE}/cards/", SEATED),
        get(f"{TABLE}/npcs/", PLAYERS),
        get(f"{TABLE}/npcs/paste/", PLAYERS),
        get(f"{TABLE}/npcs/{{npc_id}}/", PREPARER),
        get(f"{TABLE}/prepared/", PLAYERS),
        get(f"{PREPARED}/", PREPARER, fight_id=it.prepared),
        get(f"{PREPARED}/forecast/", PREPARER, fight_id=it.prepared),
        get(f"{TABLE}/next-session.ics", SEATED),
        get(f"{TABLE}/export/", PLAYERS),
        get(f"{TABLE}/file/", PLAYERS),
    ]


def characters(it):
    picture, to_table = PICTURE.read_bytes(), {"campaign": it.campaign_id}
    return [
        get("characters/new/", SIGNED_IN),
        get("characters/import/?campaign={campaign_id}", SEATED),
        get(f"{CHARACTER}/", SEATED),
        get(f"{CHARACTER}/", AUTHOR, character_id=it.shelved),
        get(f"{CHARACTER}/menu/", SEATED),
        get(f"{CHARACTER}/history/", AUTHOR_OR_GM),
        post(f"{CHARACTER}/bring/", AUTHOR, to_table, character_id=it.shelved),
        get(f"{CHARACTER}/file/", SEATED),
        get(f"{CHARACTER}/print/?private", SEATED),
        get(f"{CHARACTER}/pictures/{{digest}}.webp", SEATED),
        get(f"{CHARACTER}/item-picture?of=gear.1", SEATED),
        get(f"{CHARACTER}/stick-figure.svg", SIGNED_IN),  # drawn from the number alone
        get(f"{CHARACTER}/portrait/", AUTHOR_OR_GM),
        post(f"{CHARACTER}/portrait/save/", AUTHOR_OR_GM, picture),
        post(f"{CHARACTER}/portrait/preview/", AUTHOR_OR_GM, picture),
    ]


def api(it):
    return [
        get("api/", NOBODY),
        get("api/docs", ANYONE),
        get("api/openapi.json", ANYONE),
        post("api/campaigns", HOST, b'{"name": "Another", "game": "usr"}'),
        post("api/join", SIGNED_IN, f'{{"invite": "{it.invite}"}}'.encode()),
        post(f"api/{TABLE}/actions", PLAYERS, b'{"key": "k", "action": "say", "text": "Hi"}'),
        get(f"api/{TABLE}/events", SEATED),
        Route("put", f"api/{TABLE}/game", OWNER, b'name = "Ours"', {"campaign_id": it.home_made}),
        post("api/characters", SIGNED_IN, b'{"game": "usr"}'),
        post("api/characters/import", SIGNED_IN, it.sheet_file),
        get(f"api/{CHARACTER}/file", SEATED),
        get(f"api/{CHARACTER}/portrait", SEATED),
        Route("put", f"api/{CHARACTER}/portrait", AUTHOR_OR_GM, PICTURE.read_bytes(), {}),
        Route("socket", SOCKET, SEATED, None, {}),
    ]
