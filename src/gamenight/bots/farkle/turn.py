"""Best play within one turn, given what banking and a farkle are worth.

Tables here are indexed [turn total in units, dice left]. Column 0 is unused, and no value is negative.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

import numpy as np
from numpy.typing import NDArray

from gamenight.bots.farkle.rolls import DICE_COUNTS, Menu, menus, score_step
from gamenight.games.farkle.options import FarkleOptions
from gamenight.games.farkle.scoring import DICE

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
COLUMNS = DICE + 1
MOST_ROWS = 1_000  # finer scoring than this is rounded, so that a table takes milliseconds
SETTLED = 1e-12


def unit_for(options: FarkleOptions, span: float) -> int:
    """The points to a row, in a table that must cover turn totals up to `span`."""
    step = score_step(options)
    return step * max(1, ceil(span / step / MOST_ROWS))


@dataclass(frozen=True, eq=False)
class RollTable:
    """Every scoring menu of every number of dice. A short menu repeats its last way to fill its column."""

    rows: Ints  # by [way, menu]: the rows that a way climbs,
    left: Ints  # and the dice that it leaves
    chances: Floats  # by [dice, menu]


def _richest(menu: Menu) -> Menu:
    """Only the most points for each number of dice left."""
    return frozenset(dict(sorted(menu)).items())


@lru_cache(maxsize=64)
def roll_table(options: FarkleOptions, unit: int, richest: bool = False) -> RollTable:
    merged: dict[tuple[int, Menu], float] = defaultdict(float)
    for dice in DICE_COUNTS:
        for menu, chance in menus(options, dice).items():
            merged[dice, _richest(menu) if richest else menu] += chance
    scoring = [(dice, chance, sorted(menu)) for (dice, menu), chance in merged.items() if menu]
    longest = max(len(menu) for *_, menu in scoring)
    ways = [[menu[min(way, len(menu) - 1)] for *_, menu in scoring] for way in range(longest)]
    return RollTable(
        rows=np.array([[max(1, round(gain / unit)) for _, gain in layer] for layer in ways]),
        left=np.array([[left for left, _ in layer] for layer in ways]),
        chances=np.array([[chance * (dice == n) for dice, chance, _ in scoring] for n in range(COLUMNS)]),
    )


def allowed(options: FarkleOptions, points: Ints, least_bank: int, banks: Floats) -> Floats:
    """`banks` for these turn totals and each number of dice, with 0 where the rules bar a bank."""
    legal = np.empty((len(points), COLUMNS))
    legal[:] = banks
    legal[points < least_bank] = 0
    if options.must_roll_hot_dice:
        legal[:, DICE] = 0
    return legal


def roll_values(options: FarkleOptions, unit: int, banks: Floats, farkle: float = 0) -> Floats:
    """The worth of rolling on with best play. The last row of `banks` stands for every larger total."""
    every_way, richest = roll_table(options, unit), roll_table(options, unit, richest=True)
    top = len(banks) - 1
    # Counted from the worth of a farkle, a farkle adds nothing and drops out of every sum.
    best = np.empty((top + 1 + min(top, richest.rows.max()), COLUMNS))
    best[: top + 1] = banks - farkle
    rolls = np.empty_like(banks)

    # At the top a roll leads back to the same row, so its worth is a fixed point.
    summit = np.maximum(best[top], 0)
    while True:
        rolls[top] = richest.chances @ summit[richest.left].max(axis=0)
        summit, before = np.maximum(summit, rolls[top]), summit
        if (summit - before).max() <= SETTLED * summit.max():
            break
    best[top:] = summit

    # Fewer points can be better: they stay short of the target, or offer less. Above the last total
    # at which a bank loses by growing, they never are, and the far smaller table does.
    dips = np.flatnonzero((np.diff(banks[:, 1:], axis=0) < -SETTLED).any(axis=1))
    rising = int(dips[-1]) if len(dips) else 0
    flat, best_way = best.ravel(), np.maximum.reduce
    for table, rows in ((richest, range(rising, top)), (every_way, range(rising))):
        ahead, weigh = np.minimum(table.rows, top) * COLUMNS + table.left, table.chances.dot
        for row in reversed(rows):
            rolled, here = rolls[row], best[row]
            weigh(best_way(flat[row * COLUMNS :].take(ahead, mode="clip")), rolled)
            np.maximum(here, rolled, out=here)
    return rolls + farkle


def read_off(values: Floats, unit: int, points: int, dice: int) -> float:
    """A table's value at any turn total, on a row or between two."""
    row, part = divmod(points, unit)
    if row + 1 >= len(values):
        return float(values[-1, dice])
    return float(values[row, dice] + (values[row + 1, dice] - values[row, dice]) * part / unit)
