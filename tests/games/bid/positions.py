"""Positions for the Bid bots' tests."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from gamenight.engine.bots import Advice, Cache
from gamenight.engine.state import Chance, Step
from gamenight.games.bid import GAME
from gamenight.games.bid.bots import BOTS
from gamenight.games.bid.rules.notation import Bid, Play
from gamenight.games.bid.rules.state import BidState

CACHE = Cache(Path("unused"))
TABLES = [
    (2, {"max_cards": 26}),
    (2, {"max_cards": 2, "down_and_up": True}),
    (3, {"max_cards": 17, "dealer_restriction": "never"}),
    (4, {"max_cards": 13}),
    (4, {"max_cards": 1, "dealer_restriction": "not_one_card"}),
    (5, {"max_cards": 4, "bonus": 0}),
    (6, {"max_cards": 3, "bonus": 1, "missed_trick_points": 10}),
    (7, {"bonus": 100, "missed_trick_points": 1}),
    (8, {}),
]


def position(deal: str, bids: str = "", plays: str = "", **options) -> BidState:
    """The first round of a game in which seat 0 bids and leads first."""
    hands = deal.split("/")[:-1]
    state = GAME.rules({"max_cards": len(hands[0].split()), **options}).start(len(hands), 0)
    for move in (f"deal {deal}", *(f"bid {n}" for n in bids.split()), *(f"play {c}" for c in plays.split())):
        state = state.after(GAME.parse(move))
    return state


def advice(state: BidState, level: str, seed: int = 0) -> Advice:
    return BOTS.advise(state.view(state.seat), level, seed, CACHE)


def random_round(players: int, options: dict, seed: int) -> Iterator[Step]:
    """The bids and plays of a first round, all made at random."""
    random = Random(seed)
    state = GAME.rules(options).start(players, seed % players)
    state = state.after(state.chance_move(Chance(random)))
    while not state.rounds:
        view = state.view(state.seat)
        move = (
            Play(random.choice(view.playable)) if view.playable else Bid(random.choice(view.legal_bids()[:4]))
        )
        step = Step(state, move, state.after(move))
        yield step
        state = step.after
