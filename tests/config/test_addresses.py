from types import SimpleNamespace

import ifaddr
import pytest
from django.core.exceptions import ImproperlyConfigured

from config import addresses
from config.addresses import Addresses


@pytest.mark.parametrize(
    ("typed", "origin", "path"),
    [
        (" HTTPS://Napkin.Example.org:443/ ", "https://napkin.example.org", ""),
        ("http://[::1]:8080", "http://[::1]:8080", ""),
        ("https://würfel.example", "https://xn--wrfel-kva.example", ""),
        ("https://a.test/Napkin", "https://a.test", "/Napkin"),
        ("https://a.test:8443/~me/games/", "https://a.test:8443", "/~me/games"),
    ],
)
def test_a_public_url_becomes_what_a_browser_would_send(typed, origin, path):
    assert addresses.origin_and_path(typed) == (origin, path)


@pytest.mark.parametrize(
    "typed",
    ["a.test", "ftp://a.test", "https://", "https://[", "https://a.test:x", "https://a.test//b",
     "https://a.test?x", "https://me@a.test", "https://a b", "https://a.test/<b>",
     "https://a.test/b#c"],
)  # fmt: skip
def test_a_public_url_that_could_not_work_is_refused(typed):
    with pytest.raises(ImproperlyConfigured, match="must look like"):
        addresses.origin_and_path(typed)


@pytest.fixture
def network(monkeypatch):
    def wire(default, **named):
        adapters = [
            SimpleNamespace(nice_name=name, ips=[ifaddr.IP(ip, 24, name)])
            for name, ip in {"lo": "127.0.0.1", **named}.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(addresses, "default_route", lambda: default)

    return wire


def test_friends_get_the_public_url_or_the_tunnel_or_else_the_home_networks_address(network):
    network("192.168.1.5", wlan0="192.168.1.5")
    assert Addresses("127.0.0.1", 80, "").for_friends is None
    assert Addresses("0.0.0.0", 81, "https://a.test").for_friends == "https://a.test"
    home = Addresses("0.0.0.0", 81, "")
    assert home.for_friends == "http://192.168.1.5:81"
    home.use_tunnel("https://b.test")
    assert (home.for_friends, home.for_host) == ("https://b.test", "http://127.0.0.1:81")


@pytest.mark.parametrize(
    ("default", "adapters"),
    [
        ("10.0.0.7", {"vboxnet0": "192.168.56.1", "docker0": "172.17.0.1", "en0": "10.0.0.7"}),
        ("10.8.0.2", {"tun0": "10.8.0.2", "en0": "10.0.0.7"}),
        (None, {"en1": "169.254.3.3", "en0": "10.0.0.7"}),
    ],
)
def test_the_home_network_is_the_default_route_unless_that_is_a_vpn(network, default, adapters):
    network(default, **adapters)
    assert addresses.network_addresses()[0] == "10.0.0.7"


@pytest.mark.django_db
def test_a_new_address_on_the_network_is_followed_without_a_restart(network, settings, client):
    network("192.168.1.5", wlan0="192.168.1.5")
    settings.ADDRESSES = home = Addresses("0.0.0.0", 81, "")
    settings.ALLOWED_HOSTS = home.names
    network("10.1.1.9", wlan0="10.1.1.9")
    assert client.get("/sign-in/", headers={"Host": "10.1.1.9:81"}).status_code == 200
    assert client.get("/sign-in/", headers={"Host": "192.168.1.5:81"}).status_code == 400
    assert home.for_friends == "http://10.1.1.9:81"
