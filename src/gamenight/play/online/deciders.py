"""Whose agreement a request needs."""

from datetime import timedelta
from time import monotonic

from gamenight.play.online.table import OnlineTable
from gamenight.play.setup import Proposal, Setup

HOLDER_SECONDS = 30.0  # that a seat's connected holder has to answer
# When the computer's address changes, every browser loses its cookie and nobody is left to agree.
DESERTED_AFTER = timedelta(hours=1)


def seats_with_a_say(table: OnlineTable, setup: Setup) -> list[int]:
    """Everyone who is playing or connected. A stand-in takes no say from someone who is still there."""
    present = table.listeners.present()
    return [index for index, seat in enumerate(setup.seats) if seat.is_person or seat.key in present]


def holder_seconds_left(table: OnlineTable, setup: Setup, proposal: Proposal) -> float:
    """How much longer this request is for the seat's holder alone. It counts from when they connect."""
    if proposal.kind not in ("seat", "unseat"):
        return 0
    if setup.seats[proposal.seat].key in table.listeners.present():
        table.holders_asked.setdefault(proposal.id, monotonic())
    asked = table.holders_asked.get(proposal.id)
    return 0 if asked is None else max(0, asked + HOLDER_SECONDS - monotonic())


def deciders(table: OnlineTable, setup: Setup, proposal: Proposal) -> list[int]:
    """The seats whose answer is awaited: any one of them for a person's seat, all of them otherwise."""
    if holder_seconds_left(table, setup, proposal):
        return [proposal.seat]
    if proposal.kind == "unseat":
        return []
    seats = seats_with_a_say(table, setup)
    if proposal.kind == "seat":
        return [seat for seat in seats if seat != proposal.seat]
    if table.status == "lobby":
        # A lobby has no stand-ins, so someone who has gone could keep it open for good.
        seats = [seat for seat in seats if setup.seats[seat].key in table.listeners.present()]
    return [seat for seat in seats if setup.seats[seat].key not in proposal.agreed]


def may_agree(table: OnlineTable, setup: Setup, proposal: Proposal, key: str | None) -> bool:
    # The browser that holds a seat can always let it go.
    seats = deciders(table, setup, proposal) + [proposal.seat] * (proposal.kind in ("seat", "unseat"))
    return any(setup.seats[seat].key == key for seat in seats)


def everyone_is_back(table: OnlineTable, setup: Setup) -> bool:
    """The table has been deserted, and every seat that is being played has been asked for."""
    claimed = {proposal.seat for proposal in setup.proposals if proposal.kind == "seat"}
    holders = {seat.key for seat in setup.seats}
    deserted = not holders & table.listeners.present() and table.idle_for > DESERTED_AFTER
    return deserted and claimed.issuperset(seats_with_a_say(table, setup))
