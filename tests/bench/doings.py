"""What people do at a table. `scripts/bench` times each, and a test counts its queries.

`via` carries them out, with all six watching. Each function names what it has just done.
"""

from itertools import count

from django.urls import reverse

from tests.sessions.fights import PLAIN
from tests.sheets.pictures.samples import sample

STROKE = {"colour": "#26231f", "size": 8, "stylus": False}
STROKE["points"] = [[n, n * 2, 50] for n in range(60)]

unasked = count()  # the server keeps the odds that it has worked out


def pages(party, via, turn):
    table, hero = party.campaign.get_absolute_url(), party.hero.get_absolute_url()
    paths = {
        "Home page": "/",
        "Table page": table,
        "Earlier in the log": f"{table}log/?before={via.seq}",
        "A character's history": f"{hero}history/",
        "A sheet, to print": f"{hero}print/",
        "A sheet's file": f"{hero}file/",
        "Odds of a formula": f"{table}odds/?text=/r 4d6kh3%2B{next(unasked)}",
        "Odds on a button": f"{table}preview/?actor={party.hero.ref}&move=check",
        "Opening the board": f"{table}board/news/",
        "Search for a common word": f"{table}search/?q=barrel",
        "Search that finds nothing": f"{table}search/?q=dragon",
    }
    for name, path in paths.items():
        via.get(party.player, path)
        yield name
    via.get(party.gm, table)
    yield "Table page, for the GM"


def actions(party, via, turn):
    player, hero = party.player, party.hero.pk
    via.do(player, "say", text=f"/r 2d6+1 # turn {turn}")
    yield "A roll"
    via.do(player, "edit", character=hero, field="weakness", value=f"Knots {turn}")
    yield "A sheet edit"
    via.do(player, "adjust", character=hero, field="hits", by=1 if turn % 2 else -1)
    yield "A step of a counter"
    via.do(player, "move", move="check", character=hero, choices=PLAIN)
    yield "A sheet check"
    attack = via.do(player, "move", move="attack", character=hero, choices={"target": party.foe})
    yield "An attack"
    via.do(party.gm, "undo", seq=attack)
    yield "Undoing it"


def reconnect(party, via, turn):
    via.reconnect(party.player, after=via.seq - 6)
    yield "Reconnecting, six events behind"


def board(party, via, turn):
    doings = {
        "Moving a token": ("move_token", {"ref": party.hero.ref, "x": turn, "y": 0}),
        "A stroke on the board": ("add_mark", {"name": f"line{turn}", "shape": STROKE}),
    }
    for name, (action, fields) in doings.items():
        via.do(party.player, action, board=party.board, **fields)
        yield name


def forecast(party, via, turn):
    via.get(party.gm, f"{party.campaign.get_absolute_url()}fights/{party.fight}/forecast/")
    yield "A forecast"


def upload(party, via, turn):
    path = f"{party.hero.get_absolute_url()}portrait/save/"
    via.post(party.player, path, sample("ok-sideways-with-gps.jpg"))
    yield "A portrait's upload"


def export(party, via, turn):
    via.get(party.gm, reverse("campaign_file", args=[party.campaign.pk]))
    yield "An export"


EVERYDAY = [actions, reconnect, pages, board]  # actions first, to make a page of history
SLOW = [forecast, upload, export]
