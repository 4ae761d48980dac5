"""A game played on the server. Browsers, programs and bots all move through `submit`."""

import asyncio
import json
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection

from gamenight import clock
from gamenight.engine.bots import LEVELS, Hint, Level
from gamenight.engine.errors import NotYours, Refused, Stale
from gamenight.engine.record import MOST_MOVES, Record
from gamenight.engine.state import AnyState, Chance
from gamenight.history.results import Placing, Result, Source, save_result
from gamenight.play.online.lesson import RunningLesson, running_lesson
from gamenight.play.online.log import Log, LoggedMove, Moved, Undone, bots_share
from gamenight.play.online.requests import TableWithRequests, lapse
from gamenight.play.services import Services
from gamenight.play.setup import Proposal, Seat, Setup
from gamenight.play.stored import TableRow
from gamenight.play.table import Snapshot, placings

MOST_BY_A_BOT = 1 / 4  # of a person's turns, in a game that still counts as one among people


def with_levels(
    placings: Sequence[Placing], bots: Sequence[Level | None], stand_ins: Collection[int]
) -> tuple[Placing, ...]:
    """The strongest bot on another side. A seat that a person shared with a bot gets none."""

    def strongest_against(side: int) -> Level | None:
        opponents = (bot for bot, other in zip(bots, placings, strict=False) if bot and other.side != side)
        return max(opponents, key=LEVELS.index, default=None)

    return tuple(
        placing if seat in stand_ins else replace(placing, against=strongest_against(placing.side))
        for seat, placing in enumerate(placings)
    )


def result_of(
    record: Record, seats: Sequence[Seat], final: AnyState, rules_name: str, source: Source, played: datetime
) -> Result:
    """`record.moves` are as the server writes them, so that the same game always has the same fingerprint."""
    sheet, bots = final.sheet(), [seat.own_bot for seat in seats]
    stand_ins = [index for index, seat in enumerate(seats) if seat.had_bot]
    fingerprint = sha256(json.dumps([record.game, record.players, record.first, record.moves]).encode())
    return Result(
        game=record.game,
        rules_name=rules_name,
        played=played,
        source=source,
        placings=with_levels(placings(seats, final.scores, final.winners, sheet), bots, stand_ins),
        with_bots=any(bots) or bool(stand_ins),
        sheet=sheet,
        fingerprint=fingerprint.hexdigest(),
    )


