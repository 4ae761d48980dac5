"""A short text that is the same for a game in a file and for the result that was stored from it."""

from collections.abc import Iterable
from datetime import datetime
from hashlib import sha256

from gamenight.games.names import spelling_of


def digest_of(game: str, played: datetime, seats: Iterable[tuple[str, int, bool]]) -> str:
    """Each seat is a name as it was written, a score, and whether it won."""
    plain = sorted(f"{spelling_of(name)} {score} {won}" for name, score, won in seats)
    return sha256("\n".join([game, played.date().isoformat(), *plain]).encode()).hexdigest()[:24]
