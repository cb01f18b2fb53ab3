import shutil
import zipfile
from datetime import date, timedelta

import pytest
from django.utils import timezone

from accounts import links
from config.backups import archive, daily, keeping
from config.backups.models import Rota
from config.installation.models import Installation
from sessions.features.transfer import deliveries
from sessions.plumbing import disk
from tests.config.helpers import succeeds
from tests.server import Server
from tests.services import wait_for


@pytest.fixture
def folder(transactional_db):
    Installation.objects.create(secret_key="for tests")
    yield archive.folder()
    shutil.rmtree(archive.folder())


def on(day, kept=3):
    return keeping.add(date(2030, 1, day), kept)


def days(folder):
    return sorted(int(file.name.split("-")[3]) for file in folder.glob("daily-2030-*"))


def test_a_server_backs_up_unasked_and_the_file_restores(tmp_path):
    server = Server(tmp_path, NAPKIN_BACKUPS_KEPT="")
    (gail,) = server.bots("Gail")
    with server:
        gail.start().say("Remember me")
        (file,) = wait_for(lambda: list(tmp_path.glob("data/backups/daily-*")))
        gail.say("Forget me")
    succeeds(server, "restore", file, "--replace")
    with server:
        assert gail.events()[-1]["pieces"] == ["Remember me"]


def test_only_the_newest_are_kept_and_no_other_file_is_touched(folder, gail):
    others = [archive.set_aside("upgrade"), folder / "daily-2020-01-01-0123abcd.zip"]
    others.append(folder / f"{keeping.name('2020-01-01')}.keep")
    for other in (*others, draft := folder / f".{keeping.name('2030-01-01')}.killed"):
        other.touch()
    for day in range(1, 6):
        gail.say(f"Day {day}")
        on(day)
    assert days(folder) == [3, 4, 5]
    assert all(other.exists() for other in others)
    assert not draft.exists()


def test_days_without_play_push_nothing_out(folder, gail):
    on(1)
    gail.say("Our one evening")
    for day in range(2, 9):
        links.sign_in_path(gail.player, links.FOR_A_DEVICE)
        gail.browser.force_login(gail.player)
        on(day)
    assert days(folder) == [1, 8]


def test_a_second_backup_in_a_day_leaves_the_first(folder, gail):
    before = on(1).read_bytes()
    gail.say("As if restored")
    assert on(1).read_bytes() == before


def test_a_backup_is_kept_though_the_clock_once_ran_ahead(folder, gail):
    on(20, kept=1)
    gail.say("Hello")
    assert on(1, kept=1).exists()


def test_a_backup_holds_no_half_sent_file(folder, gail):
    deliveries.add(deliveries.begin(gail.player, 10**6), 0, bytes(deliveries.PIECE))
    with zipfile.ZipFile(on(1)) as backup:
        assert {backup.read(f"{table}.jsonl") for table in archive.PASSING} == {b""}


def test_a_nearly_full_disk_is_left_to_play_and_keeps_its_backups(folder, gail, monkeypatch):
    on(1, kept=1)
    monkeypatch.setattr(disk, "SPARE", shutil.disk_usage(folder).total)
    with pytest.raises(OSError, match="nearly full"):
        on(2, kept=1)
    assert days(folder) == [1]


def test_an_empty_server_makes_none(folder):
    daily.attend()
    assert not any(folder.iterdir())


def test_zero_turns_them_off(folder, gail, settings):
    settings.BACKUPS_KEPT = 0
    daily.attend()
    assert not any(folder.iterdir())
    assert "These are off" in gail.browser.get("/backups/").text


def test_one_process_has_the_turn_until_it_has_had_its_time(folder):
    assert [daily.take_turn(), daily.take_turn()] == [True, False]
    for due in (timezone.now(), timezone.now() + timedelta(days=400)):
        Rota.objects.update(due=due)
        assert daily.take_turn()


@pytest.mark.causes_errors("The daily backup failed")
def test_a_failure_is_logged_and_shown_to_the_host_until_one_works(folder, gail, pat, caplog):
    folder.rmdir()
    folder.touch()  # a file, where the folder should be
    daily.attend()
    folder.unlink()
    assert "The daily backup failed: File exists" in caplog.text
    assert "The daily backup failed" in gail.browser.get("/").text
    assert "backup" not in pat.browser.get("/").text.lower()
    Rota.objects.update(due=timezone.now())
    daily.attend()
    (file,) = folder.iterdir()
    page = gail.browser.get("/backups/").text
    assert file.name in page
    assert "failed" not in page
    assert not daily.take_turn()
