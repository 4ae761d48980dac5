"""The family's passphrase, and what is made from it: a QR code's key, a browser's pass, and alerts' key."""

import hmac
import secrets
from dataclasses import dataclass, field
from importlib.resources import files

from gamenight.engine.names import spelling_of

WORDS_IN_PASSPHRASE = 4
_APOSTROPHES = str.maketrans("ʼ`´", "'''")


def passphrase_words() -> list[str]:
    """Common words that are spelled as they sound."""
    return (files(__package__) / "passphrase_words.txt").read_text("utf-8").split()


def new_passphrase() -> str:
    return " ".join(secrets.SystemRandom().sample(passphrase_words(), WORDS_IN_PASSPHRASE))


def _plain(phrase: str) -> str:
    """Phones add capitals, spaces and curled apostrophes of their own."""
    return "".join(spelling_of(phrase.translate(_APOSTROPHES)).split())


def _same(given: str, wanted: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), wanted.encode(errors="replace"))


@dataclass(frozen=True)
class Door:
    """A new passphrase makes every earlier key and pass useless."""

    passphrase: str = field(default_factory=new_passphrase, repr=False)
    secret: str = field(default_factory=secrets.token_hex, repr=False)

    def _sign(self, purpose: str) -> str:
        message = f"{purpose}\n{_plain(self.passphrase)}".encode(errors="replace")
        return hmac.new(self.secret.encode(), message, "sha256").hexdigest()

    @property
    def length(self) -> int:
        """Of what must be guessed."""
        return len(_plain(self.passphrase))

    @property
    def key(self) -> str:
        """80 bits: too many to guess, and few enough for a QR code that scans across a room."""
        return self._sign("key")[:20]

    @property
    def alerts_secret(self) -> bytes:
        """What alerts are signed by. So a new passphrase also ends those of anyone whom it shuts out."""
        return bytes.fromhex(self._sign("alerts"))

    def with_key(self, link: str) -> str:
        """A browser sends what follows `#` to no server, so the key is in no log and no Referer."""
        return f"{link}#key={self.key}"

    def pass_for(self, host: str) -> str:
        return self._sign(f"pass {host.lower()}")

    def is_passphrase(self, typed: str) -> bool:
        return _same(_plain(typed), _plain(self.passphrase))

    def is_key(self, key: str) -> bool:
        return _same(key, self.key)

    def is_pass(self, cookie: str, host: str) -> bool:
        return _same(cookie, self.pass_for(host))
