"""Two-player Farkle, solved by backward induction from the highest scores.

A bank raises the sum of the scores, so a position depends only on higher sums and on the same scores with
the seats swapped, which a farkle leads to. All pairs with one sum are therefore solved together, as SIMD
vectors. Each pair is a fixed point, found by a bracketed secant search in about three passes.
"""

import os
from collections.abc import Callable

import numpy as np

from gamenight.bots.arrays import Floats, Ints
from gamenight.bots.vectors import VECTOR_SIZE
from gamenight.games.farkle.bots.kernel.sweep import keep_table, sweep
from gamenight.games.farkle.bots.solution import TOLERANCE, Solution, game_size
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.scoring import DICE
from gamenight.workers import threaded_map

MAX_THREADS = 4  # one sum of scores seldom has more blocks than this
SECANT_TRIES = 12  # then bisection, which cannot fail
Progress = Callable[[float], None]


class _Solver:
    def __init__(self, options: FarkleOptions) -> None:
        size = game_size(options)
        self.target = size.target
        self.keeps = keep_table(options)
        wins = np.full((size.target, size.target), 0.5)
        self.solution = Solution(options, wins, np.zeros(size.offers_shape, np.float32))
        self.slopes = np.ones_like(wins)  # of each pair's residual; the first guess for its neighbor's

    def blocks(self, total: int) -> list[Ints]:
        """The lower scores of the pairs with this sum, in blocks of one vector."""
        lower = np.arange(max(0, total - self.target + 1), total // 2 + 1)
        blocks = [lower[start : start + VECTOR_SIZE] for start in range(0, len(lower), VECTOR_SIZE)]
        # The last pair is repeated as padding, since the sweep takes whole vectors.
        return [np.pad(block, (0, -len(block) % VECTOR_SIZE), mode="edge") for block in blocks]

    def solve_pairs(self, low: Ints, high: Ints) -> None:
        """Find the trailing player's chance: the fixed point of a farkle by each player in turn."""
        solution = self.solution
        low_banks, high_banks = solution.bank_values(low, high), solution.bank_values(high, low)
        guess, slope = self._first_guess(low, high)
        floor, ceiling = np.zeros(len(low)), np.ones(len(low))
        last: tuple[Floats, Floats] | None = None
        tries = 0
        while True:
            high_rolls = sweep(self.keeps, high_banks, 1 - guess)
            low_rolls = sweep(self.keeps, low_banks, 1 - high_rolls[0, DICE])
            residual = low_rolls[0, DICE] - guess  # falls as the guess rises
            if last is not None:
                np.divide(last[1] - residual, guess - last[0], out=slope, where=abs(guess - last[0]) > 1e-12)
                slope.clip(1e-9, 1, out=slope)
            floor, ceiling = np.where(residual > 0, guess, floor), np.where(residual > 0, ceiling, guess)
            converged = (abs(residual) < TOLERANCE * slope) | (ceiling - floor < TOLERANCE)
            if converged.all():
                break
            last, tries, secant = (guess, residual), tries + 1, guess + residual / slope
            trusted = (floor <= secant) & (secant <= ceiling) & (tries < SECANT_TRIES)
            guess = np.where(trusted, secant, np.where(converged, guess, (floor + ceiling) / 2))
        self.slopes[low, high] = slope
        self._record(high, low, high_rolls)
        self._record(low, high, low_rolls)

    def _first_guess(self, low: Ints, high: Ints) -> tuple[Floats, Floats]:
        """Extrapolated from the three solved neighbors."""
        wins, last = self.solution.wins, self.target - 1
        above, beyond = np.minimum(low + 1, last), np.minimum(high + 1, last)
        guess = wins[above, high] + wins[low, beyond] - wins[above, beyond]
        return np.where(high < last, guess, wins[above, high]).clip(0, 1), self.slopes[above, high]

    def _record(self, own: Ints, other: Ints, rolls: Floats) -> None:
        solution = self.solution
        solution.wins[own, other] = rolls[0, DICE]
        if solution.options.high_stakes:
            # An offer is at most the whole score of the player who made it.
            points = np.minimum(np.arange(other.max() + 1), other[:, None])
            taking = rolls[:, 1:DICE].transpose(2, 0, 1).astype(np.float32, order="C").reshape(-1, DICE - 1)
            cells = np.arange(VECTOR_SIZE)[:, None] * len(rolls) + np.minimum(points, len(rolls) - 1)
            rows = solution.offer_row(own[:, None], other[:, None] - points, points)
            solution.offers[rows] = taking.take(cells, axis=0)


def solve(options: FarkleOptions, progress: Progress | None = None, threads: int | None = None) -> Solution:
    """`progress` is told the share of the work that is done."""
    # Freeing one large block raises glibc's mmap threshold, so that the working arrays are reused.
    np.empty(16_000_000, np.uint8)
    solver = _Solver(options)
    totals = range(2 * solver.target - 2, -1, -1)
    work = np.cumsum([len(solver.blocks(total)) for total in totals])
    with threaded_map(threads or min(MAX_THREADS, os.cpu_count() or 1)) as map_in_threads:
        for total, done in zip(totals, work, strict=True):
            lows = solver.blocks(total)
            list(map_in_threads(solver.solve_pairs, lows, [total - low for low in lows]))
            if progress:
                progress(done / work[-1])
    return solver.solution
