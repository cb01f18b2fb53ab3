"""A game of forty moves. Each lists the same stats, and the odds of each depend on Momentum."""

SECTIONS = ("Adventure", "Bonds", "Battle", "Suffering", "Vows")
SHEET = """
name = "Forty Moves"
field = [
  { name = "Health", kind = "counter", maximum = 5 },
  { name = "Momentum", kind = "counter", maximum = 10, start = 2 },
  { name = "Edge", start = 3 },
  { name = "Heart", start = 1 },
  { name = "Iron", start = 2 },
  { name = "Wits", start = 2 },
  { name = "Nerve", kind = "computed", formula = "@Heart + @Wits" },
  { name = "Concept", kind = "text" },
]
fight = { health = "Health" }
monster = [{ name = "Wolf", stats = "Health 6" }]
"""
MOVE = """
[[move]]
name = "{name}"
section = "{section}"
text = "{text}"
roll = "d6 + @Stat + @Adds + @Momentum"
ask = [{{ name = "Stat", kind = "stat", of = "{stats}" }}, {{ name = "Adds", kind = "number" }}]
outcome = [
  {{ name = "Strong hit", when = "11+" }},
  {{ name = "Weak hit", when = "8-10", tone = "mixed" }},
  {{ name = "Miss", tone = "bad" }},
]
"""
RULE = "When you **take a risk**, roll.\\n\\n- Hit, and you do it.\\n- Miss, and pay.\\n\\n"
STATS = "Edge, Heart, Iron, Wits"


def game_file():
    """Only the moves behind “More…” list Health and Nerve."""
    first = (
        MOVE.format(name=name, section="", text=RULE * length, stats=STATS)
        for name, length in {"Face danger": 1, "Gather news": 20, "Press on": 0}.items()
    )
    stats = f"{STATS}, Health, Nerve"
    more = (
        MOVE.format(name=f"Move {n}", section=SECTIONS[n % 5], text=RULE * 5, stats=stats)
        for n in range(37)
    )
    return "".join([SHEET, *first, *more])
