"""Local stand-ins for Discord and for a push service, and a browser's end of a push."""

import base64
import json
import os
import threading
import time
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

HANG = "hang"


class Call(NamedTuple):
    path: str
    headers: dict
    body: bytes
    status: int | str
    at: float


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        status, headers, answer = service.answers.popleft() if service.answers else (200, {}, {})
        status = HANG if HANG in self.path else status
        heard = {name.lower(): value for name, value in self.headers.items()}
        service.calls.append(Call(self.path, heard, body, status, time.monotonic()))
        if status == HANG:
            service.closing.wait(60)
            return
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *args):
        pass


class StandIn(ThreadingHTTPServer):
    """It takes every call, unless told to `answer` otherwise or the path has "hang" in it."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls, self.answers, self.closing = [], deque(), threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def answer(self, status, headers=None, **body):
        self.answers.append((status, headers or {}, body))

    def webhook(self, token="secret-token"):
        return f"{self.url}/api/webhooks/123/{token}"

    @property
    def taken(self):
        return [call for call in self.calls if call.status == 200]

    @property
    def messages(self):
        return [json.loads(call.body) for call in self.taken]

    @property
    def texts(self):
        return [message["content"] for message in self.messages]


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


class Device:
    """It decrypts as RFC 8291 says."""

    def __init__(self, service, name=""):
        self.service, self.path = service, f"/push/{name}{os.urandom(4).hex()}"
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.public = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.keys = {"p256dh": encoded(self.public), "auth": encoded(self.auth)}
        self.endpoint = service.url + self.path

    @property
    def pushes(self):
        return [self.opened(call.body) for call in self.service.taken if call.path == self.path]

    @property
    def bodies(self):
        return [push["body"] for push in self.pushes]

    def opened(self, body):
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        theirs = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), sender)
        shared = self.key.exchange(ec.ECDH(), theirs)
        info = b"WebPush: info\0" + self.public + sender
        secret = HKDF(SHA256(), 32, self.auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        plain = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert plain.endswith(b"\2")
        return json.loads(plain[:-1])
