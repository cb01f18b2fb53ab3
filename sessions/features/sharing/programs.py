"""The two programs that can make a tunnel: how to start each, and read what it says."""

import json
import os
import re
import shutil
import socket
import subprocess
from abc import ABC, abstractmethod
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

from django.conf import settings

from sessions.features.sharing import installing


class Program(ABC):
    """One run of it."""

    name: str
    title: str
    executable: str
    about: str
    address: re.Pattern[str]  # in all that it has said. Found only once it is connected

    def __init__(self) -> None:
        self.file = self.find() or self.executable
        self.environment = dict(os.environ)

    @classmethod
    def find(cls) -> str | None:
        """Also where its installer puts it, since a server that is running keeps its old PATH."""
        places = os.pathsep.join([*os.get_exec_path(), *installing.folders()])
        return shutil.which(cls.executable, path=places)

    @abstractmethod
    def command(self, target: str) -> list[str]: ...

    @abstractmethod
    def trouble(self) -> str:
        """Why it carries nothing just now, if it doesn't."""

    def obstacle(self) -> str:
        """Why it is no use starting it."""
        return ""

    def set_up_link(self, said: str) -> str:
        """A page where its user must do something first."""
        return ""


class Cloudflared(Program):
    name, title, executable = "cloudflare", "Cloudflare", "cloudflared"
    about = "Needs no account. The address is new each time."
    address = re.compile(
        r"quick Tunnel has been created.*?(https://[\w.:-]+).*Registered tunnel connection", re.S
    )

    def __init__(self) -> None:
        super().__init__()
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]
        # Its own variables could name another tunnel, or silence it. Left to itself, a quick
        # tunnel tries only QUIC, which many networks block.
        others = {k: v for k, v in os.environ.items() if not k.startswith("TUNNEL_")}
        self.environment = others | {"TUNNEL_TRANSPORT_PROTOCOL": "auto"}

    def command(self, target: str) -> list[str]:
        # Or the rules in the host's own file would be followed, and expose something else.
        (config := settings.DATA_DIR / "cloudflared.yml").write_text("{}\n")
        options = ["--config", str(config), "--no-autoupdate"]
        options += ["--metrics", f"127.0.0.1:{self.port}", "--url", target]
        return [self.file, "tunnel", *options]

    def trouble(self) -> str:
        """After a long sleep the tunnel is gone, but the program goes on trying it for ever."""
        metrics = HTTPConnection("127.0.0.1", self.port, timeout=2)
        with suppress(OSError, HTTPException), closing(metrics):
            metrics.request("GET", "/ready")
            if metrics.getresponse().status == 503:
                return "It has lost its connection to Cloudflare."
        return ""


class Tailscale(Program):
    name, title, executable = "tailscale", "Tailscale Funnel", "tailscale"
    about = "Needs a free account. The address stays, so everyone stays signed in."
    address = re.compile(r"Available on the internet:\s+(https://[\w.:-]+)[/\s]")

    def command(self, target: str) -> list[str]:
        """In the foreground, so that the funnel ends with the program."""
        return [self.file, "funnel", target.removeprefix("http://127.0.0.1:")]

    def trouble(self) -> str:
        try:
            asked = subprocess.run([self.file, "status", "--json"], capture_output=True, timeout=5)
            state = json.loads(asked.stdout)["BackendState"]
        except (OSError, subprocess.TimeoutExpired, ValueError, LookupError):
            return "Tailscale is not running. Start it."
        advice = "Tailscale is not connected. Open it and sign in, or run “tailscale up”."
        return "" if state == "Running" else advice

    def obstacle(self) -> str:
        return self.trouble()

    def set_up_link(self, said: str) -> str:
        found = re.search(r"https://login\.tailscale\.com/\S+", said)
        return found[0] if found else ""


PROGRAMS: dict[str, type[Program]] = {each.name: each for each in (Cloudflared, Tailscale)}
