"""Best play within one turn, given what banking and a farkle are worth.

Tables here are indexed [turn total in units, dice left]. Column 0 is unused, and no value is negative.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil

import numpy as np
from numpy.typing import NDArray

from gamenight.bots.farkle.rolls import DICE_COUNTS, farkle_risk, menus, score_step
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
    """Every scoring menu of every number of dice, as arrays."""

    rows: Ints  # for each way to keep, menu after menu: the rows that it climbs,
    left: Ints  # and the dice that it leaves
    starts: Ints  # where each menu's ways begin
    chances: Floats  # by [dice, menu]
    risks: Floats  # of a farkle, by dice


@lru_cache(maxsize=64)
def roll_table(options: FarkleOptions, unit: int) -> RollTable:
    scoring = [
        (dice, chance, sorted(menu))
        for dice in DICE_COUNTS
        for menu, chance in menus(options, dice).items()
        if menu
    ]
    ways = [way for *_, menu in scoring for way in menu]
    return RollTable(
        rows=np.array([max(1, round(gain / unit)) for _, gain in ways]),
        left=np.array([left for left, _ in ways]),
        starts=np.cumsum([0] + [len(menu) for *_, menu in scoring[:-1]]),
        chances=np.array([[chance * (dice == n) for dice, chance, _ in scoring] for n in range(COLUMNS)]),
        risks=np.array([1.0] + [farkle_risk(options, dice) for dice in DICE_COUNTS]),
    )


def allowed(options: FarkleOptions, points: Ints, least_bank: int, banks: Floats) -> Floats:
    """`banks` for these turn totals and each number of dice, with 0 where the rules bar a bank."""
    legal = np.empty((len(points), COLUMNS))
    legal[:] = banks
    legal[points < least_bank] = 0
    if options.must_roll_hot_dice:
        legal[:, DICE] = 0
    return legal


def roll_values(table: RollTable, banks: Floats, farkle: float = 0) -> Floats:
    """The worth of rolling on with best play. The last row of `banks` stands for every larger total."""
    top = len(banks) - 1
    # Counted from the worth of a farkle, a farkle adds nothing and drops out of every sum.
    best = np.empty((top + 1 + min(top, table.rows.max()), COLUMNS))
    best[: top + 1] = banks - farkle
    rolls = np.empty_like(banks)

    # At the top a roll leads back to the same row, so its worth is a fixed point.
    summit = np.maximum(best[top], 0)
    while True:
        rolls[top] = table.chances @ np.maximum.reduceat(summit[table.left], table.starts)
        summit, before = np.maximum(summit, rolls[top]), summit
        if (summit - before).max() <= SETTLED * summit.max():
            break
    best[top:] = summit

    flat, ahead = best.ravel(), np.minimum(table.rows, top) * COLUMNS + table.left
    weigh, best_of_each, starts = table.chances.dot, np.maximum.reduceat, table.starts
    for row in range(top - 1, -1, -1):
        rolled, here = rolls[row], best[row]
        weigh(best_of_each(flat[row * COLUMNS :].take(ahead), starts), rolled)
        np.maximum(here, rolled, out=here)
    return rolls + farkle


def read_off(values: Floats, unit: int, points: int, dice: int) -> float:
    """A table's value at any turn total, on a row or between two."""
    row, part = divmod(points, unit)
    if row + 1 >= len(values):
        return float(values[-1, dice])
    return float(values[row, dice] + (values[row + 1, dice] - values[row, dice]) * part / unit)
