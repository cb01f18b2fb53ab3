"""An HTTPS proxy on loopback, which stands in for a tunnel."""

import re
import select
import socket
import socketserver
import ssl
import threading
from contextlib import contextmanager, suppress

import trustme


class Relay(socketserver.BaseRequestHandler):
    def handle(self):
        proxy = self.server
        with (
            suppress(OSError),
            proxy.tls.wrap_socket(self.request, server_side=True) as browser,
            socket.create_connection(("127.0.0.1", proxy.upstream)) as napkin,
        ):
            while True:
                source = select.select([browser, napkin], [], [])[0][0]
                if not (data := source.recv(2**16)):
                    return
                if source is browser and not proxy.keeps_host:
                    data = re.sub(rb"\nHost: \S+", b"\nHost: 127.0.0.1:%d" % proxy.upstream, data)
                if source is browser and proxy.forwards:
                    data = re.sub(rb"\nHost: \S+", rb"\g<0>\r\nX-Forwarded-Proto: https", data)
                (napkin if source is browser else browser).sendall(data)


class Proxy(socketserver.ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True


@contextmanager
def https_proxy(port, upstream, keeps_host, forwards=False):
    with Proxy(("127.0.0.1", port), Relay) as proxy:
        proxy.upstream, proxy.keeps_host, proxy.forwards = upstream, keeps_host, forwards
        proxy.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        trustme.CA().issue_cert("napkin.test").configure_cert(proxy.tls)
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield
        finally:
            proxy.shutdown()
