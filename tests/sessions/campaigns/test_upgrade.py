"""Seats as 0.1.0 could leave them."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.server import Server

DATABASE = Path(__file__).parents[2] / "released/d779194/napkin.sqlite3.gz"


def test_an_upgrade_keeps_invites_and_ends_links_to_seats_whose_players_are_in(tmp_path):
    (file := tmp_path / "data/napkin.sqlite3").parent.mkdir()
    file.write_bytes(gzip.decompress(DATABASE.read_bytes()))

    def sql(query):
        with closing(sqlite3.connect(file)) as database, database:
            return database.execute(query).fetchall()

    sql("UPDATE play_seat SET link = id")
    sql("UPDATE accounts_player SET last_login = CASE name WHEN 'Pat' THEN NULL ELSE joined END")
    invites = sql("SELECT id, invite FROM play_campaign ORDER BY id")
    assert Server(tmp_path, DATABASE_URL="").run("migrate").returncode == 0
    assert sql("SELECT id, invite FROM play_campaign ORDER BY id") == invites
    assert not sql("SELECT id FROM play_campaign WHERE watch_invite = invite")
    linked = "SELECT DISTINCT name FROM play_seat JOIN accounts_player p ON p.id = player_id"
    assert sql(f"{linked} WHERE link NOT NULL") == [("Pat",)]


def test_an_upgrade_pins_a_starter_to_the_edition_that_was_being_played(tmp_path):
    (file := tmp_path / "data/napkin.sqlite3").parent.mkdir()
    file.write_bytes(gzip.decompress(DATABASE.read_bytes()))
    with closing(sqlite3.connect(file)) as database:
        with database:
            database.execute("UPDATE play_campaign SET game_id = 'close_shave' WHERE id = 1")
        assert Server(tmp_path, DATABASE_URL="").run("migrate").returncode == 0
        ((name,),) = database.execute(
            "SELECT definition ->> 'name' FROM play_campaign JOIN sheets_edition USING (game_id)"
            " WHERE id = 1"
        )
    assert name == "Close Shave"
