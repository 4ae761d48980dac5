"""The base of online tables and scorepads. A change is stored before it is applied or sent to anyone."""

import asyncio
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from datetime import date, timedelta
from time import monotonic
from typing import NamedTuple

from pydantic import BaseModel
from sqlalchemy import Connection

from gamenight import clock
from gamenight.engine.names import isolated
from gamenight.engine.registry import GAMES
from gamenight.engine.sheet import Sheet, Sides
from gamenight.history.results import Placing
from gamenight.people.people import People, people_in
from gamenight.play.listeners import Listeners
from gamenight.play.messages import Heading
from gamenight.play.services import Services
from gamenight.play.setup import Seat, Setup, badge_of, names_of
from gamenight.play.stored import Status, TableRow, append_entries, update_table

# `updated` is when play last went on. It only sorts and ages tables, so not every move rewrites it.
_UPDATED_EVERY = timedelta(seconds=20)


class Snapshot(NamedTuple):
    """What a list of tables shows of one, so that it need not be replayed each time."""

    seats: Sequence[Seat]
    sides: Sides
    scores: tuple[int, ...]  # by seat
    turn: int | None


class Table(ABC):
    def __init__(self, services: Services, row: TableRow, number: int) -> None:
        self.services = services
        self.database = services.database
        self.code = row.code
        self.kind = row.kind
        self.rules_as_opened = GAMES[row.game].rules(json.loads(row.rules))
        self.rules_name = row.rules_name
        self.status = row.status
        self.setup = Setup.model_validate_json(row.setup)
        self.rules = self.rules_as_opened.with_teams(self.setup.teams)
        self.updated = row.updated  # local time
        self.updated_utc = row.updated_utc
        self.number = number
        self.lock = asyncio.Lock()
        self.listeners = Listeners()
        self.last_used = monotonic()
        self.on_change: Callable[[], None] = lambda: None  # set by the registry

    @property
    def over(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def day(self) -> date:
        """The evening on which it was last played."""
        return clock.as_played(self.updated).date()

    @property
    def idle_for(self) -> timedelta:
        return clock.age(self.updated_utc)

    @property
    def people(self) -> People:
        return people_in(self.database)

    @property
    def seats(self) -> Sequence[Seat]:
        return self.setup.seats

    @property
    def names(self) -> Sequence[str]:
        return names_of(self.seats, self.people)

    @property
    def badges(self) -> list[int]:
        people = self.people
        return [badge_of(seat, people) for seat in self.seats]

    @property
    def names_in_text(self) -> list[str]:
        return [isolated(name) for name in self.names]

    @property
    @abstractmethod
    def scores(self) -> tuple[int, ...]: ...

    @property
    @abstractmethod
    def winners(self) -> tuple[int, ...]: ...

    @abstractmethod
    def snapshot(self) -> Snapshot: ...

    def announce(self) -> None:
        self.on_change()

    def draft(self) -> Setup:
        return self.setup.model_copy(deep=True)

    def heading(self) -> Heading:
        return Heading(
            code=self.code,
            kind=self.kind,
            game=self.rules.game.key,
            status=self.status,
            finished=self.over,
            number=self.number,
            rematch=self.setup.rematch,
            family_event=self.setup.family_event,
            scores=self.scores,
            winners=self.winners,
        )

    async def commit(
        self,
        entry: BaseModel | None = None,
        setup: Setup | None = None,
        status: Status | None = None,
        also: Callable[[Connection], object] | None = None,
    ) -> None:
        """Store these in one transaction, then apply them in memory. The caller holds the lock."""
        now, now_utc = clock.local_now(), clock.timestamp()
        columns: dict[str, object] = {}
        if status not in (None, self.status):
            columns["status"] = status
        if "status" in columns or (entry and self.idle_for > _UPDATED_EVERY):
            columns |= {"updated": now, "updated_utc": now_utc}
        bodies = [entry.model_dump_json()] if entry else []

        def store(connection: Connection) -> None:
            append_entries(connection, self.code, self.number, bodies)
            if setup is not None:
                setup.identify_people(connection)
                columns["setup"] = setup.model_dump_json()
            if columns:
                update_table(connection, self.code, **columns)
            if also:
                also(connection)

        await self.database.write(store)
        self.number += len(bodies)
        if setup and setup.teams != self.setup.teams:
            self.rules = self.rules_as_opened.with_teams(setup.teams)
        self.setup = setup or self.setup
        self.status = status or self.status
        if "updated" in columns:
            self.updated, self.updated_utc = now, now_utc
        self.last_used = monotonic()


def placings(
    seats: Sequence[Seat], scores: Sequence[int], winners: Collection[int], sheet: Sheet
) -> tuple[Placing, ...]:
    side_of = {index: side for side, indexes in enumerate(sheet.sides) for index in indexes}
    return tuple(
        Placing(
            seat.name,
            side_of[index],
            scores[index],
            won=index in winners,
            bot=seat.own_bot is not None,
            stats=sheet.stats[index],
            person=seat.person,
        )
        for index, seat in enumerate(seats)
    )
