"""A solved two-player game, and the turns planned from it. Scores here are counted in steps."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from gamenight.bots.farkle.chase import chase_for
from gamenight.bots.farkle.limits import Size, size_of
from gamenight.bots.farkle.turn import COLUMNS, Floats, Ints, read_off, roll_table, roll_values
from gamenight.games.farkle.options import FarkleOptions
from gamenight.games.farkle.scoring import DICE


@dataclass(frozen=True, eq=False)
class Solution:
    options: FarkleOptions
    wins: Floats  # by [own score, other score]: the chance of a player who rolls six fresh dice
    offers: NDArray[np.float32]  # by [own score, `offer_row`, dice - 1]: that of one who takes the stakes

    @cached_property
    def size(self) -> Size:
        return size_of(self.options)

    def offer_row(self, score: Ints, points: Ints) -> Ints:
        """Where the offer lies that a player made by banking `points` on top of `score`."""
        return score * self.size.target - score * (score - 1) // 2 + points

    def bank_values(self, own: Ints, other: Ints) -> Floats:
        """The chance to win by banking, by [turn total, dice left, pair of scores]; 0 where it is barred.

        It reads only positions with a higher sum of scores. The last row stands for every larger total.
        """
        options, size = self.options, self.size
        least = np.where(own == 0, size.minimum, 0)
        top = np.maximum(np.maximum(size.target, other + size.safe_lead) - own, least)
        points = np.minimum(np.arange(top.max() + 1)[:, None], top)
        short = size.target - 1 - own  # the largest bank that does not close the game
        closes, racing = points > short, np.minimum(points, short)

        chase = chase_for(options).with_ties * options.last_round
        deficits = np.maximum(own + points, np.where(other == 0, size.minimum, 0)) - other
        last_turn = chase[np.minimum(deficits + 1, len(chase) - 1), DICE]
        afresh = np.where(closes, last_turn, self.wins[other, own + racing])

        banks = np.empty((len(points), COLUMNS, len(own)))
        banks[:] = 1 - afresh[:, None]
        if options.high_stakes:
            # In a last turn the stakes cancel the closing bank, and leave only the gap from before it.
            last_stakes = chase[np.clip(own - other + 1, 0, len(chase) - 1), 1:DICE]
            stakes = np.where(closes[..., None], last_stakes, self.offers[other, self.offer_row(own, racing)])
            stakes[:, (other == 0) & (size.minimum > 0)] = 0
            np.minimum(banks[:, 1:DICE], 1 - stakes.transpose(0, 2, 1), out=banks[:, 1:DICE])
        if options.must_roll_hot_dice:
            banks[:, DICE] = 0
        if least.any():
            banks *= (points >= least)[:, None]
        return banks


@dataclass(frozen=True, eq=False)
class SolvedTurn:
    """Values are the chance to win."""

    step: int
    banks: Floats
    rolls: Floats

    def banking(self, points: int, dice: int) -> float:
        return read_off(self.banks, self.step, points, dice)

    def rolling(self, points: int, dice: int) -> float:
        return read_off(self.rolls, self.step, points, dice)


@lru_cache(maxsize=4)
def solved_turn(solution: Solution, own: int, other: int) -> SolvedTurn:
    banks = solution.bank_values(np.array([own]), np.array([other]))[:, :, 0]
    table = roll_table(solution.options, solution.size.step)
    return SolvedTurn(solution.size.step, banks, roll_values(table, banks, 1 - solution.wins[other, own]))
