import gzip
import json
from pathlib import Path

from rules import games

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/backup.zip"))


def unpacked(file):
    return gzip.decompress(file.read_bytes())


def lines(data):
    return [json.loads(line) for line in data.splitlines()]


def like(old, new):
    """`new` without the keys that `old` lacks, since a later version may add some."""
    if isinstance(old, dict) and isinstance(new, dict):
        if old.get("game") in games.LIBRARY and old["game"] != new.get("game"):
            new = as_earlier_edition(old, new)
        return {key: like(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [like(*pair) for pair in zip(old, new, strict=True)]
    return new


def as_earlier_edition(old, new):
    """A library game that has changed since goes by its edition's id. To a server that never
    shipped that edition it is home-made, so a sheet's file leaves its monsters out."""
    assert games.shipped_as(new["game"]) == old["game"]
    if "sheet" in old and "game_definition" in old:
        new["game_definition"].setdefault("monster", old["game_definition"]["monster"])
    return new | {"game": old["game"]}
