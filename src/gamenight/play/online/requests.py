"""Requests that need other people's agreement. Each kind is a class, and is stored as a `Proposal`.

Undo and abandoning need everyone for whom no bot stands in. All that is done to a seat follows three rules:

1. A seat whose page is open needs its player's yes. Half a minute's silence counts as closed.
2. A seat whose page is closed needs one other person who is there, or nobody if nobody is.
3. Everyone is told who did what, and a seat's earlier browser can take it back.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from time import monotonic

from gamenight.engine.errors import Busy, NotYours, Refused, Stale
from gamenight.engine.names import isolated, spelling_of
from gamenight.engine.words import count, listing
from gamenight.play.online import lobby
from gamenight.play.online.log import Log, LoggedMove
from gamenight.play.setup import Proposal, ProposalKind, Seat, Setup
from gamenight.play.table import Table
from gamenight.storage.errors import StorageFault

MOST_PROPOSALS = 16
SILENCE_SECONDS = 30.0
# Longer than pages take to reconnect, so that a restart costs nobody their say.
RECHECK_SECONDS = 5.0


class TableWithRequests(Table):
    """What requests need of `OnlineTable`, which imports this module."""

    request_watch: asyncio.Task[None] | None
    asked: dict[str, dict[str, float]]  # by proposal and key, when that page was first asked

    @property
    @abstractmethod
    def log(self) -> Log: ...

    @abstractmethod
    def move_to_undo(self, seat: int) -> LoggedMove | None: ...

    @abstractmethod
    async def undo(self, logged: LoggedMove, setup: Setup) -> None: ...


class Request(ABC):
    def __init__(self, table: TableWithRequests, setup: Setup, proposal: Proposal) -> None:
        self.table, self.setup, self.proposal = table, setup, proposal
        self.seat, self.holder = proposal.seat, setup.seats[proposal.seat].key
        self.seat_name, self.asker = table.names_in_text[proposal.seat], isolated(proposal.name)

    @abstractmethod
    def subject(self) -> str:
        """What the request is called when it lapses."""

    @abstractmethod
    def question(self, key: str | None) -> str:
        """What it asks the holder of this key."""

    @abstractmethod
    def deciders(self) -> list[int]:
        """The seats whose answer is awaited. With none, it is granted."""

    @abstractmethod
    def what_ends_the_wait(self) -> str: ...

    @abstractmethod
    async def grant(self) -> None:
        """Carry it out, and store the setup."""

    def may_answer(self, key: str | None) -> bool:
        return any(self.setup.seats[seat].key == key for seat in self.deciders())

    def is_timed(self) -> bool:
        """Whether silence can settle it."""
        return True

    def _is_there(self, key: str | None) -> bool:
        """An open page has half a minute from when it is first asked, which a refresh does not cut short."""
        asked = self.table.asked.setdefault(self.proposal.id, {})
        if key in self.table.listeners.present():
            asked.setdefault(key, monotonic())
        return key in asked and monotonic() - asked[key] < SILENCE_SECONDS

    def _names(self, seats: Iterable[int], joiner: str) -> str:
        return listing((self.table.names_in_text[seat] for seat in seats), joiner)

    def _tell(self, news: str, after: int) -> None:
        """It waits for whoever is away, and for the seat's own player unless they chose it."""
        there = set(filter(self._is_there, self.table.listeners.present())) - {self.holder}
        self.setup.note(after, self.proposal.kind, news)
        self.setup.keep_notice_for(self.setup.keys - there - {self.proposal.key, *self.proposal.agreed})


class TableRequest(Request):
    """It needs everyone for whom no bot stands in. A lobby has none, so it asks those who are there."""

    def deciders(self) -> list[int]:
        return [
            index
            for index, seat in enumerate(self.setup.seats)
            if seat.is_person
            and seat.key not in self.proposal.agreed
            and (not self.is_timed() or self._is_there(seat.key))
        ]

    def is_timed(self) -> bool:
        return self.table.status == "lobby"

    def what_ends_the_wait(self) -> str:
        return f"Waiting for {self._names(self.deciders(), 'and')} to agree."


class UndoRequest(TableRequest):
    def subject(self) -> str:
        return f"{self.seat_name}’s request to undo"

    def question(self, key: str | None) -> str:
        logged = self.table.move_to_undo(self.seat)
        erased = what_undo_erases(self.table, logged) if logged else "a move."
        return f"{self.seat_name} would like to take back: {erased}"

    async def grant(self) -> None:
        if logged := self.table.move_to_undo(self.seat):
            self._tell(
                f"{self.seat_name} took back: {what_undo_erases(self.table, logged, True)}",
                self.table.number + 1,
            )
            await self.table.undo(logged, self.setup)
        else:
            await self.table.commit(setup=self.setup)


