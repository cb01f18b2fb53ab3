"""A real nginx on loopback, with the `location` block that the manual gives."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
import trustme

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
MANUAL = Path(__file__).parents[1] / "docs/hosting.md"
CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    {folders}
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate both.pem;
        ssl_certificate_key both.pem;
        location / {{ return 418; }}
        {location}
    }}
}}
"""

needed = pytest.mark.skipif(not NGINX, reason="needs nginx: see .ci/run")


@contextmanager
def nginx(folder, port, upstream):
    location = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)[1]
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    config = CONFIG.format(
        port=port,
        location=location.replace(":8000", f":{upstream}"),
        folders=" ".join(f"{kind}_temp_path {kind};" for kind in kinds),
    )
    (folder / "nginx.conf").write_text(config)
    certificate = trustme.CA().issue_cert("napkin.test")
    certificate.private_key_and_cert_chain_pem.write_to_path(folder / "both.pem")
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while not is_listening(port):
                assert process.poll() is None
                time.sleep(0.05)
            yield
        finally:
            process.terminate()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
