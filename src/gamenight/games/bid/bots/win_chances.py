"""Each seat's chance to win the game, from the totals between rounds."""

from collections.abc import Sequence
from functools import lru_cache
from math import pi, sqrt

import numpy as np

from gamenight.bots.arrays import Floats
from gamenight.games.bid.rules.options import BidOptions
from gamenight.games.bid.rules.scoring import points_for

BID_SUCCESS_RATE = 0.6
LEAST_VARIANCE = 1e-9  # by some rules nothing scores


def win_chances(totals: Floats, options: BidOptions, rounds_left: Sequence[int]) -> Floats:
    """Seats lie along the last axis. `rounds_left` has the cards that each later round deals.

    Each seat's remaining points are modeled by a Gumbel distribution, which makes the chances a softmax.
    """
    players = totals.shape[-1]
    behind = totals - totals.max(axis=-1, keepdims=True)
    weights: Floats = 1.0 * (behind == 0)
    if rounds_left:
        variance = sum(_variance(options, cards, players) for cards in rounds_left)
        weights = np.exp(behind * pi / sqrt(6 * max(variance, LEAST_VARIANCE)))
        # The softmax alone would give a chance to a seat that can no longer catch up.
        weights *= -behind <= sum(_largest_swing(options, cards) for cards in rounds_left)
    chances: Floats = weights / weights.sum(axis=-1, keepdims=True)
    return chances


def _variance(options: BidOptions, cards: int, players: int) -> float:
    """Of one seat's points in a round: from making or missing the bid, and from the size of the hand."""
    usual = round(cards / players)
    made, missed = points_for(options, usual, usual), points_for(options, usual + 1, usual)
    a_trick = (
        BID_SUCCESS_RATE * options.made_trick_points + (1 - BID_SUCCESS_RATE) * options.missed_trick_points
    )
    return BID_SUCCESS_RATE * (1 - BID_SUCCESS_RATE) * (made - missed) ** 2 + a_trick**2 * cards / players


@lru_cache(maxsize=256)
def _largest_swing(options: BidOptions, cards: int) -> int:
    """The most that one seat can gain on another in a round."""
    points = [points_for(options, bid, taken) for bid in range(cards + 1) for taken in range(cards + 1)]
    return max(points) - min(points)