class AbandonRequest(TableRequest):
    def subject(self) -> str:
        return f"{self.seat_name}’s request to end the game"

    def question(self, key: str | None) -> str:
        wish = "close this table" if self.table.status == "lobby" else "abandon the game"
        return f"{self.seat_name} would like to {wish}."

    async def grant(self) -> None:
        self.setup.proposals = []
        self.setup.closed = self.table.status == "lobby"
        deed = "closed this table" if self.setup.closed else "abandoned the game"
        who = [index for index, seat in enumerate(self.setup.seats) if seat.key in self.proposal.agreed]
        self._tell(f"{self._names(who, 'and') or 'Someone'} {deed}.", self.table.number)
        await self.table.commit(setup=self.setup, status="abandoned")


class SeatRequest(Request):
    """A change to one seat, which needs one yes at most."""

    @abstractmethod
    def _news(self) -> str: ...

    @abstractmethod
    def _change(self) -> None: ...

    def _needs_nobody(self) -> bool:
        return self.proposal.key == self.holder

    def _agreed(self) -> list[str]:
        return [key for key in self.proposal.agreed if key != self.proposal.key]

    def _whose(self, key: str | None) -> str:
        return "your" if self.setup.held_by(key) == [self.seat] else f"{self.seat_name}’s"

    def deciders(self) -> list[int]:
        if self._needs_nobody() or self._agreed():
            return []
        if self._is_there(self.holder):
            return [self.seat]
        seats = enumerate(self.setup.seats)
        return [index for index, seat in seats if seat.key != self.proposal.key and self._is_there(seat.key)]

    def may_answer(self, key: str | None) -> bool:
        return (key is not None and key == self.holder) or super().may_answer(key)

    def what_ends_the_wait(self) -> str:
        return f"Asking {self._names(self.deciders(), 'or')}, for up to half a minute."

    async def grant(self) -> None:
        agreed = "".join(f" {isolated(named_by(self.table, key))} agreed." for key in self._agreed())
        self._tell(self._news() + agreed, self.table.number)
        self._lapse(
            lambda other: other.seat == self.seat and other.kind != "abandon", "that seat has changed"
        )
        self._change()
        await self.table.commit(setup=self.setup)

    def _lapse(self, which: Callable[[Proposal], bool], why: str) -> None:
        lapse(self.table, self.setup, which, why)


class ClaimRequest(SeatRequest):
    """A person's seat goes to another browser: their own, or another player's."""

    def subject(self) -> str:
        return f"The request for {self.seat_name}’s seat"

    def question(self, key: str | None) -> str:
        if self.proposal.name:
            return (
                f"{self.asker} would like to play {self._whose(key)} seat on their own device{self._cards()}."
            )
        who = "you" if self._whose(key) == "your" else self.seat_name
        return f"Another browser is asking for {self._whose(key)} seat. Is that {who}?"

    def _cards(self) -> str:
        return ", and see its cards" if self.table.rules.game.hides_cards else ""

    def _is_taking_back(self) -> bool:
        return self.proposal.key in self.setup.seats[self.seat].earlier_keys

    def _needs_nobody(self) -> bool:
        return self._is_taking_back()

    def _news(self) -> str:
        if self._is_taking_back():
            return f"{self.seat_name}’s seat went back to the device that had it before."
        if self.proposal.name:
            return f"{self.asker} can now play {self.seat_name}’s seat{self._cards()}."
        return f"{self.seat_name}’s seat went to another browser."

    def _change(self) -> None:
        # A shared phone that hands one of its seats over is someone else's, and keeps no right to that seat.
        is_shared = len(self.setup.held_by(self.holder)) > 1
        handed_over = is_shared and (self.holder in self._agreed() or self._is_taking_back())
        self.setup.move_seat(self.seat, self.proposal.key, may_return=not handed_over)


class StandInRequest(SeatRequest):
    """A bot plays for a person or, with no level, stops."""

    def subject(self) -> str:
        return f"{self.asker}’s request about {self.seat_name}’s seat"

    def question(self, key: str | None) -> str:
        wish = "a bot to play" if self.proposal.bot else "the bot to stop playing"
        return f"{self.asker} would like {wish} {self._whose(key)} seat."

    def _news(self) -> str:
        if self._needs_nobody():
            return f"{self.seat_name} {'let a bot stand in' if self.proposal.bot else 'is back'}."
        deed = "let a bot stand in" if self.proposal.bot else "stopped the bot that stood in"
        return f"{self.asker} {deed} for {self.seat_name}."

    def _change(self) -> None:
        self.setup.seats[self.seat].bot = self.proposal.bot


class GuestRequest(SeatRequest):
    """A late guest asks for a bot's seat."""

    def subject(self) -> str:
        return f"{self.asker}’s request to join"

    def question(self, key: str | None) -> str:
        return f"{self.asker} would like to join, and take over from the bot {self.seat_name}."

    def _news(self) -> str:
        return f"{self.asker} took over from {self.seat_name}."

    def _change(self) -> None:
        guest = spelling_of(self.proposal.name)
        self._lapse(
            lambda other: other.kind == "guest" and spelling_of(other.name) == guest,
            "that name has a seat now",
        )
        self.setup.seats[self.seat] = Seat(name=self.proposal.name, key=self.proposal.key)


