"""Requests that need other people's agreement: asking, answering, and carrying them out."""

import asyncio
from contextlib import suppress

from gamenight.engine.bots import Level
from gamenight.engine.errors import Busy, NotYours, Refused, Stale
from gamenight.engine.names import check_names, isolated, spelling_of
from gamenight.play.online import lobby
from gamenight.play.online.deciders import deciders, everyone_is_back, holder_seconds_left, may_agree
from gamenight.play.online.lapses import lapse
from gamenight.play.online.table import OnlineTable
from gamenight.play.setup import Proposal, Seat, Setup
from gamenight.storage.errors import StorageFault

MOST_PROPOSALS = 16
# Longer than a page takes to reconnect, so that a refresh costs nobody their say.
RECHECK_SECONDS = 5.0


def _ask(setup: Setup, proposal: Proposal) -> None:
    """Asking again changes nothing, so it neither wipes the answers nor restarts the wait."""
    same = {"kind", "seat", "key", "name", "bot"}
    if any(other.model_dump(include=same) == proposal.model_dump(include=same) for other in setup.proposals):
        return
    if proposal.kind in ("seat", "guest", "unseat") and len(setup.proposals) >= MOST_PROPOSALS:
        raise Busy("Too many requests are waiting at this table. Answer some first.")
    setup.proposals.append(proposal)


def _change_hands(table: OnlineTable, setup: Setup, proposal: Proposal) -> None:
    setup.proposals.remove(proposal)
    index, seat = proposal.seat, setup.seats[proposal.seat]
    lapse(setup, table.number, lambda other: other.seat == index, "that seat has changed hands")
    name = isolated(seat.name)
    if proposal.kind == "seat":
        seat.key, seat.bot = proposal.key, None
        news = f"{name} is back, in another browser."
    elif proposal.kind == "guest":
        guest = spelling_of(proposal.name)
        lapse(setup, table.number, lambda other: spelling_of(other.name) == guest, "that name has a seat now")
        setup.seats[index] = Seat(name=proposal.name, key=proposal.key, was_bot=True)
        news = f"{isolated(setup.names[index])} has taken over from {name}."
    else:
        lobby.unseat(setup, index, proposal.bot)
        news = f"{isolated(proposal.name)} {'gave a bot' if proposal.bot else 'emptied'} {name}’s seat."
    setup.note(table.number, "seat", news)


def _is_granted(table: OnlineTable, setup: Setup, proposal: Proposal) -> bool:
    one_is_enough = proposal.kind in ("seat", "unseat")
    return (one_is_enough and bool(proposal.agreed)) or not deciders(table, setup, proposal)


async def settle(table: OnlineTable, setup: Setup) -> None:
    """Carry out whatever now has the agreement that it needs, and store the setup."""
    all_back = everyone_is_back(table, setup)
    for proposal in list(setup.proposals):
        if proposal not in setup.proposals:
            continue
        if not ((all_back and proposal.kind == "seat") or _is_granted(table, setup, proposal)):
            continue
        if proposal.kind == "abandon":
            setup.proposals, setup.closed = [], table.status == "lobby"
            return await table.commit(setup=setup, status="abandoned")
        if proposal.kind != "undo":
            _change_hands(table, setup, proposal)
            continue
        setup.proposals.remove(proposal)
        if logged := table.log.move_to_undo(proposal.seat):
            return await table.undo(logged, setup)
    if setup != table.setup:
        await table.commit(setup=setup)
    return None


def watch_requests(table: OnlineTable) -> None:
    """Time passing, or someone leaving, can settle a request with nobody answering."""
    waiting = {proposal.id for proposal in table.setup.proposals}
    table.holders_asked = {one: asked for one, asked in table.holders_asked.items() if one in waiting}
    if waiting and (table.request_watch is None or table.request_watch.done()):
        table.request_watch = asyncio.create_task(_recheck(table))


