"""Bots for Bid. The expert and the review load numba, so they are imported only when they are asked for."""

from collections.abc import Sequence
from random import Random

from gamenight.bots.advice import Advice, Cache, Review
from gamenight.bots.bid import easy, medium
from gamenight.bots.bid.outlook import Outlook
from gamenight.games.bid.options import BidOptions
from gamenight.games.bid.state import BidState
from gamenight.games.bid.view import BidView
from gamenight.games.chance import Chance
from gamenight.games.record import Step

RIVALS: tuple[str, ...] = ()


def advise(view: BidView, level: str, seed: int, cache: Cache) -> Advice:
    outlook = Outlook(view)
    if level == "easy":
        return easy.advise(outlook, Random(seed))
    if level == "medium":
        return medium.advise(outlook)
    from gamenight.bots.bid import expert

    return expert.advise(outlook, seed)


def prepare(options: BidOptions, players: int, cache: Cache) -> None:
    """One short search compiles every kernel, or loads it from numba's cache."""
    from gamenight.bots.bid import expert

    state = BidState(options, players, 0)
    if deal := state.chance_move(Chance(Random(0))):
        expert.advise(Outlook(state.after(deal).view(0)), 0, work=0)


def review(steps: Sequence[Step], cache: Cache) -> Review:
    from gamenight.bots.bid import coach

    return coach.review(steps)
