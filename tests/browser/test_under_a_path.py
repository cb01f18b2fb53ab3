"""Napkin at https://example.org/napkin, behind nginx."""

import httpx
import pytest
from playwright.sync_api import expect

from tests import nginx
from tests.browser import people
from tests.browser.test_evening import play_the_evening
from tests.server import Server, free_port

pytestmark = nginx.needed


@pytest.mark.causes_errors("502")  # while it is restarted
def test_everything_is_served_under_the_path(tmp_path, new_page):
    port, pages, asked, failed = free_port(), [], set(), []
    url = f"https://napkin.test:{port}/napkin"

    def watched_page(*device):
        pages.append(page := new_page(*device, ignore_https_errors=True))
        page.on("request", lambda request: asked.add(request.url))
        page.on("response", lambda got: got.status in (404, 418) and failed.append(got.url))
        return page

    server = Server(tmp_path, "--public-url", url)
    with server, nginx.nginx(tmp_path, port, server.port):
        play_the_evening(server, watched_page)
        host = pages[0]
        people.show(host, "Board")
        expect(host.locator("#board canvas[data-part=wet]")).to_be_visible()
        expect(host.locator("#board h2")).to_have_text("The napkin")
        assert {(c["path"], c["secure"]) for c in host.context.cookies()} == {("/napkin/", True)}
        assert server.run("link").stdout.startswith(f"{url}/sign-in/")

        (bot,) = server.bots("Bot")
        bot.http.base_url = f"https://127.0.0.1:{port}/napkin"
        assert bot.start().invite.startswith(f"{url}/join/")
        assert "detail" in bot.http.get("/api/nothing").json()
        assert all(
            each.startswith("/napkin/api/")
            for each in bot.http.get("/api/openapi.json").json()["paths"]
        )
        assert bot.http.get("/healthz").is_success
        manifest = bot.http.get("/manifest.webmanifest").json()
        assert manifest["start_url"] == manifest["scope"] == "/napkin/"
        assert bot.http.get(manifest["icons"][0]["src"].removeprefix("/napkin")).is_success
        assert httpx.get(server.url).headers["Location"] == "/napkin/"

        host.goto(f"{url}/api/docs")
        expect(host.get_by_text("/napkin/api/campaigns").first).to_be_visible()
        host.goto(f"{url}/sign-out/")
        people.press(host, "Sign out")
        assert not any("session" in each["name"] for each in host.context.cookies())
    assert failed == []
    assert [each for each in asked if not each.startswith((f"{url}/", "blob:", "data:"))] == []
