"""Requests that need other people's agreement. Each kind is a class, and is stored as a `Proposal`."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from time import monotonic

from gamenight.engine.bots import Level
from gamenight.engine.errors import Busy, NotYours, Refused, Stale
from gamenight.engine.names import check_names, isolated, spelling_of
from gamenight.engine.words import count, listing
from gamenight.play.online import lobby
from gamenight.play.online.log import Log, LoggedMove
from gamenight.play.setup import Proposal, ProposalKind, Seat, Setup
from gamenight.play.table import Table
from gamenight.storage.errors import StorageFault

MOST_PROPOSALS = 16
# Longer than a page takes to reconnect, so that a refresh costs nobody their say.
RECHECK_SECONDS = 5.0
HOLDER_SECONDS = 30.0  # that a seat's connected holder has to answer
# When the computer's address changes, every browser loses its cookie and nobody is left to agree.
DESERTED_AFTER = timedelta(hours=1)


class TableWithRequests(Table):
    """What requests need of `OnlineTable`, which imports this module."""

    request_watch: asyncio.Task[None] | None
    holders_asked: dict[str, float]

    @property
    @abstractmethod
    def log(self) -> Log: ...

    @abstractmethod
    async def undo(self, logged: LoggedMove, setup: Setup) -> None: ...


class Request(ABC):
    """Unless a kind says otherwise, everyone who has a say must agree."""

    is_limited = True  # by MOST_PROPOSALS
    joiner = "and"  # between the deciders' names

    def __init__(self, table: TableWithRequests, setup: Setup, proposal: Proposal) -> None:
        self.table, self.setup, self.proposal = table, setup, proposal
        self.seat = proposal.seat
        self.seat_name = table.names_in_text[proposal.seat]

    @abstractmethod
    def subject(self) -> str:
        """What the request is called when it lapses."""

    @abstractmethod
    def question(self, key: str | None) -> str:
        """What it asks the holder of this key."""

    @abstractmethod
    async def grant(self) -> bool:
        """Carry it out. True if that has stored the setup."""

    def deciders(self) -> list[int]:
        """The seats whose answer is awaited."""
        seats = _seats_with_a_say(self.table, self.setup)
        if self.table.status == "lobby":
            # A lobby has no stand-ins, so someone who has gone could keep it open for good.
            seats = [seat for seat in seats if self._is_present(seat)]
        return [seat for seat in seats if self.setup.seats[seat].key not in self.proposal.agreed]

    def may_agree(self, key: str | None) -> bool:
        return any(self.setup.seats[seat].key == key for seat in self.deciders())

    def is_granted(self) -> bool:
        return not self.deciders()

    def seconds_left(self) -> float:
        """Until time alone changes who decides, or 0 if it will not."""
        return 0

    def what_ends_the_wait(self) -> str:
        awaited = self.deciders()
        if not awaited:
            return "This will go ahead in a moment."
        return f"Waiting for {self._names(awaited, self.joiner)} {self._to_do(awaited)}."

    def _to_do(self, awaited: list[int]) -> str:
        if away := [seat for seat in awaited if not self._is_present(seat)]:
            return f"to agree. If {self._names(away)} won’t be back, use Menu to let a bot stand in"
        return self._to_agree(awaited)

    def _to_agree(self, awaited: list[int]) -> str:
        if idle := [seat for seat in awaited if self.setup.seats[seat].bot]:
            return f"to agree, or for {self._names(idle)} to close this page"
        return "to agree"

    def _names(self, seats: list[int], joiner: str = "and") -> str:
        return listing((self.table.names_in_text[seat] for seat in seats), joiner)

    def _is_present(self, seat: int) -> bool:
        return self.setup.seats[seat].key in self.table.listeners.present()

    def _lapse_others_for_seat(self) -> None:
        lapse(self.table, self.setup, lambda other: other.seat == self.seat, "that seat has changed hands")

    def _tell_of_seat(self, news: str) -> None:
        self.setup.note(self.table.number, "seat", news)


class UndoRequest(Request):
    is_limited = False

    def subject(self) -> str:
        return f"{self.seat_name}’s request to undo"

    def question(self, key: str | None) -> str:
        logged = self.table.log.move_to_undo(self.seat)
        erased = what_undo_erases(self.table, logged) if logged else "a move."
        return f"{self.seat_name} would like to take back: {erased}"

    async def grant(self) -> bool:
        if logged := self.table.log.move_to_undo(self.seat):
            await self.table.undo(logged, self.setup)
        return logged is not None


class AbandonRequest(Request):
    is_limited = False

    def subject(self) -> str:
        return f"{self.seat_name}’s request to end the game"

    def question(self, key: str | None) -> str:
        wish = "close this table" if self.table.status == "lobby" else "abandon the game"
        return f"{self.seat_name} would like to {wish}."

    async def grant(self) -> bool:
        self.setup.proposals = []
        self.setup.closed = self.table.status == "lobby"
        await self.table.commit(setup=self.setup, status="abandoned")
        return True


class GuestRequest(Request):
    """A late guest asks for a bot's seat."""

    def subject(self) -> str:
        return f"{isolated(self.proposal.name)}’s request to join"

    def question(self, key: str | None) -> str:
        guest = isolated(self.proposal.name)
        return f"{guest} would like to join, and take over from the bot {self.seat_name}."

    async def grant(self) -> bool:
        guest = self.proposal.name

        def has_same_name(other: Proposal) -> bool:
            return spelling_of(other.name) == spelling_of(guest)

        self._lapse_others_for_seat()
        lapse(self.table, self.setup, has_same_name, "that name has a seat now")
        self.setup.seats[self.seat] = Seat(name=guest, key=self.proposal.key, was_bot=True)
        self._tell_of_seat(f"{isolated(guest)} has taken over from {self.seat_name}.")
        return False


