"""A request that can no longer be granted is dropped, and the table is told why."""

from collections.abc import Callable

from gamenight.engine.names import isolated
from gamenight.play.setup import Proposal, Setup


def _subject(setup: Setup, proposal: Proposal) -> str:
    name = isolated(setup.names[proposal.seat])
    return {
        "undo": f"{name}’s request to undo",
        "abandon": f"{name}’s request to end the game",
        "seat": f"The request for {name}’s seat",
        "guest": f"{isolated(proposal.name)}’s request to join",
        "unseat": f"The request to free {name}’s seat",
    }[proposal.kind]


def lapse(setup: Setup, number: int, which: Callable[[Proposal], bool], why: str) -> None:
    for proposal in list(filter(which, setup.proposals)):
        setup.proposals.remove(proposal)
        setup.note(number, "lapsed", f"{_subject(setup, proposal)} has lapsed: {why}.")
