"""Each person's color and emblem, as one number that stays theirs in every game."""

from collections.abc import Callable
from zlib import crc32

from sqlalchemy import Connection

from gamenight.engine.names import spelling_of
from gamenight.play.setup import Seat
from gamenight.storage.settings import read_setting, write_setting

MOST_REMEMBERED = 1_000
_SETTING = "badges"


def _bot_badge(name: str) -> int:
    return crc32(spelling_of(name).encode()) % MOST_REMEMBERED


class Badges:
    """Numbers are given out in order, so a family's first names all look different."""

    def __init__(
        self, connection: Connection, save_later: Callable[[Callable[[Connection], None]], None]
    ) -> None:
        self._numbers: dict[str, int] = read_setting(connection, _SETTING) or {}
        self._save_later = save_later

    def of(self, name: str) -> int:
        if name and spelling_of(name) not in self._numbers:
            self._give(name, max(self._numbers.values(), default=-1) + 1)
        return self._numbers.get(spelling_of(name), _bot_badge(name))

    def of_seat(self, seat: Seat) -> int:
        return _bot_badge(seat.name) if seat.own_bot else self.of(seat.name)

    def keep_through_rename(self, old: str, new: str) -> None:
        if spelling_of(old) in self._numbers:
            self._give(new, self.of(old))

    def forget(self, name: str) -> None:
        """Whoever takes this name next gets a badge of their own."""
        self._keep({known: number for known, number in self._numbers.items() if known != spelling_of(name)})

    def _give(self, name: str, number: int) -> None:
        if len(self._numbers) < MOST_REMEMBERED:
            self._keep(self._numbers | {spelling_of(name): number})

    def _keep(self, numbers: dict[str, int]) -> None:
        self._numbers = numbers
        self._save_later(lambda connection: write_setting(connection, _SETTING, numbers))