class HeldSeatRequest(Request):
    """About a person's seat. Its holder is asked first, and one yes is enough."""

    @abstractmethod
    def _deciders_after_holder(self) -> list[int]: ...

    def deciders(self) -> list[int]:
        return [self.seat] if self.seconds_left() else self._deciders_after_holder()

    def may_agree(self, key: str | None) -> bool:
        return self._is_holder(key) or super().may_agree(key)

    def is_granted(self) -> bool:
        return bool(self.proposal.agreed) or super().is_granted()

    def seconds_left(self) -> float:
        """The holder's time counts from when they connect."""
        if self._is_present(self.seat):
            self.table.holders_asked.setdefault(self.proposal.id, monotonic())
        asked = self.table.holders_asked.get(self.proposal.id)
        return 0 if asked is None else max(0, asked + HOLDER_SECONDS - monotonic())

    def _to_do(self, awaited: list[int]) -> str:
        if self.seconds_left():
            then = "someone else at the table can agree" if self._deciders_after_holder() else "it goes ahead"
            return f"to answer on the device that has the seat. After half a minute, {then}"
        if any(map(self._is_present, awaited)):
            return self._to_agree(awaited)
        return (
            "to open this table and agree. If nobody can, ask for every seat: "
            "all come back after an hour with no play"
        )

    def _is_holder(self, key: str | None) -> bool:
        return self.setup.seats[self.seat].key == key


class SeatRequest(HeldSeatRequest):
    """Someone asks for their seat from another browser."""

    joiner = "or"

    def subject(self) -> str:
        return f"The request for {self.seat_name}’s seat"

    def question(self, key: str | None) -> str:
        if self._is_holder(key):
            return f"Another browser is asking for your seat, {self.seat_name}. Is that you?"
        return f"Is that {self.seat_name}, asking for their seat from another browser?"

    def _deciders_after_holder(self) -> list[int]:
        return [seat for seat in _seats_with_a_say(self.table, self.setup) if seat != self.seat]

    async def grant(self) -> bool:
        self._lapse_others_for_seat()
        seat = self.setup.seats[self.seat]
        seat.key, seat.bot = self.proposal.key, None
        self._tell_of_seat(f"{self.seat_name} is back, in another browser.")
        return False


