"""A solved two-player game: its size, the caps on what is solved, and the turns planned from it.

Scores here are counted in steps. The lead on reaching the target is capped where a last turn has a negligible
chance to make it up. The error bound on any chance is under 0.00003 for all rules that are solved.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil

import numpy as np

from gamenight.bots.arrays import Floats, Floats32, Ints
from gamenight.games.farkle.bots.last_round import NEGLIGIBLE_CHANCE, catch_up_table
from gamenight.games.farkle.bots.turn import COLUMNS, MAX_ROWS, interpolate, roll_values, score_step
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.scoring import DICE

MAX_STEPS = 500  # to the target; the work grows with their cube
MAX_STEPS_WITH_STAKES = 214  # every offer has a value of its own, and this many fill 100 MB
TOLERANCE = 1e-8  # on each pair of scores
OFFER_ROUNDING = 2.0**-25  # offers are kept in single precision


@dataclass(frozen=True)
class GameSize:
    """A game counted in score steps."""

    step: int
    target: int
    minimum: int
    lead_cap: int  # a larger lead on reaching the target counts as this one
    high_stakes: bool
    error: float  # bound on the error of any chance

    @property
    def offers_shape(self) -> tuple[int, int]:
        banks = self.target * (self.target + 1) // 2 if self.high_stakes else 0
        return self.target * banks, DICE - 1


@lru_cache(maxsize=32)
def game_size(options: FarkleOptions) -> GameSize:
    step, catch_up = score_step(options), catch_up_table(options)
    target = ceil(options.target / step)
    lead_cap = catch_up.first_deficit_rarer_than(NEGLIGIBLE_CHANCE) if options.last_round else 0
    # The cap on the lead changes only the game's last payoff. Rounding can add up once for each bank.
    capped = catch_up.chance(lead_cap) if options.last_round else 0
    rounding = 2 * target * (TOLERANCE + OFFER_ROUNDING * options.high_stakes)
    minimum = ceil(options.minimum / step)
    return GameSize(step, target, minimum, lead_cap // step, options.high_stakes, capped + rounding)


def why_not_solved(options: FarkleOptions) -> str | None:
    """Why these rules are not solved exactly, if they are not."""
    if options.three_farkles:
        return "rules with a cost for three farkles in a row are not worked out exactly"
    size = game_size(options)
    most = MAX_STEPS_WITH_STAKES if options.high_stakes else MAX_STEPS
    scoring = f"with scores in steps of {size.step:,}" + " and High Stakes" * options.high_stakes
    if size.target > most:
        return f"{scoring}, the largest target that is worked out exactly is {most * size.step:,}"
    if size.minimum > MAX_ROWS or (options.last_round and catch_up_table(options).coarser):
        return f"{scoring}, one turn has too many possible totals to solve exactly"
    return None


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
