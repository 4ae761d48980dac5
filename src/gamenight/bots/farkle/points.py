"""One turn taken by itself: played for the most points, or to reach a given total."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil

import numpy as np
from numpy.typing import NDArray

from gamenight.bots.farkle.rolls import DICE_COUNTS, farkle_risk, mean_gain, menus, score_step
from gamenight.games.farkle.options import FarkleOptions
from gamenight.games.farkle.scoring import DICE

Floats = NDArray[np.float64]
MOST_ROWS = 1_000  # finer scoring than this is rounded, so that a table takes milliseconds


def _roll_values(options: FarkleOptions, unit: int, banks: Floats, beyond: Floats) -> Floats:
    """The worth of rolling, by [turn total, dice], where a farkle is worth 0.

    `banks` is the worth of banking each total, and `beyond` that of each total past those.
    """
    offered = [
        (dice, chance, sorted(menu))
        for dice in DICE_COUNTS
        for menu, chance in menus(options, dice).items()
        if menu
    ]
    width = DICE + 1
    ahead = np.array(
        [min(len(beyond), max(1, round(gain / unit))) * width + left for *_, m in offered for left, gain in m]
    )
    starts = np.cumsum([0] + [len(menu) for *_, menu in offered[:-1]])
    chances = np.array([[chance * (dice == n) for dice, chance, _ in offered] for n in range(width)])
    best = np.repeat(np.concatenate([banks, beyond])[:, None], width, axis=1)
    if options.must_roll_hot_dice:
        best[: len(banks), DICE] = 0
    rolls, flat = np.zeros((len(banks), width)), best.ravel()
    for total in reversed(range(len(banks))):
        rolls[total] = chances @ np.maximum.reduceat(flat[total * width :][ahead], starts)
        np.maximum(best[total], rolls[total], out=best[total])
    return rolls


def _unit(options: FarkleOptions, span: float) -> int:
    step = score_step(options)
    return step * max(1, ceil(span / step / MOST_ROWS))


def _largest_gain(options: FarkleOptions) -> int:
    return max(gain for menu in menus(options, DICE) for _, gain in menu)


@dataclass(frozen=True, eq=False)
class ForPoints:
    """Values are the points that the turn will bank on average."""

    options: FarkleOptions
    unit: int
    rolls: Floats

    def banking(self, points: int, dice: int) -> float:
        return points

    def rolling(self, points: int, dice: int) -> float:
        row, part = divmod(points, self.unit)
        if row + 1 >= len(self.rolls):
            return points * (1 - farkle_risk(self.options, dice)) + mean_gain(self.options, dice)
        low, high = self.rolls[row : row + 2, dice]
        return float(low + (high - low) * part / self.unit)


@lru_cache(maxsize=32)
def for_points(options: FarkleOptions, least_bank: int = 0) -> ForPoints:
    # Past gain ÷ risk a roll loses more than it adds, so twice that covers every total worth rolling on.
    span = least_bank + 2 * max(mean_gain(options, n) / farkle_risk(options, n) for n in DICE_COUNTS)
    unit = _unit(options, span)
    rows = ceil(span / unit) + 1
    totals = np.arange(rows + ceil(_largest_gain(options) / unit), dtype=np.float64) * unit
    banks = np.where(totals >= least_bank, totals, 0)
    return ForPoints(options, unit, _roll_values(options, unit, banks[:rows], banks[rows:]))


@lru_cache(maxsize=32)
def _reaching(options: FarkleOptions, unit: int) -> Floats:
    """The chance to make up a shortfall, by [shortfall in units, dice]."""
    spare = MOST_ROWS // 10  # totals past the goal, where hot dice may still have to be rolled
    banks = np.concatenate([np.zeros(MOST_ROWS), np.ones(spare)])
    return _roll_values(options, unit, banks, np.ones(len(banks)))[MOST_ROWS::-1]


@dataclass(frozen=True)
class ToReach:
    """Values are the chance of banking `goal` points or more."""

    options: FarkleOptions
    goal: int

    def banking(self, points: int, dice: int) -> float:
        return float(points >= self.goal)

    def rolling(self, points: int, dice: int) -> float:
        short, unit = max(0, self.goal - points), score_step(self.options)
        while short > unit * MOST_ROWS:
            unit *= 8  # few enough scales that their tables stay cached
        return float(_reaching(self.options, unit)[ceil(short / unit), dice])
