"""`napkin --share`, with stand-ins for the programs."""

import signal
from urllib.parse import urlsplit

import httpx
import pytest

from sessions.features.sharing import installing, running
from sessions.features.sharing import tunnel as tunnels
from tests.config.helpers import refuses
from tests.server import Server
from tests.tunnels.programs import Programs, addresses, eventually


def through(address, path):
    parts = urlsplit(address)
    url = f"https://127.0.0.1:{parts.port}{path}"
    return httpx.get(url, headers={"Host": parts.netloc}, verify=False, trust_env=False)


def invite(server):
    (bot,) = server.bots("Gail")
    return bot.start().invite


@pytest.mark.parametrize(
    ("name", "domain"), [("cloudflared", ".trycloudflare.com"), ("tailscale", ".ts.net")]
)
def test_it_shares_through_whichever_is_installed_until_it_is_stopped(tmp_path, name, domain):
    programs = Programs(tmp_path, name)
    with Server(tmp_path, "--share", PATH=programs.path) as server:
        (address,) = addresses(server)
        assert domain in address
        assert "█" in server.printed
        assert server.printed_link.startswith(server.url)
        assert invite(server).startswith(f"{address}/join/")
        assert "Secure" in through(address, "/sign-in/").headers["Set-Cookie"]
        assert "Secure" not in httpx.get(f"{server.url}/sign-in/").headers["Set-Cookie"]
        assert server.stop(signal.SIGINT) == 0
        assert (len(programs.started), programs.running) == (1, [])


def test_nothing_is_shared_unless_it_is_asked_for_even_after_a_kill(tmp_path):
    programs = Programs(tmp_path, "cloudflared", "tailscale")
    with Server(tmp_path, "--share", "tailscale", PATH=programs.path) as server:
        (address,) = addresses(server)
        assert ".ts.net" in address
        server.stop(signal.SIGKILL)
        eventually(lambda: not programs.running)
        server.options = ()
        server.start()
        assert invite(server).startswith(server.url)
        stranger = httpx.get(f"{server.url}/sign-in/", headers={"Host": urlsplit(address).netloc})
        assert (stranger.status_code, len(programs.started)) == (400, 1)


def test_a_tunnel_that_dies_is_started_again_and_invites_follow_it(tmp_path):
    programs = Programs(tmp_path, "cloudflared")
    with Server(tmp_path, "--share", PATH=programs.path) as server:
        addresses(server)
        programs.behave("offline")
        programs.running[0].kill()
        eventually(lambda: "failed to request" in server.printed)
        assert invite(server).startswith(server.url)
        programs.behave("")
        old, new = addresses(server, 2)
        assert old != new
        assert "The address has changed" in server.printed
        assert invite(server).startswith(new)
        assert through(new, "/healthz").is_success


@pytest.mark.parametrize(
    ("name", "mode", "options", "said"),
    [
        ("cloudflared", "offline", [], "It said: failed to request quick Tunnel"),
        ("tailscale", "signed out", [], "Open it and sign in"),
        ("tailscale", "refused", [], "https://login.tailscale.com/f/funnel?node=abc123"),
        ("tailscale", "", ["cloudflare"], "cloudflared"),
        ("tailscale", "", ["--public-url", "https://a.test"], "has a public URL already"),
    ],
)
def test_a_tunnel_that_cannot_start_says_why(tmp_path, name, mode, options, said):
    (programs := Programs(tmp_path, name)).behave(mode)
    server = Server(tmp_path, PATH=programs.path)
    assert said in refuses(server, "--no-browser", "--port", str(server.port), "--share", *options)
    assert programs.running == []


def test_with_neither_program_it_says_how_to_get_each(tmp_path):
    server = Server(tmp_path, PATH=Programs(tmp_path).path)
    said = refuses(server, "--port", str(server.port), "--share")
    assert all(installing.advice(each).command in said for each in ("cloudflared", "tailscale"))


@pytest.mark.parametrize(
    ("system", "chip", "command"),
    [
        ("Windows", "AMD64", "winget install --id Cloudflare.cloudflared"),
        ("Darwin", "arm64", "brew install cloudflared"),
        ("Darwin", "x86_64", "cloudflared-darwin-amd64.tgz"),
        ("Linux", "aarch64", "cloudflared-linux-arm64 "),
        ("Linux", "armv7l", "cloudflared-linux-armhf "),
    ],
)
def test_the_advice_is_for_this_system(monkeypatch, system, chip, command):
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr("platform.machine", lambda: chip)
    assert command in " ".join(installing.advice("cloudflared"))


@pytest.fixture
def programs(tmp_path, monkeypatch):
    programs = Programs(tmp_path, "cloudflared", "tailscale")
    monkeypatch.setenv("PATH", programs.path)
    monkeypatch.setattr(running, "CHECK_EVERY", 0.1)
    return programs


@pytest.fixture
def tunnel(programs):
    yield (tunnel := tunnels.Tunnel())
    tunnel.stop()
    assert programs.running == []


def test_an_address_is_not_used_until_it_is_connected(tunnel, programs, monkeypatch):
    programs.behave("blocked")
    tunnel.start("cloudflare")
    eventually(lambda: programs.started)
    monkeypatch.setattr(running, "PATIENCE", 3)
    eventually(lambda: tunnel.status.stage != "starting")
    assert (tunnel.status.stage, tunnel.status.address) == ("failed", "")
    assert "did not connect in time" in tunnel.status.trouble


def test_a_program_that_lives_on_without_its_tunnel_is_replaced(tunnel, programs, monkeypatch):
    tunnel.start("cloudflare")
    old = eventually(lambda: tunnel.status.address)

    def recover(status):
        monkeypatch.setattr(running, "PATIENCE", 60)
        programs.behave("")

    tunnel.listeners.append(recover)
    programs.behave("forgotten")
    monkeypatch.setattr(running, "PATIENCE", 0.3)
    eventually(lambda: tunnel.status.address not in ("", old))
    assert (tunnel.has_moved, len(programs.running)) == (True, 1)


def test_funnel_is_waited_for_while_it_is_turned_on_and_keeps_its_address(tunnel, programs):
    programs.behave("not enabled")
    tunnel.start("tailscale")
    tunnel.start("tailscale")  # a second tap
    assert eventually(lambda: tunnel.status.set_up_link).endswith("node=abc123")
    programs.behave("")
    address = eventually(lambda: tunnel.status.address)
    programs.running[0].kill()
    eventually(lambda: len(programs.started) == 2 and tunnel.status.stage == "up")
    assert (tunnel.status, tunnel.has_moved) == (("up", address, "", ""), False)


def test_a_program_s_last_words_leave_out_the_requests_that_it_failed():
    said = "2027-01-01T00:00:00Z ERR Request failed dest=https://a.invalid/join/KEY/\nNo route\n"
    assert running.last_words(said) == "It said: No route"
