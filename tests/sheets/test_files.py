import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.games import GAMES
from sheets import files
from tests.sheets.odd_game import ODD

GAME = GAMES["badassery"]
VALUES = {"name": "Иван", "talents.4.name": "Élan", "talents.4.stat": "bad", "notes": "\na\n"}
FILE = files.write(files.Contents(GAME.id, VALUES), GAME)


def again(data):
    contents = files.read(data)
    return files.write(contents, GAMES[contents.game_id])


def altered(sheet=(), **outer):
    document = json.loads(FILE)
    document["sheet"].update(sheet)
    return json.dumps(document | outer).encode()


def test_lists_are_nested_without_ids_or_removed_items():
    values = VALUES | {"gear.1.name": "Hat", "gear.1.removed": True, "_step": "kit"}
    sheet = json.loads(files.write(files.Contents(GAME.id, values), GAME))["sheet"]
    assert (sheet["talents"], sheet["gear"]) == ([{"name": "Élan", "stat": "bad"}], [])
    assert list(sheet) == list(GAME.fields)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_saved_again_by_a_windows_editor_imports_the_same(encoding):
    assert again(FILE.decode().replace("\n", "\r\n").encode(encoding)) == FILE


def test_a_whole_number_may_be_written_with_a_point():
    assert files.read(altered({"strong": 7.0})).values["strong"] == 7


def test_any_games_fields_make_the_round_trip(monkeypatch):
    monkeypatch.setitem(GAMES, ODD.id, ODD)
    values = {"name": "X", "cursed": True, "units.2.name": "Pikes", "units.2.figures": 9}
    data = files.write(files.Contents(ODD.id, values), ODD)
    pikes = {"name": "Pikes", "figures": 9, "size": "d6", "mounted": False}
    assert json.loads(data)["sheet"]["units"] == [pikes]
    assert again(data) == data


WORDS = st.text(st.characters(codec="utf-8", min_codepoint=1), max_size=8)
NAMES = st.sampled_from(["gear.x", "secrets@1", "_status", "_step", "id", "removed", "_unknown"])
JSON = st.recursive(
    st.none() | st.integers() | WORDS, lambda x: st.lists(x) | st.dictionaries(WORDS, x)
)


@given(st.dictionaries(NAMES | WORDS.map("x-{}".format), JSON, max_size=3))
def test_unknown_values_are_kept_at_every_level_and_never_reach_the_rules(unknown):
    data = altered(unknown | {"gear": [unknown | {"name": "Hat"}]}, **unknown)
    assert json.loads(again(data)) == json.loads(data)
    values = files.read(data).values
    assert not values.keys() & (unknown.keys() - {"_unknown"})
    assert len(GAME.sheet(values).items("gear")) == 1


@pytest.mark.parametrize("key", [*json.loads(FILE), *GAME.fields, "stat"])
def test_a_missing_or_doubled_field_is_refused_by_name(key):
    with pytest.raises(Refusal, match=f"has no “.*{key}”"):
        files.read(FILE.replace(f'"{key}":'.encode(), b'"other":', 1))
    with pytest.raises(Refusal, match=f"“{key}” twice"):
        files.read(FILE.replace(f'"{key}":'.encode(), f'"{key}": 1, "{key}":'.encode(), 1))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (altered(version=2, sheet={"strong": []}), "newer Napkin"),
        (altered(game="chess"), "no game “chess”"),
        (altered(format="other"), "“format”"),
        (altered(portrait="AAAA"), "“portrait”"),
        (altered(portrait="A"), "“portrait”"),
        (altered({"strong": "lots"}), "“sheet.strong”.*whole number"),
        (altered({"name": ""}), "“sheet.name”"),
        (altered({"gear": ["Hat"]}), "“sheet.gear.1”"),
        (altered({"gear": [{"name": "Hat"}] * 101}), "at most 100"),
        (altered(odd=float("nan")), "NaN"),
        (altered(odd="\x00"), "broken text"),
        (altered(odd="\ud800"), "broken text"),
        (altered(odd="x" * 1_000_001), "1,000,000"),
        (altered(odd=json.loads("[" * 400 + "]" * 400)), "“odd"),
        (b"[" * 100_000, "too deep"),
        (b"[]", "one JSON object"),
        (b"", "empty"),
        (FILE[:-20], "breaks at line"),
        (FILE.decode().encode("cp1251", "replace"), "UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, message):
    with pytest.raises(Refusal, match=message):
        files.read(data)