async def _recheck(table: OnlineTable) -> None:
    def awaited() -> list[list[int]]:
        return [deciders(table, table.setup, proposal) for proposal in table.setup.proposals]

    while table.setup.proposals:
        clocks = [holder_seconds_left(table, table.setup, proposal) for proposal in table.setup.proposals]
        if not (table.listeners or any(clocks)):
            return
        before = awaited()
        await asyncio.sleep(min([RECHECK_SECONDS, *filter(None, clocks)]))
        async with table.lock:
            with suppress(Refused, StorageFault):
                await settle(table, table.draft())
            if awaited() != before:
                table.announce()


async def ask_to_undo(table: OnlineTable, key: str, number: int, seat: int | None) -> None:
    if number != table.number:
        raise Stale("The table has moved on. Have another look.")
    seats = [own for own in table.setup.held_by(key) if seat in (None, own) and table.status == "playing"]
    moves = filter(None, (table.log.move_to_undo(own) for own in seats))
    logged = max(moves, key=lambda logged: logged.number, default=None)
    if logged is None or logged.seat is None:
        raise Refused("You have no move to take back. Undo reaches only as far as your latest turn.")
    setup = table.draft()
    if table.log.is_harmless_to_undo(logged):
        return await table.undo(logged, setup)
    why = f"{table.names_in_text[logged.seat]} asked as well"
    lapse(setup, table.number, lambda other: other.kind == "undo" and other.seat != logged.seat, why)
    _ask(setup, Proposal(kind="undo", seat=logged.seat, key=key, agreed=[key]))
    return await settle(table, setup)


async def ask_to_abandon(table: OnlineTable, key: str) -> None:
    if table.over:
        raise Refused("Only a game in progress can be abandoned.")
    setup = table.draft()
    if asked := next((proposal for proposal in setup.proposals if proposal.kind == "abandon"), None):
        asked.agreed = sorted({*asked.agreed, key})
    else:
        _ask(setup, Proposal(kind="abandon", seat=min(setup.held_by(key), default=0), key=key, agreed=[key]))
    await settle(table, setup)


async def ask_for_seat(table: OnlineTable, key: str, seat: int, name: str | None) -> None:
    setup = table.draft()
    wanted = setup.seats[seat]
    if wanted.key not in (None, key):
        _ask(setup, Proposal(kind="seat", seat=seat, key=key))
    elif wanted.key is None and name and table.status == "playing":
        if setup.lesson:
            raise Refused("A lesson is for one person. Start your own from the home page.")
        check_names([*(other.name for other in setup.seats if other is not wanted), name])
        _ask(setup, Proposal(kind="guest", seat=seat, key=key, agreed=[key], name=name))
    elif (wanted.key, wanted.name, wanted.was_bot) != (key, name, True):
        raise Refused("Only another browser's seat can be asked for or, with a name, a bot's in a game.")
    await settle(table, setup)


async def ask_to_unseat(table: OnlineTable, key: str, seat: int, bot: Level | None) -> None:
    setup = table.draft()
    _ask(setup, Proposal(kind="unseat", seat=seat, key=key, name=setup.names[setup.held_by(key)[0]], bot=bot))
    await settle(table, setup)


async def answer(table: OnlineTable, key: str, proposal_id: str, agree: bool) -> None:
    setup = table.draft()
    proposal = next((proposal for proposal in setup.proposals if proposal.id == proposal_id), None)
    if proposal is None:
        raise Stale("That question has been settled already.")
    if agree:
        if not may_agree(table, setup, proposal, key):
            raise NotYours("Another person at the table has to agree to that.")
        proposal.agreed.append(key)
    elif setup.held_by(key) or key == proposal.key:
        setup.proposals.remove(proposal)
        if key != proposal.key:
            setup.note(table.number, "no", f"{table.names_in_text[setup.held_by(key)[0]]} said no.")
    else:
        raise NotYours("Only people at the table have a say in that.")
    await settle(table, setup)
