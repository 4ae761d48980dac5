"""A short text that is the same for a game in a file and for the result that was stored from it."""

from collections.abc import Iterable
from datetime import datetime
from hashlib import sha256

from sqlalchemy import Connection, false, select

from gamenight.engine.names import spelling_of
from gamenight.storage.schema import results

_AS_IMPORTED = "as imported"


def digest_of(game: str, played: datetime, seats: Iterable[tuple[str, int, bool]]) -> str:
    """Each seat is a name as it was written, a score, and whether it won."""
    plain = sorted(f"{spelling_of(name)} {score} {won}" for name, score, won in seats)
    return sha256("\n".join([game, played.date().isoformat(), *plain]).encode()).hexdigest()[:24]


def as_imported(key: int, digest: str) -> str:
    """The fingerprint of an imported result that was fixed by hand, by which its file still finds it."""
    return f"{_AS_IMPORTED} {key} {digest}"


def fixed_since_import(connection: Connection) -> dict[int, str]:
    """The digest of what each such result was at first, by its id."""
    query = select(results.c.id, results.c.fingerprint).where(
        results.c.fingerprint.between(f"{_AS_IMPORTED} ", f"{_AS_IMPORTED}!"), results.c.withdrawn == false()
    )
    return {key: fingerprint.split()[-1] for key, fingerprint in connection.execute(query)}
