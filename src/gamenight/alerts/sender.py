"""Encrypts, signs and posts one message. It blocks, and its libraries are slow to import."""

import hmac
from contextlib import suppress
from datetime import timedelta
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat
from webpush import WebPush
from webpush.types import WebPushSubscription

from gamenight import clock
from gamenight.alerts.push_services import PushServices
from gamenight.alerts.subscriptions import Address, Subscription
from gamenight.engine.errors import Refused

KEPT_FOR = timedelta(hours=6)  # by the push service, for a phone that is off
SIGNATURE_REUSED_FOR = timedelta(hours=2)  # Apple asks for no more than one an hour
TIMEOUT = 10  # seconds


class Answer(NamedTuple):
    status: int  # 0 if the service could not be reached
    retry_after: float = 0  # seconds


class Sender:
    def __init__(self, secret: bytes, push_services: PushServices) -> None:
        self._secret, self._push_services = secret, push_services
        # 248 bits are always below the curve's order.
        key = ec.derive_private_key(int.from_bytes(secret[:31]) + 1, ec.SECP256R1())
        self._private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        self._public = key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
        self._signatures: dict[tuple[str | None, str], tuple[float, str]] = {}
        vapid = WebPush(self._private, self._public).vapid
        self.public_key = vapid.get_application_server_key(vapid.public_key)

    def check(self, address: Address) -> None:
        if not self._push_services.has(address.endpoint):
            raise Refused("This browser’s alerts go through a service that Game night does not know.")
        try:
            self._seal(address, "localhost", b"")
        except ValueError:
            raise Refused("This browser’s key for alerts is not valid.") from None

    def _seal(self, address: Address, host: str, message: bytes) -> tuple[bytes, dict[str, str]]:
        # Apple refuses a contact whose domain is not a real one, and the family's own is all that we know.
        push = WebPush(self._private, self._public, f"gamenight@{host}", int(KEPT_FOR.total_seconds()))
        sealed = push.get(message, WebPushSubscription.model_validate(address.model_dump()))
        return sealed.encrypted, {name: str(value) for name, value in sealed.headers.items()}

    def send(self, to: Subscription, topic: str, message: bytes) -> Answer:
        """It replaces any message on this topic that the service still holds."""
        self.check(to)  # again, since a restored database can hold anything
        body, headers = self._seal(to, to.host, message)
        signed_for = httpx.URL(to.endpoint).host, to.host
        if clock.age(self._signatures.get(signed_for, (0, ""))[0]) > SIGNATURE_REUSED_FOR:
            self._signatures[signed_for] = clock.timestamp(), headers["authorization"]
        headers |= {
            "authorization": self._signatures[signed_for][1],
            "content-type": "application/octet-stream",
            "topic": hmac.new(self._secret, topic.encode(), "sha256").hexdigest()[:32],
            "urgency": "high",
        }
        try:
            # As a stream, so that the answer's body is never read.
            with httpx.stream(
                "POST",
                to.endpoint,
                content=body,
                headers=headers,
                timeout=TIMEOUT,
                follow_redirects=False,
                verify=self._push_services.trust,
                trust_env=False,
            ) as response:
                return Answer(response.status_code, _seconds(response.headers.get("retry-after", "")))
        except httpx.HTTPError:
            return Answer(0)


def _seconds(retry_after: str) -> float:
    """The header holds a number or a date."""
    with suppress(ValueError, OverflowError):
        if retry_after.isdecimal():
            return float(retry_after)
        return parsedate_to_datetime(retry_after).timestamp() - clock.timestamp()
    return 0
