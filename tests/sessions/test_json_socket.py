import json

from websockets.sync.client import connect


def listening(bot, after):
    url = f"ws://127.0.0.1:{bot.server.port}/ws/campaigns/{bot.campaign}/?after={after}&format=json"
    return connect(url, additional_headers=bot.headers, proxy=None, close_timeout=0.5)


def until(socket, is_last):
    frames = [json.loads(socket.recv(30))]
    while not is_last(frames[-1]):
        frames.append(json.loads(socket.recv(30)))
    return frames


def test_a_bot_is_sent_the_events_that_the_api_gives_it(server):
    gm, bot = server.bots("Gail", "Bot")
    gm.start(bot)
    said = gm.say("Before <it> came")["seq"]
    with gm.socket(), listening(bot, 0) as socket:
        frames = until(socket, lambda frame: "at" in frame)
        gm.say("/r d6", mode="gm")
        gm.say("/r 2d6 # why")
        gm.do("edit_post", seq=said, text="Changed")
        socket.send(json.dumps({"key": "<k>", "action": "say", "text": "Hello"}))
        frames += until(socket, lambda frame: frame.get("event", {}).get("pieces") == ["Hello"])
        socket.send(json.dumps({"key": "bad", "action": "say", "text": "/r d"}))
        frames += until(socket, lambda frame: frame.get("key") == "bad")
    assert "detail" in frames[-1]
    assert any(each.get("key") == "<k>" for each in frames)
    changed = {each["amended"]["seq"]: each["amended"] for each in frames if "amended" in each}
    events = (each["event"] for each in frames if "event" in each)
    assert [changed.get(each["seq"], each) for each in events] == bot.events()


def test_the_openapi_page_has_each_kind_of_event(server):
    (bot,) = server.bots("Bot")
    call = bot.http.get("/api/openapi.json").json()["paths"]["/api/campaigns/{campaign_id}/events"]
    page = call["get"]["responses"]["200"]["content"]["application/json"]["schema"]
    kinds = {
        each["properties"]["kind"]["const"]: each["properties"]
        for each in page["properties"]["events"]["items"]["oneOf"]
    }
    assert ("mentions" in kinds["say"], "total" in kinds["roll"]) == (True, True)
