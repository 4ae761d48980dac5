"""A push service on loopback. It checks each message's signature, and decrypts it as RFC 8291 describes."""

import json
import os
import ssl
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from types import SimpleNamespace

import jwt
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

from gamenight.alerts.push_services import PushServices


def make_certificate(folder):
    """One file, with a key and its self-signed certificate for 127.0.0.1."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=gamenight tests")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
        .sign(key, SHA256())
    )
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    (file := folder / "loopback.pem").write_bytes(private + certificate.public_bytes(Encoding.PEM))
    return file


def _text(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


class Inbox:
    """One browser's subscription."""

    def __init__(self, endpoint):
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.address = {
            "endpoint": endpoint,
            "keys": {"p256dh": _text(self._public), "auth": _text(self._auth)},
        }
        self.answers = []  # the next statuses and headers, before it goes back to 201
        self.posts = []

    def decrypt(self, body):
        salt, theirs, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), _point(theirs))
        secret = HKDF(SHA256(), 32, self._auth, b"WebPush: info\0" + self._public + theirs).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2").decode()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        inbox, body = self.server.inboxes[self.path], self.rfile.read(int(self.headers["content-length"]))
        token, key = self.headers["authorization"].removeprefix("vapid t=").split(", k=")
        claims = jwt.decode(
            token, _point(urlsafe_b64decode(key + "=")), ["ES256"], audience="https://127.0.0.1"
        )
        text = inbox.decrypt(body)
        inbox.posts.append(
            SimpleNamespace(text=text, alert=json.loads(text), headers=self.headers, key=key, claims=claims)
        )
        self.server.open.wait()
        status, headers = inbox.answers.pop(0) if inbox.answers else (201, {})
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self, certificate):
        super().__init__(("127.0.0.1", 0), _Handler)
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._tls.load_cert_chain(certificate)
        self.host = f"127.0.0.1:{self.server_port}"
        self.alone = PushServices((self.host,), ssl.create_default_context(cafile=certificate))
        self.inboxes, self.connections = {}, 0
        self.open = threading.Event()  # while it is clear, no post is answered
        self.open.set()

    def get_request(self):
        connection, client = super().get_request()
        self.connections += 1
        return self._tls.wrap_socket(connection, server_side=True), client

    def new_inbox(self):
        path = f"/push/{len(self.inboxes)}"
        self.inboxes[path] = Inbox(f"https://{self.host}{path}")
        return self.inboxes[path]


@contextmanager
def push_service(certificate):
    with PushService(certificate) as service:
        threading.Thread(target=service.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield service
        finally:
            service.open.set()
            service.shutdown()
