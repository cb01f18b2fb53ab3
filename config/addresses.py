"""The addresses at which this server can be reached. A tunnel's and a home network's can change."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr
from django.core.exceptions import ImproperlyConfigured
from pydantic import HttpUrl, ValidationError

LOOPBACK = ["127.0.0.1", "localhost", "[::1]"]
EVERYWHERE = ["0.0.0.0", "::"]
FAR_AWAY = "192.0.2.1", 9  # set aside for examples, so only the default route leads there
VPN = re.compile(r"^(u?tun|tap|wg|zt|ppp)|tailscale|wireguard|wintun|zerotier|vpn", re.I)
PATH = re.compile(r"(/[\w.~-]+)*", re.ASCII)


class Addresses:
    """Each is an origin, with no path."""

    def __init__(self, host: str, port: int, public: str) -> None:
        self.host, self.port, self.public = host, port, public
        self.here = f"http://{'127.0.0.1' if host in EVERYWHERE else bracketed(host)}:{port}"
        self.tunnel = ""
        self.names: list[str] = []  # all that a Host header may say. This list is ALLOWED_HOSTS
        self.look_again()

    @property
    def for_host(self) -> str:
        return self.public or self.here

    @property
    def for_anyone(self) -> str:
        return self.public or self.tunnel

    @property
    def for_friends(self) -> str | None:
        """None when only this computer can reach the server."""
        network = self.look_again()
        return self.for_anyone or (f"http://{network[0]}:{self.port}" if network else None)

    def use_tunnel(self, address: str) -> None:
        self.tunnel = address
        self.look_again()

    def is_tunnel(self, host_header: str) -> bool:
        return f"https://{host_header.lower()}" == self.tunnel

    def look_again(self) -> list[str]:
        """Brings `names` up to date, and returns the addresses on the home network."""
        name = bracketed(self.host)
        if self.host in EVERYWHERE:
            network = network_addresses()
            machine = socket.gethostname().removesuffix(".local")
            own = [*network, machine, f"{machine}.local", "0.0.0.0"]
        else:
            network = [] if name in LOOPBACK or name.startswith("127.") else [name]
            own = [name]
        outside = [bracketed(urlsplit(self.for_anyone).hostname or "")] if self.for_anyone else []
        self.names[:] = [*LOOPBACK, *own, *outside]
        return network


def bracketed(host: str) -> str:
    """As a URL writes an IPv6 address."""
    return f"[{host}]" if ":" in host else host


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be its home network's first."""
    default = default_route()
    ranked = [
        (bool(VPN.search(adapter.nice_name)), ip != default, not ip.startswith("192.168."), ip)
        for adapter in ifaddr.get_adapters()
        for ip in (str(each.ip) for each in adapter.ips if each.is_IPv4)
        if not (IPv4Address(ip).is_loopback or IPv4Address(ip).is_link_local)
    ]
    return [ip for *_, ip in sorted(ranked)]


def default_route() -> str | None:
    """Connecting a datagram socket picks its address, and sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(FAR_AWAY)
        return str(probe.getsockname()[0])
    return None


def origin_and_path(url: str) -> tuple[str, str]:
    """Of a public URL, as a browser would send them. The path has no slash at its end."""
    with suppress(ValidationError):
        parsed = HttpUrl(url)  # parses as browsers do: lower case, punycode, no usual port
        bare, path = f"{parsed.scheme}://{parsed.host}", (parsed.path or "").removesuffix("/")
        for origin in (bare, f"{bare}:{parsed.port}"):
            if str(parsed).removesuffix("/") == origin + path and PATH.fullmatch(path):
                return origin, path
    raise ImproperlyConfigured(
        "the public URL must look like https://napkin.example.org or https://example.org/napkin, "
        f"not “{url}”."
    )
