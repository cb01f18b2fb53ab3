"""How to get a tunnel's program on this system, and where it then is."""

import os
import platform
from typing import NamedTuple

RELEASES = "https://github.com/cloudflare/cloudflared/releases/latest/download"
CHIPS = {"x86_64": "amd64", "aarch64": "arm64", "armv7l": "armhf", "armv6l": "arm", "i686": "386"}


class Advice(NamedTuple):
    command: str  # to paste into a terminal
    then: str = ""


def advice(executable: str) -> Advice:
    chip = CHIPS.get(platform.machine(), platform.machine())
    sign_in = "Then open Tailscale and sign in."
    match executable, platform.system():
        case "cloudflared", "Windows":
            return Advice("winget install --id Cloudflare.cloudflared")
        case "cloudflared", "Darwin":
            fetch = f"curl -fL {RELEASES}/cloudflared-darwin-{chip}.tgz"
            unpack = f"sudo mkdir -p /usr/local/bin && {fetch} | sudo tar xz -C /usr/local/bin"
            return Advice("brew install cloudflared", f"Without Homebrew: {unpack}")
        case "cloudflared", _:
            file = "/usr/local/bin/cloudflared"
            fetch = f"sudo curl -fL -o {file} {RELEASES}/cloudflared-linux-{chip}"
            return Advice(f"{fetch} && sudo chmod +x {file}")
        case _, "Windows":
            return Advice("winget install --id Tailscale.Tailscale", sign_in)
        case _, "Darwin":
            return Advice("open https://tailscale.com/download/mac", sign_in)
    return Advice(
        "curl -fsSL https://tailscale.com/install.sh | sh",
        "Then sign in: sudo tailscale up --operator=$USER",
    )


def folders() -> list[str]:
    match platform.system():
        case "Windows":
            usual = [
                r"%ProgramFiles(x86)%\cloudflared",
                r"%ProgramFiles%\cloudflared",
                r"%ProgramFiles%\Tailscale",
                r"%LOCALAPPDATA%\Microsoft\WinGet\Links",
            ]
            return [os.path.expandvars(each) for each in usual]
        case "Darwin":
            app = "/Applications/Tailscale.app/Contents/MacOS"
            return ["/opt/homebrew/bin", "/usr/local/bin", app]
    return []