class UnseatRequest(HeldSeatRequest):
    """Someone asks to take another person out of a lobby."""

    def subject(self) -> str:
        return f"The request to free {self.seat_name}’s seat"

    def question(self, key: str | None) -> str:
        wish = "give a bot" if self.proposal.bot else "empty"
        whose = "your" if self._is_holder(key) else f"{self.seat_name}’s"
        return f"{isolated(self.proposal.name)} would like to {wish} {whose} seat."

    def _deciders_after_holder(self) -> list[int]:
        return []

    async def grant(self) -> bool:
        self._lapse_others_for_seat()
        lobby.unseat(self.setup, self.seat, self.proposal.bot)
        done = "gave a bot" if self.proposal.bot else "emptied"
        self._tell_of_seat(f"{isolated(self.proposal.name)} {done} {self.seat_name}’s seat.")
        return False


_KINDS: dict[ProposalKind, type[Request]] = {
    "undo": UndoRequest,
    "abandon": AbandonRequest,
    "guest": GuestRequest,
    "seat": SeatRequest,
    "unseat": UnseatRequest,
}


def requests_in(table: TableWithRequests, setup: Setup) -> list[Request]:
    return [_KINDS[proposal.kind](table, setup, proposal) for proposal in setup.proposals]


def what_undo_erases(table: TableWithRequests, logged: LoggedMove) -> str:
    """The move itself, every move since, and the scores that would change."""
    names, log = table.names_in_text, table.log
    parts = [f"“{' '.join(event.told(names) for event in logged.events)}”"]
    if later := log.entries_after(logged):
        movers = listing(dict.fromkeys(names[other.seat or 0] for other in later))
        parts.append(f"{count(len(later), 'later move')} by {movers} would go too.")
    before, now = log.state_before(logged).scores, log.state.scores
    parts += [
        f"{listing(names[seat] for seat in seats)} would go from {now[seats[0]]:,} to {before[seats[0]]:,}."
        for seats in table.rules.options.sides(len(names))
        if before[seats[0]] != now[seats[0]]
    ]
    return " ".join(parts)


def _seats_with_a_say(table: Table, setup: Setup) -> list[int]:
    """Everyone who is playing or connected. A stand-in takes no say from someone who is still there."""
    present = table.listeners.present()
    return [index for index, seat in enumerate(setup.seats) if seat.is_person or seat.key in present]


def _returning_together(table: Table, setup: Setup) -> list[Proposal]:
    """The requests for seats at a deserted table, once every seat that is being played has one."""
    claims = [proposal for proposal in setup.proposals if proposal.kind == "seat"]
    holders = {seat.key for seat in setup.seats}
    deserted = not holders & table.listeners.present() and table.idle_for > DESERTED_AFTER
    all_claimed = {claim.seat for claim in claims}.issuperset(_seats_with_a_say(table, setup))
    return claims if deserted and all_claimed else []


def lapse(
    table: TableWithRequests, setup: Setup, which: Callable[[Proposal], bool], why: str, after: int = 0
) -> None:
    """Drop requests that can no longer be granted, and tell why. `after` is the number of a move to come."""
    for request in requests_in(table, setup):
        if which(request.proposal):
            setup.proposals.remove(request.proposal)
            setup.note(after or table.number, "lapsed", f"{request.subject()} has lapsed: {why}.")


async def settle(table: TableWithRequests, setup: Setup) -> None:
    """Carry out whatever now has the agreement that it needs, and store the setup."""
    returning = _returning_together(table, setup)
    for request in requests_in(table, setup):
        has_lapsed = request.proposal not in setup.proposals
        if not has_lapsed and (request.proposal in returning or request.is_granted()):
            setup.proposals.remove(request.proposal)
            if await request.grant():
                return
    if setup != table.setup:
        await table.commit(setup=setup)


def watch_requests(table: TableWithRequests) -> None:
    """Time passing, or someone leaving, can settle a request with nobody answering."""
    waiting = {proposal.id for proposal in table.setup.proposals}
    table.holders_asked = {one: asked for one, asked in table.holders_asked.items() if one in waiting}
    if waiting and (table.request_watch is None or table.request_watch.done()):
        table.request_watch = asyncio.create_task(_recheck(table))


