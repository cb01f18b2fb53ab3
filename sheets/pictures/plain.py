"""Sober stand-ins for a portrait, in a game that a doodle would not suit. 100 × 100 paths."""

# Each is a ground, and the ink on it. Neighbouring seeds, as a party's are, never share one.
COLOURS = (
    ("#dde4ec", "#3c5470"),
    ("#ecdfd8", "#7a4534"),
    ("#dfe7da", "#43603f"),
    ("#e6dfea", "#5d4570"),
    ("#eee6cf", "#75602a"),
    ("#d8e7e6", "#2f6263"),
    ("#ecdce0", "#77394d"),
)
SHOULDERS = "M12 100q2-27 28-32l3-10h14l3 10q26 5 28 32z"
HEADS = (
    "M50 20c11 0 17 8 17 19s-7 23-17 23s-17-12-17-23s6-19 17-19z",  # bare
    "M50 21q18-2 18 17c0 13-8 24-18 24s-18-11-18-24q-3-6 1-11q1-8 17-6z",  # tousled
    "M50 19c13 0 19 9 19 21q0 14 5 22q-10 4-24 2q-14 2-24-2q5-8 5-22c0-12 6-21 19-21z",  # long hair
)
# A foe may be a wolf or a storm, so it has a device in place of a face.
DEVICES = (
    "M50 16l28 34l-28 34l-28-34zM50 36l-11 14l11 14l11-14z",  # a lozenge
    "M22 48l28-26l28 26v14l-28-26l-28 26zM34 68l16-15l16 15v14l-16-15l-16 15z",  # chevrons
    "M50 14l9 27l27 9l-27 9l-9 27l-9-27l-27-9l27-9z",  # a star
    "M20 26h60l-30 56zM39 38l11 21l11-21z",  # a fang
)


def silhouette(seed: int) -> str:
    ground, ink = COLOURS[seed % len(COLOURS)]
    return drawn(ground, ink, SHOULDERS, HEADS[seed % len(HEADS)])


def emblem(seed: int) -> str:
    """Light on dark, so that a foe is never taken for a friend."""
    ink, ground = COLOURS[seed % len(COLOURS)]
    return drawn(ground, ink, DEVICES[seed % len(DEVICES)])


def drawn(ground: str, ink: str, *paths: str) -> str:
    shapes = "".join(f'<path d="{each}"/>' for each in paths)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" width="256" height="256">'
        f'<rect width="100" height="100" fill="{ground}"/>'
        f'<g fill="{ink}" fill-rule="evenodd">{shapes}</g></svg>'
    )
