"""A campaign that no one request could hold goes out and comes in, and then into a backup."""

import itertools
import zipfile
from contextlib import ExitStack

import httpx
import psutil
import pytest
from playwright.sync_api import expect

from tests import services
from tests.browser import people
from tests.browser.people import press
from tests.config.helpers import succeeds
from tests.server import Server
from tests.services import wait_for

MAPS = """
import io, os
from PIL import Image
from sessions.models import Campaign
from sheets.models import Picture

for number in range(6):
    noise = Image.frombytes("RGB", (1024, 1024), os.urandom(3 * 2**20))
    noise.resize((2048, 2048)).save(file := io.BytesIO(), "WEBP", quality=100, method=0)
    picture = Picture.objects.store(file.getvalue())
    Campaign.objects.shared().get().boards.create(name=f"Map {number}", background=picture)
"""


def exported(server, campaign):
    address = f"{server.url}/campaigns/{campaign}/file/"
    return httpx.get(address, cookies=server.cookies, timeout=120).content


@pytest.fixture(scope="module")
def big(tmp_path_factory, browser):
    with Server(tmp_path_factory.mktemp("big"), NAPKIN_PICTURE_MB="10") as server:
        page = browser.new_page()
        people.claim_server(page, server.printed_link)
        people.start_campaign(page)
        succeeds(server, "shell", "-c", MAPS)
        server.host = page.context.storage_state()
        server.cookies = {each["name"]: each["value"] for each in server.host["cookies"]}
        server.file = server.folder / "big.napkin"
        server.file.write_bytes(exported(server, 1))
        page.close()
        assert server.file.stat().st_size > 40 * 2**20
        yield server


def test_an_export_comes_in_though_pieces_and_answers_are_lost(big, new_page):
    def unreliably(route):
        number, url = next(numbers), route.request.url
        sizes.append(len(route.request.post_data_buffer or b""))
        if number == 3:
            return route.abort()
        # Where there are several processes, each request goes to another.
        there = next(processes).url
        headers = route.request.headers | {"origin": there}
        answer = route.fetch(url=url.replace(big.url, there), headers=headers)
        return route.abort() if number == 6 else route.fulfill(response=answer)

    with ExitStack() as stack:
        servers = [big]
        if services.DATABASE_URL:
            (apart := big.folder / "apart").mkdir()
            servers.append(stack.enter_context(Server(apart, **big.variables)))
        numbers, processes, sizes = itertools.count(), itertools.cycle(servers), []
        page = new_page(people.PHONE, storage_state=big.host)
        page.route("**/deliveries/**", unreliably, times=8)
        page.goto(f"{big.url}/campaigns/import/")
        page.get_by_label("Campaign file").set_input_files(big.file)
        press(page, "Import")
        expect(page.get_by_role("progressbar", name="Step 1 of 2")).to_be_visible()
        expect(page.get_by_label("Invite link")).to_be_visible(timeout=120_000)
    assert max(sizes) < 1_000_000
    assert exported(big, 2) == big.file.read_bytes()


def test_a_wrong_file_is_refused_and_another_can_be_chosen(big, new_page):
    page = new_page(storage_state=big.host)
    page.goto(f"{big.url}/campaigns/import/")
    for content, reason in [(b"{}", "not a Napkin campaign"), (b"\x1f\x8b", "cut short")]:
        file = {"name": "a.napkin", "mimeType": "text/plain", "buffer": content}
        page.get_by_label("Campaign file").set_input_files(file)
        press(page, "Import")
        expect(page.get_by_role("alert")).to_contain_text(reason)


def test_the_host_downloads_a_backup_that_restores_and_leaves_no_file(big, new_page, tmp_path):
    page = new_page(people.PHONE, storage_state=big.host)
    page.goto(big.url)
    page.get_by_role("link", name="Backups").click()
    for _ in range(2):  # the button must not stay busy
        with page.expect_download() as download:
            press(page, "Download a backup")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert not list(big.folder.glob("data/**/*.zip*"))
    succeeds(Server(tmp_path), "restore", file)
    with zipfile.ZipFile(file) as backup:
        assert b"Map 5" in backup.read("play_board.jsonl")


@pytest.mark.causes_errors("Exception inside application")
@pytest.mark.parametrize("stopped", ["browser", "worker"])
def test_a_download_that_is_cut_off_ends_at_both_sides(big, stopped):
    cookies = big.cookies
    (token,) = (value for name, value in cookies.items() if "csrf" in name)
    server = psutil.Process(big.process.pid)
    before = set(server.children(recursive=True))
    headers = {"X-CSRFToken": token}
    with httpx.stream("POST", f"{big.url}/backups/", cookies=cookies, headers=headers) as answer:
        next(pieces := answer.iter_bytes())
        (worker,) = set(server.children(recursive=True)) - before
        if stopped == "worker":
            worker.kill()
            with pytest.raises(httpx.TransportError):
                list(pieces)
    wait_for(lambda: not services.is_running(worker), seconds=10)