async def _recheck(table: TableWithRequests) -> None:
    def awaited() -> list[list[int]]:
        return [request.deciders() for request in requests_in(table, table.setup)]

    while table.setup.proposals:
        clocks = [request.seconds_left() for request in requests_in(table, table.setup)]
        if not (table.listeners or any(clocks)):
            return
        before = awaited()
        await asyncio.sleep(min([RECHECK_SECONDS, *filter(None, clocks)]))
        async with table.lock:
            with suppress(Refused, StorageFault):
                await settle(table, table.draft())
            if awaited() != before:
                table.announce()


def _add(setup: Setup, proposal: Proposal) -> None:
    """Asking again changes nothing, so it neither wipes the answers nor restarts the wait."""
    same = {"kind", "seat", "key", "name", "bot"}
    if any(other.model_dump(include=same) == proposal.model_dump(include=same) for other in setup.proposals):
        return
    if _KINDS[proposal.kind].is_limited and len(setup.proposals) >= MOST_PROPOSALS:
        raise Busy("Too many requests are waiting at this table. Answer some first.")
    setup.proposals.append(proposal)


async def ask_to_undo(table: TableWithRequests, key: str, number: int, seat: int) -> None:
    if number != table.number:
        raise Stale("The table has moved on. Have another look.")
    setup = table.draft()
    is_playing = table.status == "playing" and seat in setup.held_by(key)
    logged = table.log.move_to_undo(seat) if is_playing else None
    if logged is None:
        raise Refused("You have no move to take back. Undo reaches only as far as your latest turn.")
    if table.log.is_harmless_to_undo(logged):
        return await table.undo(logged, setup)
    why = f"{table.names_in_text[seat]} asked as well"
    lapse(table, setup, lambda other: other.kind == "undo" and other.seat != seat, why)
    _add(setup, Proposal(kind="undo", seat=seat, key=key, agreed=[key]))
    return await settle(table, setup)


async def ask_to_abandon(table: TableWithRequests, key: str) -> None:
    if table.over:
        raise Refused("Only a game in progress can be abandoned.")
    setup = table.draft()
    if asked := next((proposal for proposal in setup.proposals if proposal.kind == "abandon"), None):
        asked.agreed = sorted({*asked.agreed, key})
    else:
        _add(setup, Proposal(kind="abandon", seat=min(setup.held_by(key), default=0), key=key, agreed=[key]))
    await settle(table, setup)


async def ask_for_seat(table: TableWithRequests, key: str, seat: int, name: str | None) -> None:
    setup = table.draft()
    wanted, name = setup.seats[seat], name and table.people.current_name(name)
    is_repeat = wanted.key == key and wanted.was_bot and table.names[seat] == name
    if wanted.key not in (None, key):
        _add(setup, Proposal(kind="seat", seat=seat, key=key))
    elif wanted.key is None and name and table.status == "playing":
        if setup.lesson:
            raise Refused("A lesson is for one person. Start your own from the home page.")
        check_names([*table.names[:seat], *table.names[seat + 1 :], name])
        _add(setup, Proposal(kind="guest", seat=seat, key=key, agreed=[key], name=name))
    elif not is_repeat:
        raise Refused("Only another browser's seat can be asked for or, with a name, a bot's in a game.")
    await settle(table, setup)


async def ask_to_unseat(table: TableWithRequests, key: str, seat: int, bot: Level | None) -> None:
    setup = table.draft()
    _add(setup, Proposal(kind="unseat", seat=seat, key=key, name=table.names[setup.held_by(key)[0]], bot=bot))
    await settle(table, setup)


async def answer(table: TableWithRequests, key: str, proposal_id: str, agree: bool) -> None:
    setup = table.draft()
    request = next((one for one in requests_in(table, setup) if one.proposal.id == proposal_id), None)
    if request is None:
        raise Stale("That question has been settled already.")
    if agree:
        if not request.may_agree(key):
            raise NotYours("Another person at the table has to agree to that.")
        request.proposal.agreed.append(key)
    elif key == request.proposal.key:
        setup.proposals.remove(request.proposal)
    elif seats := setup.held_by(key):
        setup.proposals.remove(request.proposal)
        setup.note(table.number, "no", f"{table.names_in_text[seats[0]]} said no.")
    else:
        raise NotYours("Only people at the table have a say in that.")
    await settle(table, setup)
