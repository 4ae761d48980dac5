"""What the TV at /tv shows. It is worked out from the stored tables, so a restart changes nothing."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Connection

from gamenight import clock
from gamenight.engine.registry import is_game
from gamenight.play import stored
from gamenight.play.rematch import STILL_PLAYING
from gamenight.play.setup import Setup
from gamenight.play.stored import TableRow

MONTH = "/tv/month"
BUSY = timedelta(minutes=3)  # a table played this lately keeps the screen from its equals
RESULT_KEEPS_SCREEN = timedelta(minutes=1)  # from other games
RESULT_SHOWN = timedelta(minutes=5)
LOBBY_SHOWN = timedelta(minutes=15)
EVENT_SHOWN = timedelta(days=7)  # between games, so that one that nobody ended gives the month back


@dataclass(frozen=True)
class Event:
    id: int
    age: timedelta
    ended_for: timedelta | None

    @property
    def screen(self) -> str:
        return f"/events/{self.id}/screen"


@dataclass(frozen=True)
class _Table:
    row: TableRow
    setup: Setup
    event: Event | None

    @property
    def screen(self) -> str:
        return self.event.screen if self.event else f"/t/{self.row.code}/screen"

    @property
    def idle_for(self) -> timedelta:
        return clock.age(self.row.updated_utc)

    @property
    def is_open(self) -> bool:
        if self.row.status == "lobby":
            return self.idle_for < LOBBY_SHOWN and any(seat.key for seat in self.setup.seats)
        return self.row.status == "playing"

    @property
    def interest(self) -> tuple[bool, bool, bool]:
        """An event, then a game between people, then a lobby, then one person against the computer."""
        shared = self.row.status == "lobby" or sum(not seat.own_bot for seat in self.setup.seats) > 1
        return self.event is not None, shared, self.row.status == "playing"


def _recent_tables(connection: Connection, events: list[Event], damaged: set[str]) -> list[_Table]:
    """Newest first, without lessons and practice."""
    going_on = {event.id: event for event in events if event.ended_for is None}
    tables = []
    for row in stored.played_within(connection, STILL_PLAYING):
        with suppress(ValueError):
            setup = Setup.model_validate_json(row.setup)
            if setup.counts and is_game(row.game) and row.code not in damaged:
                tables.append(_Table(row, setup, going_on.get(setup.family_event or 0)))
    return [table for table in tables if table.is_open or table.row.status == "finished"]


def screen_to_show(connection: Connection, showing: str, events: list[Event], damaged: set[str]) -> str:
    """The address for a TV that now shows the address `showing`. `events` are the latest, newest first."""
    for event in events:
        if event.screen == showing and event.ended_for is not None and event.ended_for < RESULT_SHOWN:
            return showing
    tables = _recent_tables(connection, events, damaged)
    busy = [table for table in tables if table.is_open and table.idle_for < BUSY]
    result = next((one for one in tables if one.screen == showing and not (one.is_open or one.event)), None)
    if result:
        if rematch := next((table for table in busy if table.row.code == result.setup.rematch), None):
            return rematch.screen
        if result.idle_for < RESULT_KEEPS_SCREEN:
            return showing
    if busy:
        return max(busy, key=lambda table: (table.interest, table.screen == showing)).screen
    if result and result.idle_for < RESULT_SHOWN:
        return showing
    # A round of real cards can be long. But a quiet table was probably left if another has finished since.
    if tables and (tables[0].is_open or tables[0].event):
        return tables[0].screen
    return next((one.screen for one in events if one.ended_for is None and one.age < EVENT_SHOWN), MONTH)