class OnlineTable(TableWithRequests):
    def __init__(self, services: Services, row: TableRow, entries: Sequence[tuple[int, str]]) -> None:
        super().__init__(services, row, len(entries))
        seats = len(self.setup.seats)
        started = self.status != "lobby" and not self.setup.closed
        self._log = Log(self.rules, seats, self.setup.first, entries) if started else None
        self.bot_turns: asyncio.Task[None] | None = None
        self.request_watch: asyncio.Task[None] | None = None
        self.asked = {}

    @property
    def log(self) -> Log:
        if self._log is None:
            raise NotYours("The game has not started.")
        return self._log

    @property
    def started(self) -> bool:
        return self._log is not None

    @property
    def lesson(self) -> RunningLesson | None:
        return running_lesson(self.rules.game, self.log, self.names_in_text) if self.setup.lesson else None

    @property
    def turn(self) -> int | None:
        return self.log.state.turn if self.status == "playing" else None

    @property
    def scores(self) -> tuple[int, ...]:
        return self.log.state.scores if self.started else (0,) * len(self.names)

    @property
    def winners(self) -> tuple[int, ...]:
        return self.log.state.winners if self.started else ()

    def snapshot(self) -> Snapshot:
        return Snapshot(self.seats, self.rules.options.sides(len(self.seats)), self.scores, self.turn)

    async def start(self, setup: Setup, also: Callable[[Connection], object] | None = None) -> None:
        """Choose who begins, and deal. The caller holds the lock."""
        players, random = len(setup.seats), self.services.random
        setup.first, setup.lots = self.rules.game.choose_first(players, Chance(random))
        log = Log(self.rules, players, setup.first)
        deal = log.deal(random)
        entry = Moved(seat=None, moves=list(deal.moves)) if deal.moves else None
        await self.commit(entry, setup, "playing", also)
        if entry:
            log.accept(self.number, entry, deal)
        self._log = log
        if any(seat.bot == "expert" for seat in setup.seats):
            self.services.bot_pool.prepare(self.rules, players)

    async def submit(
        self, seats: Sequence[int], number: int, move: str, then: str | None = None, bot: bool = False
    ) -> None:
        """Make a move for whichever of the caller's seats is on turn. It is on disk when this returns."""
        async with self.lock:
            if not seats:
                raise NotYours("You have no seat at this table.")
            if number != self.number:
                raise Stale("The table has moved on. Have another look.")
            seat = self._seat_on_turn(seats)
            if bot != (self.setup.seats[seat].bot is not None):
                raise NotYours("A bot is playing this seat. Take it back first.")
            if lesson := self.lesson:
                outcome = lesson.attempt(move, then)
            else:
                outcome = self.log.attempt(move, then, self.services.random)
            if self.log.length + len(outcome.moves) > MOST_MOVES:
                raise await self._end_at_limit()
            entry = Moved(seat=seat, bot=bot, moves=list(outcome.moves))
            setup = self._after_move(entry, outcome.state.finished)
            if setup and outcome.state.finished and setup.counts:
                now = clock.local_now()
                record = self._record([*self.log.moves(), *outcome.moves], now)
                result = result_of(
                    record, setup.seats, outcome.state, self.rules_name, "online", clock.as_played(now)
                )
                await self.commit(
                    entry, setup, "finished", partial(save_result, result=replace(result, code=self.code))
                )
            else:
                await self.commit(entry, setup, "finished" if outcome.state.finished else None)
            self.log.accept(self.number, entry, outcome)
            self.announce()

    async def _end_at_limit(self) -> Refused:
        reason = f"A game can have {MOST_MOVES:,} moves at most, so this one has ended with no winner."
        setup = self.draft()
        setup.proposals = []
        setup.note(self.number, "limit", reason)
        await self.commit(setup=setup, status="abandoned")
        self.announce()
        return Refused(reason)

    def move_to_undo(self, seat: int) -> LoggedMove | None:
        logged = (
            self.log.move_to_undo(seat) if self.status == "playing" and self.seats[seat].is_person else None
        )
        # The moves that a practice table begins with are marked as a bot's.
        return None if logged and logged.bot and self.setup.practice else logged

    async def undo(self, logged: LoggedMove, setup: Setup) -> None:
        """The caller holds the lock, and has any consent that is needed."""
        name = self.names_in_text[logged.seat or 0]
        lapse(self, setup, lambda other: other.kind == "undo", f"{name} took a move back first")
        await self.commit(Undone(back_to=logged.number), setup)
        self.log.undo(logged)

    async def hint(self, key: str | None, level: Level) -> Hint:
        async with self.lock:
            seat = self._seat_on_turn(self.setup.held_by(key))
            if not self.setup.hints:
                raise NotYours("This table plays without hints.")
            view, seed = self.log.state.view(seat), self.log.length
            scripted = self.lesson.hint() if self.lesson else None
            setup = self.draft()
            setup.seats[seat].hints_used += 1
            setup.note(self.number, "hint", f"{self.names[seat]} asked for a hint.")
            await self.commit(setup=setup)
            self.announce()
        return scripted or await self.services.bot_pool.hint(self.rules, view, level, seed)

    def record(self) -> Record:
        if not self.over and self.rules.game.hides_cards:
            raise NotYours("The record shows everyone's cards, so it must wait until the game is over.")
        return self._record(self.log.moves(), self.updated)

    def _record(self, moves: list[str], played: datetime) -> Record:
        seats = self.setup.seats
        extras: dict[str, Any] = {
            "played": played.isoformat(timespec="seconds"),
            "rules_name": self.rules_name,
            "bots": [seat.own_bot for seat in seats],
            "stand_ins": [index for index, seat in enumerate(seats) if seat.had_bot],
        }
        if not self.setup.counts:
            extras["practice"] = True
        game, names = self.rules.game.key, self.setup.names
        return Record(
            game=game, rules=self.rules.spec(), players=names, first=self.setup.first, moves=moves, **extras
        )

    def _seat_on_turn(self, seats: Sequence[int]) -> int:
        if self.turn is None:
            raise NotYours("The game is over." if self.started else "The game has not started.")
        if self.turn not in seats:
            raise NotYours(f"It is {self.names[self.turn]}'s turn.")
        return self.turn

    def _after_move(self, entry: Moved, finished: bool) -> Setup | None:
        """Playing on is a no to an undo and to a change of that seat. The game's end ends every request."""
        if not (finished or self.setup.proposals):
            return None

        def is_answered(proposal: Proposal) -> bool:
            own_seat = proposal.seat == entry.seat and not entry.bot and proposal.kind != "abandon"
            return finished or proposal.kind == "undo" or own_seat

        setup = self.draft()
        why = "the game is over" if finished else f"{self.names_in_text[entry.seat or 0]} played on"
        lapse(self, setup, is_answered, why, after=self.number + 1)
        for index, seat in enumerate(setup.seats):
            if finished and seat.key:
                seat.bot, seat.was_bot = None, bots_share([*self.log.entries, entry], index) > MOST_BY_A_BOT
        return setup
