"""What needs other people's agreement: an undo, abandoning the game, and a seat in another browser."""

from datetime import timedelta

from gamenight.games.errors import Refused
from gamenight.tables.errors import Busy, NotYours, Stale
from gamenight.tables.online.table import OnlineTable
from gamenight.tables.setup import Proposal, Setup

MOST_PROPOSALS = 16
# When the computer's address changes, every browser loses its cookie and nobody is left to agree.
DESERTED_AFTER = timedelta(hours=1)


def deciders(setup: Setup, proposal: Proposal) -> list[int]:
    """The seats whose answer is awaited: any one of them for a seat, all of them otherwise."""
    seats = enumerate(setup.seats)
    if proposal.kind == "seat":
        return [index for index, seat in seats if seat.key and index != proposal.seat]
    return [index for index, seat in seats if seat.is_person and seat.key not in proposal.agreed]


def may_agree(setup: Setup, proposal: Proposal, key: str | None) -> bool:
    # The browser that holds a seat can always let it go.
    seats = deciders(setup, proposal) + [proposal.seat] * (proposal.kind == "seat")
    return any(setup.seats[seat].key == key for seat in seats)


def _is_deserted(table: OnlineTable) -> bool:
    holders = {seat.key for seat in table.setup.seats}
    return not holders & table.listeners.present() and table.idle_for > DESERTED_AFTER


def _ask(setup: Setup, proposal: Proposal) -> None:
    def repeats(other: Proposal) -> bool:
        same_seat = (other.seat, other.key) == (proposal.seat, proposal.key)
        return other.kind == proposal.kind and (proposal.kind != "seat" or same_seat)

    setup.proposals = [*(other for other in setup.proposals if not repeats(other)), proposal]
    if proposal.kind == "seat" and len(setup.proposals) > MOST_PROPOSALS:
        raise Busy("Too many requests are waiting at this table. Answer some first.")


def _give_seat(table: OnlineTable, setup: Setup, proposal: Proposal) -> None:
    seat = setup.seats[proposal.seat]
    seat.key, seat.bot = proposal.key, None
    setup.proposals = [other for other in setup.proposals if other.seat != proposal.seat]
    setup.note(table.number, "seat", f"{seat.name} is back, in another browser.")


async def settle(table: OnlineTable, setup: Setup) -> None:
    """Carry out whatever now has the agreement that it needs, and store the setup."""
    claims = [proposal for proposal in setup.proposals if proposal.kind == "seat"]
    playing = {index for index, seat in enumerate(setup.seats) if seat.is_person}
    all_back = playing <= {claim.seat for claim in claims} and _is_deserted(table)
    for claim in claims:
        if claim in setup.proposals and (claim.agreed or all_back or not deciders(setup, claim)):
            _give_seat(table, setup, claim)
    for proposal in setup.proposals:
        if proposal.kind == "seat" or deciders(setup, proposal):
            continue
        if proposal.kind == "abandon":
            setup.proposals = []
            return await table.commit(setup=setup, status="abandoned")
        if logged := table.log.last_move_by([proposal.seat]):
            return await table.undo(logged, setup)
    return await table.commit(setup=setup)


async def ask_to_undo(table: OnlineTable, key: str, number: int) -> None:
    if number != table.number:
        raise Stale("The table has moved on. Have another look.")
    logged = table.log.last_move_by(table.setup.held_by(key)) if table.status == "playing" else None
    if logged is None or logged.seat is None:
        raise Refused("You have no move to take back.")
    setup = table.draft()
    if table.log.is_harmless_to_undo(logged):
        return await table.undo(logged, setup)
    _ask(setup, Proposal(kind="undo", seat=logged.seat, key=key, agreed=[key]))
    return await settle(table, setup)


async def ask_to_abandon(table: OnlineTable, key: str) -> None:
    if table.status != "playing":
        raise Refused("Only a game in progress can be abandoned.")
    setup = table.draft()
    agreed = [other for asked in setup.proposals if asked.kind == "abandon" for other in asked.agreed]
    _ask(setup, Proposal(kind="abandon", seat=setup.held_by(key)[0], key=key, agreed=[*{*agreed, key}]))
    await settle(table, setup)


async def ask_for_seat(table: OnlineTable, key: str, seat: int) -> None:
    setup = table.draft()
    if setup.seats[seat].key in (None, key):
        raise Refused("Only another browser's seat can be asked for.")
    _ask(setup, Proposal(kind="seat", seat=seat, key=key))
    await settle(table, setup)


async def answer(table: OnlineTable, key: str, proposal_id: str, agree: bool) -> None:
    setup = table.draft()
    proposal = next((proposal for proposal in setup.proposals if proposal.id == proposal_id), None)
    if proposal is None:
        raise Stale("That question has been settled already.")
    if agree:
        if not may_agree(setup, proposal, key):
            raise NotYours("Another person at the table has to agree to that.")
        proposal.agreed.append(key)
    elif setup.held_by(key) or key == proposal.key:
        setup.proposals.remove(proposal)
        if key != proposal.key:
            setup.note(table.number, "no", f"{setup.names[setup.held_by(key)[0]]} said no.")
    else:
        raise NotYours("Only people at the table have a say in that.")
    await settle(table, setup)