class UnseatRequest(SeatRequest):
    """Someone asks to take another person out of a lobby."""

    def subject(self) -> str:
        return f"The request to free {self.seat_name}’s seat"

    def question(self, key: str | None) -> str:
        wish = "give a bot" if self.proposal.bot else "empty"
        return f"{self.asker} would like to {wish} {self._whose(key)} seat."

    def _news(self) -> str:
        return f"{self.asker} {'gave a bot' if self.proposal.bot else 'emptied'} {self.seat_name}’s seat."

    def _change(self) -> None:
        lobby.unseat(self.setup, self.seat, self.proposal.bot)


_KINDS: dict[ProposalKind, type[Request]] = {
    "undo": UndoRequest,
    "abandon": AbandonRequest,
    "seat": ClaimRequest,
    "stand-in": StandInRequest,
    "guest": GuestRequest,
    "unseat": UnseatRequest,
}


def requests_in(table: TableWithRequests, setup: Setup) -> list[Request]:
    return [_KINDS[proposal.kind](table, setup, proposal) for proposal in setup.proposals]


def named_by(table: Table, key: str) -> str:
    """Who is at this browser, as far as anyone can tell. It is empty for one with no seat."""
    return listing((table.names[seat] for seat in table.setup.held_by(key)), "or")


def what_undo_erases(table: TableWithRequests, logged: LoggedMove, done: bool = False) -> str:
    """The move itself, every move since, and the scores that change."""
    names, log, go = table.names_in_text, table.log, "went" if done else "would go"
    parts = [f"“{' '.join(event.told(names) for event in logged.events)}”"]
    if later := log.entries_after(logged):
        movers = listing(dict.fromkeys(names[other.seat or 0] for other in later))
        parts.append(f"{count(len(later), 'later move')} by {movers} {go} too.")
    before, now = log.state_before(logged).scores, log.state.scores
    parts += [
        f"{listing(names[seat] for seat in seats)} {go} from {now[seats[0]]:,} to {before[seats[0]]:,}."
        for seats in table.rules.options.sides(len(names))
        if before[seats[0]] != now[seats[0]]
    ]
    return " ".join(parts)


def lapse(
    table: TableWithRequests, setup: Setup, which: Callable[[Proposal], bool], why: str, after: int = 0
) -> None:
    """Drop requests that can no longer be granted, and tell why. `after` is the number of a move to come."""
    for request in requests_in(table, setup):
        if which(request.proposal):
            setup.proposals.remove(request.proposal)
            setup.note(after or table.number, "lapsed", f"{request.subject()} was dropped: {why}.")


async def settle(table: TableWithRequests, setup: Setup) -> None:
    """Carry out whatever now has the agreement that it needs, and store the setup."""
    while request := next((one for one in requests_in(table, setup) if not one.deciders()), None):
        setup.proposals.remove(request.proposal)
        await request.grant()
        setup = table.draft()
    if setup != table.setup:
        await table.commit(setup=setup)


async def ask(table: TableWithRequests, setup: Setup, proposal: Proposal) -> None:
    """Asking again changes nothing, so it neither wipes the answers nor restarts the wait."""
    same = {"kind", "seat", "key", "name", "bot"}
    if all(other.model_dump(include=same) != proposal.model_dump(include=same) for other in setup.proposals):
        if issubclass(_KINDS[proposal.kind], SeatRequest) and len(setup.proposals) >= MOST_PROPOSALS:
            raise Busy("Too many requests are waiting at this table. Answer some first.")
        setup.proposals.append(proposal)
    await settle(table, setup)


async def answer(table: TableWithRequests, key: str, proposal_id: str, agree: bool) -> None:
    setup = table.draft()
    request = next((one for one in requests_in(table, setup) if one.proposal.id == proposal_id), None)
    if request is None:
        raise Stale("That question has been settled already.")
    if key == request.proposal.key and not agree:
        setup.proposals.remove(request.proposal)
    elif not request.may_answer(key):
        raise NotYours("Another person at the table has to answer that.")
    elif agree:
        request.proposal.agreed.append(key)
    else:
        setup.proposals.remove(request.proposal)
        setup.note(table.number, "no", f"{isolated(named_by(table, key))} said no.")
    await settle(table, setup)


def watch_requests(table: TableWithRequests) -> None:
    waiting = {proposal.id for proposal in table.setup.proposals}
    table.asked = {one: asked for one, asked in table.asked.items() if one in waiting}
    if waiting and (table.request_watch is None or table.request_watch.done()):
        table.request_watch = asyncio.create_task(_recheck(table))


async def _recheck(table: TableWithRequests) -> None:
    def awaited() -> list[list[int]]:
        return [request.deciders() for request in requests_in(table, table.setup)]

    while any(request.is_timed() for request in requests_in(table, table.setup)):
        before = awaited()
        await asyncio.sleep(RECHECK_SECONDS)
        async with table.lock:
            with suppress(Refused, StorageFault):
                await settle(table, table.draft())
            if awaited() != before:
                table.announce()
