"""The solver's inner loop: `turn.roll_values` for many pairs of scores, one to each element of a vector."""

from typing import Annotated, NamedTuple

import numpy as np
from numba import float64, typeof
from numpy.typing import NDArray

from gamenight.bots.arrays import Floats
from gamenight.bots.compiler import compiled
from gamenight.bots.vectors import VECTOR_SIZE, add_scaled, load, maximum, store
from gamenight.games.farkle.bots.solution import game_size
from gamenight.games.farkle.bots.turn import COLUMNS, CONVERGED, DICE_COUNTS, KeepSet, keep_sets
from gamenight.games.farkle.rules.options import FarkleOptions

Indexes = NDArray[np.uint32]  # unsigned, so that numba skips its check for negative indexes


class KeepTable(NamedTuple):
    """Every set of keeps that scores. A superset of the set before it lists only what it adds."""

    first_set: Indexes  # the sets for a number of dice run from first_set[dice] to first_set[dice + 1]
    first_outcome: Indexes  # likewise for the outcomes of a set
    extends_last: NDArray[np.bool_]  # whether a set is a superset of the one before
    chances: Floats
    offsets: Indexes  # from the start of the current row to the cell that each outcome leads to


def keep_table(options: FarkleOptions) -> KeepTable:
    size = game_size(options)
    # Rows past the top repeat it, so a larger gain would only cost memory and time in every sweep.
    most_rows = max(size.target + size.lead_cap, size.minimum)
    first_set, first_outcome, extends_last, chances, offsets = [0, 0], [0], [], [], list[int]()
    for dice in DICE_COUNTS:
        waiting = sorted((keep_set for keep_set in keep_sets(options, dice) if keep_set), key=len)
        last: KeepSet = frozenset()
        while waiting:
            keep_set = next((keep_set for keep_set in waiting if last < keep_set), waiting[0])
            waiting.remove(keep_set)
            extends_last.append(bool(last) and last < keep_set)
            chances.append(keep_sets(options, dice)[keep_set])
            offsets += sorted(
                min(gain // size.step, most_rows) * COLUMNS + left
                for left, gain in (keep_set - last if extends_last[-1] else keep_set)
            )
            first_outcome.append(len(offsets))
            last = keep_set
        first_set.append(len(chances))
    return KeepTable(
        np.array(first_set, np.uint32),
        np.array(first_outcome, np.uint32),
        np.array(extends_last),
        np.array(chances),
        np.array(offsets, np.uint32),
    )


_AnyKeepTable = Annotated[KeepTable, typeof(keep_table(FarkleOptions()))]
_TurnTables = Annotated[Floats, float64[:, :, ::1]]
_PerPair = Annotated[Floats, float64[::1]]


@compiled(fastmath=False, eager=True)
def sweep(keeps: _AnyKeepTable, banks: _TurnTables, farkle: _PerPair) -> Floats:
    """The value of rolling on, by [turn total, dice, pair]. `farkle` is a farkle's value for each pair."""
    first_set, first_outcome, extends_last, chances, offsets = keeps
    top = len(banks) - 1
    rolls = np.empty_like(banks)
    # Values are relative to a farkle's, so farkles drop out of every sum. Rows past the top repeat it.
    best = np.zeros((top + 1 + np.int64(offsets.max()) // COLUMNS, COLUMNS, VECTOR_SIZE))
    zeros, farkle_value = load(best, 0), load(farkle, 0)
    # A roll from the top row leads back to it, so that row is iterated until it converges.
    targets, top_sum = (offsets % COLUMNS).astype(np.uint32), 0.0
    row = top
    while row >= 0:
        for dice in range(1, COLUMNS):
            mean = kept = zeros
            for keep_set in range(first_set[dice], first_set[dice + 1]):
                if not extends_last[keep_set]:
                    kept = zeros
                for outcome in range(first_outcome[keep_set], first_outcome[keep_set + 1]):
                    kept = maximum(kept, load(best, row * COLUMNS + targets[outcome]))
                mean = add_scaled(mean, chances[keep_set], kept)
            cell = row * COLUMNS + dice
            store(rolls, cell, add_scaled(farkle_value, 1.0, mean))
            store(best, cell, maximum(mean, add_scaled(load(banks, cell), -1.0, farkle_value)))
        if row == top:
            before, top_sum = top_sum, best[top].sum()
            if top_sum > before + CONVERGED:
                continue
            for cell in range((top + 1) * COLUMNS, len(best) * COLUMNS):
                store(best, cell, load(best, cell - COLUMNS))
            targets = offsets
        row -= 1
    return rolls
