"""A solved two-player game, and the turns planned from it. Scores here are counted in steps."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from gamenight.bots.arrays import Floats, Floats32, Ints
from gamenight.games.farkle.bots.catch_up import catch_up_table
from gamenight.games.farkle.bots.limits import GameSize, game_size
from gamenight.games.farkle.bots.turn import COLUMNS, interpolate, roll_values
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.scoring import DICE


@dataclass(frozen=True, eq=False)
class Solution:
    options: FarkleOptions
    wins: Floats  # by [own score, other score]: the chance of a player who rolls six fresh dice
    offers: Floats32  # by [`offer_row`, dice - 1]: the chance of a player who takes the stakes

    @cached_property
    def size(self) -> GameSize:
        return game_size(self.options)

    def offer_row(self, taker: Ints, banker: Ints, points: Ints) -> Ints:
        """The row of `offers` for `points` banked on top of the score `banker`.

        One turn's possible offers are adjacent, so that planning it reads only a page or two of the file.
        """
        target = self.size.target
        row: Ints = taker * (target * (target + 1) // 2) + banker * target - banker * (banker - 1) // 2
        return row + points

    def bank_values(self, own: Ints, other: Ints) -> Floats:
        """The chance to win by banking, by [turn total, dice left, pair of scores]; 0 where it is barred.

        It reads only positions with a higher sum of scores. The last row stands for every larger total.
        """
        options, size = self.options, self.size
        least = np.where((own == 0) | options.minimum_every_turn, size.minimum, 0)
        top = np.maximum(np.maximum(size.target, other + size.lead_cap) - own, least)
        points = np.minimum(np.arange(top.max() + 1)[:, None], top)
        short = size.target - 1 - own  # the largest bank that does not close the game
        closes, racing = points > short, np.minimum(points, short)

        catch_up = catch_up_table(options).with_ties * options.last_round
        last_turn = catch_up[np.minimum(own + points - other + 1, len(catch_up) - 1), DICE]
        if options.last_round and (size.minimum > size.target or options.minimum_every_turn):
            # A lead of less than the other player's minimum is passed by any bank that they may make.
            held_to_minimum = (other == 0) | options.minimum_every_turn
            any_bank = catch_up_table(options).outright[size.minimum, DICE]
            last_turn[held_to_minimum & (own + points - other < size.minimum)] = any_bank
        fresh_roll = np.where(closes, last_turn, self.wins[other, own + racing])

        replies = np.empty((len(points), COLUMNS, len(own)))
        replies[:] = fresh_roll[:, None]
        if options.high_stakes:
            offered = (other > 0) | (size.minimum == 0)
            # In a last turn the stakes cancel the closing bank, and leave only the gap from before it.
            last_stakes = catch_up[np.clip(own - other + 1, 0, len(catch_up) - 1), 1:DICE].T * offered
            stakes = np.tile(last_stakes, (len(points), 1, 1))
            rows = short.max() + 1
            solved = self.offers.take(self.offer_row(other, own, racing[:rows]), axis=0).transpose(0, 2, 1)
            np.copyto(stakes[:rows], solved, where=(offered & ~closes[:rows])[:, None])
            np.maximum(replies[:, 1:DICE], stakes, out=replies[:, 1:DICE])
        banks = np.subtract(1, replies, out=replies)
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
        return interpolate(self.banks, self.step, points, dice)

    def rolling(self, points: int, dice: int) -> float:
        return interpolate(self.rolls, self.step, points, dice)


@lru_cache(maxsize=4)
def solved_turn(solution: Solution, own: int, other: int) -> SolvedTurn:
    banks = solution.bank_values(np.array([own]), np.array([other]))[:, :, 0]
    step, farkle = solution.size.step, 1 - solution.wins[other, own]
    return SolvedTurn(step, banks, roll_values(solution.options, step, banks, farkle))
