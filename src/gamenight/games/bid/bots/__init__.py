"""Bid's bots. The expert and the review load numba, so they are imported on first use."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from gamenight.engine.bots import Advice, Bots, Cache, Review
from gamenight.engine.state import Chance, Step
from gamenight.games.bid.bots import easy, medium
from gamenight.games.bid.bots.explain import plain_words
from gamenight.games.bid.bots.knowledge import SeatKnowledge
from gamenight.games.bid.rules.options import BidOptions
from gamenight.games.bid.rules.state import BidState
from gamenight.games.bid.rules.view import BidView


def _advise(view: BidView, level: str, seed: int, cache: Cache) -> Advice:
    knowledge = SeatKnowledge(view)
    if level == "easy":
        advice = easy.advise(knowledge, Random(seed))
    elif level == "medium":
        advice = medium.advise(knowledge)
    else:
        from gamenight.games.bid.bots import expert

        advice = expert.advise(knowledge, seed)
    return replace(advice, plain=advice.plain or plain_words(knowledge, advice.move))


def _prepare(options: BidOptions, players: int, cache: Cache) -> None:
    """One short search compiles every kernel, or loads it from numba's cache."""
    from gamenight.games.bid.bots import expert

    state = BidState(options, players, 0)
    if deal := state.chance_move(Chance(Random(0))):
        expert.advise(SeatKnowledge(state.after(deal).view(0)), 0, work=0)


def _review(steps: Iterable[Step], cache: Cache) -> Review:
    from gamenight.games.bid.bots.review import review_game

    return review_game(list(steps))  # the longest game has under 1,500 moves


BOTS = Bots(state=BidState, advise=_advise, prepare=_prepare, review=_review)
