"""One data folder, with DATABASE_URL coming and going."""

import json
import shutil
import subprocess
from pathlib import Path

import httpx
import pytest

from tests import services
from tests.config.helpers import refuses, succeeds
from tests.config.test_backups import SQLITE
from tests.server import Guest, Server


def wont_start(server):
    return refuses(server, "--no-browser", "--port", str(server.port))


@services.needed
def test_a_move_to_postgresql_and_back_never_opens_the_wrong_database(tmp_path):
    docker = {"NAPKIN_IN_DOCKER": "true"}
    small, big = Server(tmp_path, **SQLITE, **docker), Server(tmp_path, **docker)
    with small:
        (gail,) = small.bots("Gail")
        ann = Guest(small, gail.start().invite)
        assert "Stop it first" in refuses(big, "move_to_postgresql")
    assert "napkin move_to_postgresql" in wont_start(big)
    for command in (["backup", "games.zip"], ["token", "Bot"]):
        assert "PostgreSQL has no players" in refuses(big, *command)
    assert "Set DATABASE_URL" in refuses(small, "move_to_postgresql")

    succeeds(big, "move_to_postgresql")
    with big:
        assert httpx.get(f"{big.url}/account/", headers=ann.headers).is_success
        gail.through(big).say("In PostgreSQL")
    assert "players here already" in refuses(big, "move_to_postgresql")
    succeeds(big, "backup", "games.zip")
    assert "not its first start" in wont_start(Server(tmp_path))  # on another, empty one
    assert "DATABASE_URL is not set" in wont_start(small)
    for command in (["backup", "games.zip"], ["restore", "games.zip", "--replace"]):
        assert "DATABASE_URL is not set" in refuses(small, *command)

    succeeds(small, "switch_database")
    assert "into SQLite" in succeeds(small, "restore", "games.zip", "--replace").stdout
    with small:
        assert gail.events()[-1]["pieces"] == ["In PostgreSQL"]
    assert "went back to SQLite" in wont_start(big)


@services.needed
def test_outside_docker_a_backup_and_a_restore_move_a_server_either_way(tmp_path):
    small, big = Server(tmp_path, **SQLITE), Server(tmp_path)
    small.bots("Gail")
    succeeds(small, "backup", "games.zip")
    succeeds(big, "restore", "games.zip")
    succeeds(big, "backup", "games.zip")
    assert "Using SQLite now" in succeeds(small, "restore", "games.zip", "--replace").stderr


def test_each_command_warns_of_the_other_database_until_a_server_has_used_this_one(tmp_path):
    small = Server(tmp_path, **SQLITE)
    small.bots("Gail")
    (tmp_path / "data/database").write_text("postgresql")
    for _ in range(2):
        assert "Using SQLite now" in succeeds(small, "backup", "games.zip").stderr
    with small:
        assert "Using SQLite now" not in succeeds(small, "backup", "games.zip").stderr


@services.needed
def test_a_host_can_go_on_with_an_empty_postgresql(tmp_path):
    small, big = Server(tmp_path, **SQLITE), Server(tmp_path)
    small.bots("Gail")
    assert "napkin switch_database" in wont_start(big)
    succeeds(big, "switch_database")
    for _ in range(2):
        with big:
            assert "Sign in:" in big.printed


def test_the_manuals_line_gives_every_compose_command_postgresql(tmp_path):
    root, line = Path(__file__).parents[2], "COMPOSE_FILE=compose.yaml:compose.several.yaml"
    compose = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    if not shutil.which(compose[0]) or subprocess.run([*compose, "version"]).returncode:
        pytest.skip("needs Docker Compose")
    assert line in (root / "docs/hosting.md").read_text()
    deploy = shutil.copytree(root / "deploy", tmp_path / "deploy")
    lines = [line, "NAPKIN_DOMAIN=napkin.test", "NAPKIN_SECRET_KEY=k", "POSTGRES_PASSWORD=p"]
    (deploy / ".env").write_text("\n".join(lines))
    config = subprocess.check_output([*compose, "config", "--format=json"], cwd=deploy)
    napkin = json.loads(config)["services"]["napkin"]
    assert napkin["environment"]["DATABASE_URL"] == "postgres://napkin:p@postgres/napkin"
    assert [each["source"] for each in napkin["volumes"]] == ["data"]  # with the SQLite file
