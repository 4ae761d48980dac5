"""An estimate of each player's chance to win, for any number of players.

Each score is an independent Markov chain, with every turn played for points, until one player (the
closer) reaches the target. The others then play their last turn for the best chance to pass that total.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil

import numpy as np

from gamenight.bots.common.arrays import Floats
from gamenight.bots.farkle.catch_up import catch_up_table
from gamenight.bots.farkle.max_points import max_points_turn
from gamenight.bots.farkle.rolls import score_step
from gamenight.bots.farkle.third_farkle import penalty_rate
from gamenight.games.farkle.options import FarkleOptions
from gamenight.games.farkle.scoring import DICE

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
    strides: Floats  # the rounds in each step
    closes: Floats  # the chance of reaching the target in this step
    # By [cell, before or after the step, step, margin]: short of the target, and in a last turn would ...
    fails: Floats  # fail to pass the closer,
    passes: Floats  # or pass.

    def at(self, table: Floats, scores: Floats) -> Floats:
        """A table's rows for any scores, on a cell or between two."""
        last = len(table) - 2
        cells = np.clip(scores / self.cell, 0, last)
        low = cells.astype(int)
        high = np.minimum(low + 1, last)
        if self.options.minimum:
            low[scores <= 0] = -1
        part = (cells % 1).reshape(-1, *[1] * (table.ndim - 1))
        return np.asarray(table[low] * (1 - part) + table[high] * part)

    def by_own_score(self, others: Floats, ahead: int) -> Floats:
        """One player's chance from each cell. Of the `others`, in order of play, `ahead` roll before them."""
        count = len(others)
        closes, fails, passes = (self.at(table, others) for table in (self.closes, self.fails, self.passes))
        # Whoever rolls before the closer has had this step's turn. In a long step it is near even odds.
        had_turn = (0.5 + 0.5 / self.strides)[:, None]
        earlier, later = np.stack([1 - had_turn, had_turn]), np.stack([had_turn, 1 - had_turn])

        failing = np.where(
            (np.arange(count) < ahead)[:, None, None], (fails * earlier).sum(1), (fails * later).sum(1)
        )
        as_closer = failing.prod(axis=0).mean(axis=1)

        beaten = fails + GAUSS_POINTS.reshape(-1, 1, 1, 1, 1) * passes
        before, after = (beaten * earlier).sum(2), (beaten * later).sum(2)
        as_chaser = np.zeros(self.passes.shape[1:])
        for closer in range(count):
            rest = (before[:, :closer].prod(axis=1) * after[:, closer + 1 :].prod(axis=1)).mean(axis=0)
            as_chaser += (later if closer < ahead else earlier) * closes[closer, :, None] * rest / MARGINS
        return np.asarray(
            self.closes @ as_closer + self.passes.reshape(len(self.passes), -1) @ as_chaser.ravel()
        )

    def chances(self, scores: Floats) -> Floats:
        """Everyone's chance, for scores in order of play."""
        own = [
            self.at(self.by_own_score(np.delete(scores, place), place), scores[place : place + 1])[0]
            for place in range(len(scores))
        ]
        return np.array(own)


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
    either_side = np.stack([short[:, :-1], short[:, 1:]], axis=1)
    return RaceModel(
        options,
        cell,
        strides=np.array(strides, dtype=float),
        closes=-np.diff(waiting, axis=1),
        fails=either_side[..., :MARGINS].copy(),
        passes=either_side[..., MARGINS:].copy(),
    )
