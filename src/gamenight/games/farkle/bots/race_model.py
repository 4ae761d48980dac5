"""An estimate of each player's chance to win, for any number of players.

Each score is an independent Markov chain, with every turn played for points, until one player (the
closer) reaches the target. The others then play their last turn for the best chance to pass that total.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil

import numpy as np

from gamenight.bots.arrays import Floats, Ints
from gamenight.games.farkle.bots.last_round import catch_up_table
from gamenight.games.farkle.bots.max_points import max_points_turn, penalty_rate
from gamenight.games.farkle.bots.turn import score_step
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.scoring import DICE

MAX_CELLS = 200
MARGINS = 4  # equally likely amounts by which the closer passes the target
SINGLE_ROUNDS = 32  # the rounds in a step double after every this many steps
MAX_STEPS = 20 * SINGLE_ROUNDS
# Two-point Gauss-Legendre quadrature on 0 to 1. If n others also pass the closer, each wins
# 1 ÷ (n + 1) of the time, which is the integral of u ** n.
GAUSS_POINTS = np.array([0.5 - 12**-0.5, 0.5 + 12**-0.5])


def _turn_points(options: FarkleOptions, least_bank: int) -> tuple[Floats, Floats]:
    """The points that a usual turn may bank, and their chances, farkles included."""
    plan = max_points_turn(options, least_bank)
    chances = plan.bank_distribution()
    return np.arange(len(chances), dtype=np.float64) * plan.unit, chances


def _bin_linearly(cells: Floats, chances: Floats, size: int) -> Floats:
    """Linear binning: each chance is split between the nearest two cells. Any past `size` are dropped."""
    low = np.minimum(cells.astype(int), size)
    part = cells % 1
    both = np.bincount(low, chances * (1 - part), size + 2) + np.bincount(low + 1, chances * part, size + 2)
    return np.asarray(both[:size], dtype=float)


@dataclass(frozen=True, eq=False)
class RaceModel:
    """Tables are by [starting score's cell, step, ...]. The last cell is for a player who is not in."""

    options: FarkleOptions
    cell: float  # the points from one cell to the next
    closes: Floats  # the chance of reaching the target in this step
    # By [cell, rolls before or after the closer, step, margin]: short of the target, and in a last turn ...
    fails: Floats  # fails to pass the closer,
    passes: Floats  # or passes.

    def chances(self, scores: Ints) -> Floats:
        """Everyone's chance, by [case, place], for scores in order of play."""
        closes, fails, passes = self._tables(scores)
        as_closer = (closes * _all_others(fails)).sum(axis=(2, 3))
        as_chaser = np.zeros_like(as_closer)
        for point in GAUSS_POINTS:
            beaten = fails + point * passes
            ends = closes * _all_others(beaten)
            # A chaser's own factor is divided out of the ends that later players and earlier ones bring.
            odds, places = passes / (beaten + 1e-300), np.arange(len(ends))
            for side, closers in enumerate((places[:, None] < places, places[:, None] > places)):
                as_chaser += np.einsum("pcsm,pcsm->pc", odds[:, :, side], np.tensordot(closers, ends, 1))
        return np.asarray((as_closer + as_chaser / len(GAUSS_POINTS)).T / MARGINS)

    def after_turn(self, others: Ints, totals: Ints) -> Floats:
        """The chance of a player who has just rolled, by [case, total]. `others` are by [case, place - 1]."""
        closes, fails, passes = self._tables(others)
        as_closer = fails[:, :, 0].prod(axis=0).mean(axis=2)
        ends = np.mean([(closes * _all_others(fails + at * passes)).sum(0) for at in GAUSS_POINTS], axis=0)
        as_chaser = ends.reshape(len(others), -1) @ self.passes[:, 1].reshape(len(self.passes), -1).T
        by_cell = as_closer @ self.closes.T + as_chaser / MARGINS
        low, high, part = self._cells(totals)
        cases = np.arange(len(others))[:, None]
        return np.asarray(by_cell[cases, low] * (1 - part) + by_cell[cases, high] * part)

    def _cells(self, scores: Ints) -> tuple[Ints, Ints, Floats]:
        """The cells on either side of each score, and how far it is from one to the other."""
        last = len(self.closes) - 2
        cells = np.clip(scores / self.cell, 0, last)
        low = cells.astype(int)
        high = np.minimum(low + 1, last)
        if self.options.minimum:
            low[scores <= 0] = -1
        return low, high, cells % 1

    def _tables(self, scores: Ints) -> tuple[Floats, Floats, Floats]:
        """`closes`, `fails` and `passes` by [place, case, ...], for scores by [case, place]."""
        low, high, part = self._cells(scores.T)

        def rows(table: Floats) -> Floats:
            below = table[low]
            return np.asarray(
                below + (table[high] - below) * part.reshape(*low.shape, *[1] * (table.ndim - 1))
            )

        return rows(self.closes)[..., None], rows(self.fails), rows(self.passes)


def _all_others(chances: Floats) -> Floats:
    """For each place as the closer, the product of the other places' chances, each on its side of them."""
    products = np.ones_like(chances[:, :, 0])
    for place in range(1, len(chances)):
        products[place] = products[place - 1] * chances[place - 1, :, 0]
    later = np.ones_like(products[0])
    for place in range(len(chances) - 1, 0, -1):
        later *= chances[place, :, 1]
        products[place - 1] *= later
    return products


def turn_matrix(options: FarkleOptions) -> tuple[float, Floats]:
    """The points to a cell, and the chance that one turn leads from each cell to each.

    The last cell is for a player who is not in. What a row lacks of 1 is the chance of reaching the target.
    """
    step = score_step(options)
    steps_to_go = ceil(options.target / step)
    size = min(steps_to_go, MAX_CELLS)
    # The last cell is one step short of the target, so that every bank before it counts for something.
    cell = step * (steps_to_go - 1) / (size - 1) if size > 1 else step
    points, chances = _turn_points(options, 0)
    gains = _bin_linearly(points / cell, chances, size)
    turn = np.zeros((size + 1, size + 1))
    for start in range(size):
        turn[start, start:size] = gains[: size - start]
    if options.three_farkles:
        rate = np.array([min(penalty_rate(options), gains[0])])
        for start in range(size):
            after_penalty = np.array([max(0, start - options.three_farkles / cell)])
            turn[start, start] -= rate[0]
            turn[start, :size] += _bin_linearly(after_penalty, rate, size)
    first_points, first_chances = _turn_points(options, options.minimum)
    turn[size, :size] = _bin_linearly(first_points[1:] / cell, first_chances[1:], size)
    turn[size, size] = first_chances[0]
    return cell, turn


@lru_cache(maxsize=8)
def race_model(options: FarkleOptions) -> RaceModel:
    step, (cell, turn) = score_step(options), turn_matrix(options)
    steps_to_go, size = ceil(options.target / step), len(turn) - 1
    points, chances = _turn_points(options, 0)
    # Renewal theory: the overshoot past the target is distributed as the tail of one turn's points.
    past = np.cumsum(1 - np.cumsum(chances))
    margins = points[np.searchsorted(past, past[-1] * (np.arange(MARGINS) + 0.5) / MARGINS)].astype(int)
    starts = np.append(np.arange(size) * cell, 0).round().astype(int)
    least = options.minimum * options.minimum_every_turn
    deficits = (np.maximum(steps_to_go * step + margin - starts, least - 1) for margin in margins)
    passing = [catch_up_table(options).chances(deficit)[:, DICE] for deficit in deficits]
    passes = np.stack(passing, axis=1) * options.last_round

    steps, strides = [np.hstack([1 - passes, passes])], list[int]()
    while len(strides) < MAX_STEPS and steps[-1].max() > 1e-4:
        if strides and len(strides) % SINGLE_ROUNDS == 0:
            turn = turn @ turn
        strides.append(2 ** (len(strides) // SINGLE_ROUNDS))
        steps.append(turn @ steps[-1])
    short = np.stack(steps, axis=1)
    waiting = short[:, :, 0] + short[:, :, MARGINS]
    # Whoever rolls before the closer has had this step's turn. In a long step it is near even odds.
    had_turn = (0.5 + 0.5 / np.array(strides))[:, None]
    sides = [short[:, :-1] * (1 - share) + short[:, 1:] * share for share in (had_turn, 1 - had_turn)]
    either_side = np.stack(sides, axis=1)
    return RaceModel(
        options,
        cell,
        closes=-np.diff(waiting, axis=1),
        fails=either_side[..., :MARGINS].copy(),
        passes=either_side[..., MARGINS:].copy(),
    )
