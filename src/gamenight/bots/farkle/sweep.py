"""The solver's inner loop: `turn.roll_values` for many pairs of scores at once, one to a vector lane."""

from typing import NamedTuple

import numpy as np
from numba import float64, typeof
from numpy.typing import NDArray

from gamenight.bots.compiling import compile_kernel
from gamenight.bots.farkle.lanes import LANES, larger, load, plus, store
from gamenight.bots.farkle.rolls import DICE_COUNTS, Menu, menus, score_step
from gamenight.bots.farkle.turn import COLUMNS, SETTLED, Floats
from gamenight.games.farkle.options import FarkleOptions

Indexes = NDArray[np.uint32]  # unsigned, so that numba need not allow for counting from the end


class Ways(NamedTuple):
    """Every scoring menu. One that holds all of the menu before it lists only the ways that it adds."""

    first_menu: Indexes  # the menus of a number of dice run from first_menu[dice] to first_menu[dice + 1]
    first_way: Indexes  # and so do the ways of a menu
    adds: NDArray[np.bool_]  # whether a menu adds to the one before
    chances: Floats
    ahead: Indexes  # how many cells on from the start of this row each way lands


def ways_for(options: FarkleOptions) -> Ways:
    step = score_step(options)
    first_menu, first_way, adds, chances, ahead = [0, 0], [0], [], [], list[int]()
    for dice in DICE_COUNTS:
        waiting = sorted((menu for menu in menus(options, dice) if menu), key=len)
        last: Menu = frozenset()
        while waiting:
            menu = next((menu for menu in waiting if last < menu), waiting[0])
            waiting.remove(menu)
            adds.append(bool(last) and last < menu)
            chances.append(menus(options, dice)[menu])
            ahead += sorted(
                gain // step * COLUMNS + left for left, gain in (menu - last if adds[-1] else menu)
            )
            first_way.append(len(ahead))
            last = menu
        first_menu.append(len(chances))
    return Ways(
        np.array(first_menu, np.uint32),
        np.array(first_way, np.uint32),
        np.array(adds),
        np.array(chances),
        np.array(ahead, np.uint32),
    )


def _sweep(ways: Ways, banks: Floats, farkle: Floats) -> Floats:
    """The worth of rolling on, by [turn total, dice, lane]. `farkle` is its worth in each lane."""
    first_menu, first_way, adds, chances, ahead = ways
    top = len(banks) - 1
    rolls = np.empty_like(banks)
    # Counted from the worth of a farkle, which then drops out of every sum. Rows past the top repeat it.
    best = np.zeros((top + 1 + np.int64(ahead.max()) // COLUMNS, COLUMNS, LANES))
    nothing, lost = load(best, 0), load(farkle, 0)
    # At the top a roll leads back to the same row, so that row is repeated until it stops rising.
    lands, height = (ahead % COLUMNS).astype(np.uint32), 0.0
    row = top
    while row >= 0:
        for dice in range(1, COLUMNS):
            mean = kept = nothing
            for menu in range(first_menu[dice], first_menu[dice + 1]):
                if not adds[menu]:
                    kept = nothing
                for way in range(first_way[menu], first_way[menu + 1]):
                    kept = larger(kept, load(best, row * COLUMNS + lands[way]))
                mean = plus(mean, chances[menu], kept)
            cell = row * COLUMNS + dice
            store(rolls, cell, plus(lost, 1.0, mean))
            store(best, cell, larger(mean, plus(load(banks, cell), -1.0, lost)))
        if row == top:
            before, height = height, best[top].sum()
            if height > before + SETTLED:
                continue
            for cell in range((top + 1) * COLUMNS, len(best) * COLUMNS):
                store(best, cell, load(best, cell - COLUMNS))
            lands = ahead
        row -= 1
    return rolls


sweep = compile_kernel(_sweep, (typeof(ways_for(FarkleOptions())), float64[:, :, ::1], float64[::1]))
