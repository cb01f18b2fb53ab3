import json
import re
from html import unescape
from urllib.parse import urlencode

from sessions.features.board import tiling

LINE = {"colour": "#26231f", "size": 8, "stylus": False, "points": [[-9000, 0, 50], [5, 5, 50]]}
LABEL = {"text": "Bees", "colour": "#26231f", "size": 40, "x": 1, "y": 2}


def news(person, earlier=None, **query):
    if earlier:
        query |= {"after": earlier["at"], "held": earlier["board"]}
    return json.loads(person.page("board/news/", **query))


def draw(person, board, name, shape=LINE):
    return person.do("add_mark", board=board, name=name, shape=shape)


def signals(frame):
    return [json.loads(unescape(each)) for each in re.findall("<napkin-signal>(.*?)</", frame)]


def send_map(gm, board, data, **settings):
    address = f"{gm.campaign.get_absolute_url()}board/{board}/upload/?{urlencode(settings)}"
    return gm.browser.post(address, data, "application/octet-stream")


def upload_map(gm, board, data, **settings):
    response = send_map(gm, board, data, **settings)
    assert response.status_code == 200, response.text


def tiles_for(person):
    shown = news(person)["boards"][0]["map"]
    return {
        place: person.browser.get(
            shown["address"].replace("0-0-0", "-".join(map(str, place)))
        ).content
        for place in tiling.places(shown["width"], shown["height"], shown["depth"])
    }
