"""One small home-made game, with each way of taking turns."""

GAME = """
name = "Skirmish"
monster = [{ name = "Rat", stats = "HP 6, Dex 10" }]
field = [
  { name = "HP", kind = "counter", maximum = 9 },
  { name = "Dex", start = 10 },
]
[[move]]
name = "Attack"
target = "enemy"
roll = "d4"
changes = [{ value = "target.HP", how = "loses", amount = "@total" }]
[[move]]
name = "Dex save"
roll = "d20"
outcome = [{ name = "Pass", when = "@Dex or less" }, { name = "Fail", tone = "bad" }]
[[move]]
name = "Initiative"
who = "table"
roll = "d6"
outcome = [{ name = "The party", when = "4+" }, { name = "The foes", tone = "bad" }]
[fight]
"""
KINDS = {
    "rerolled": 'health = "HP"\ninitiative = "d6"\nlowest_first = true\neach_round = true',
    "sides": 'health = "HP"\nturns = "by sides"',
    "saves": 'health = "HP"\nturns = "by sides"\nfirst = "Dex save"',
    "one roll": 'health = "HP"\nturns = "by sides"\nfirst = "Initiative"\neach_round = true',
    "no turns": 'health = "HP"\nturns = "none"',
    "no health": 'turns = "none"',
    "down when": 'turns = "in order"\ndown = "@Dex <= 0"',
}


def text(kind):
    return GAME + KINDS[kind]


def play(gm, kind):
    response = gm.api.put(f"/api/campaigns/{gm.campaign.pk}/game", text(kind))
    assert response.status_code == 200, response.text
