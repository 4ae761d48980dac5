"""What each roll can offer, and best play within one turn, given what banking and a farkle are worth.

A turn is solved by backward induction. Its tables are indexed [turn total in units, dice left]. Column 0 is
unused, and no value is negative.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import ceil, factorial, gcd, prod

import numpy as np

from gamenight.bots.arrays import Floats, Ints
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.scoring import DICE, FACES, is_free_roll, keeps, scoring_keeps

# The result of one keep: the dice left to roll (six on hot dice), and the points gained.
KeepOutcome = tuple[int, int]
KeepSet = frozenset[KeepOutcome]  # every keep that one roll allows; empty for a farkle
DICE_COUNTS = range(1, DICE + 1)
COLUMNS = DICE + 1
MAX_ROWS = 1_000  # finer scoring than this is rounded, so that a table takes milliseconds
CONVERGED = 1e-12


@lru_cache(maxsize=64)
def keep_sets(options: FarkleOptions, dice: int) -> Mapping[KeepSet, float]:
    """The chance of each set of keeps. A free roll is only a second try, so it is left out of the count."""
    orders: Counter[KeepSet] = Counter()
    for roll in combinations_with_replacement(FACES, dice):
        keep_set = frozenset((dice - len(kept) or DICE, gain) for kept, gain in keeps(options, roll).items())
        if keep_set or not is_free_roll(options, roll):
            orders[keep_set] += factorial(dice) // prod(map(factorial, Counter(roll).values()))
    return {keep_set: float(Fraction(number, orders.total())) for keep_set, number in orders.items()}


def farkle_risk(options: FarkleOptions, dice: int) -> float:
    return keep_sets(options, dice)[frozenset()]


def mean_gain(options: FarkleOptions, dice: int) -> float:
    """What one roll adds on average, if it is kept for the most points."""
    return sum(
        chance * max(gain for _, gain in keep_set)
        for keep_set, chance in keep_sets(options, dice).items()
        if keep_set
    )


@lru_cache(maxsize=64)
def score_step(options: FarkleOptions) -> int:
    """Every total is a multiple of this."""
    return gcd(*scoring_keeps(options).values())


def unit_for(options: FarkleOptions, span: float) -> int:
    """The points to a row, in a table that must cover turn totals up to `span`."""
    step = score_step(options)
    return step * max(1, ceil(span / step / MAX_ROWS))


@dataclass(frozen=True, eq=False)
class RollTable:
    """Every set of keeps that scores, by number of dice. A short set is padded with its last outcome."""

    rows: Ints  # by [outcome, set]: the rows that an outcome adds to the total,
    left: Ints  # and the dice that it leaves
    chances: Floats  # by [dice, set]


def _most_points_only(keep_set: KeepSet) -> KeepSet:
    """Only the most points for each number of dice left."""
    return frozenset(dict(sorted(keep_set)).items())


@lru_cache(maxsize=64)
def roll_table(options: FarkleOptions, unit: int, most_points: bool = False) -> RollTable:
    merged: dict[tuple[int, KeepSet], float] = defaultdict(float)
    for dice in DICE_COUNTS:
        for keep_set, chance in keep_sets(options, dice).items():
            merged[dice, _most_points_only(keep_set) if most_points else keep_set] += chance
    scoring = [(dice, chance, sorted(keep_set)) for (dice, keep_set), chance in merged.items() if keep_set]
    longest = max(len(keep_set) for *_, keep_set in scoring)
    outcomes = [
        [keep_set[min(outcome, len(keep_set) - 1)] for *_, keep_set in scoring] for outcome in range(longest)
    ]
    return RollTable(
        rows=np.array([[max(1, round(gain / unit)) for _, gain in layer] for layer in outcomes]),
        left=np.array([[left for left, _ in layer] for layer in outcomes]),
        chances=np.array([[chance * (dice == n) for dice, chance, _ in scoring] for n in range(COLUMNS)]),
    )


def legal_banks(options: FarkleOptions, points: Ints, least_bank: int, banks: Floats) -> Floats:
    """`banks` for these turn totals and each number of dice, with 0 where the rules bar a bank."""
    legal = np.empty((len(points), COLUMNS))
    legal[:] = banks
    legal[points < least_bank] = 0
    if options.must_roll_hot_dice:
        legal[:, DICE] = 0
    return legal


def roll_values(options: FarkleOptions, unit: int, banks: Floats, farkle: float = 0) -> Floats:
    """The value of rolling on with best play. The last row of `banks` stands for every larger total."""
    all_keeps, most_points = roll_table(options, unit), roll_table(options, unit, most_points=True)
    top = len(banks) - 1
    # Values are relative to a farkle's, so farkles drop out of every sum.
    best = np.empty((top + 1 + min(top, most_points.rows.max()), COLUMNS))
    best[: top + 1] = banks - farkle
    rolls = np.empty_like(banks)

    # A roll from the top row leads back to it, so its value is a fixed point.
    top_values = np.maximum(best[top], 0)
    while True:
        rolls[top] = most_points.chances @ top_values[most_points.left].max(axis=0)
        top_values, before = np.maximum(top_values, rolls[top]), top_values
        if (top_values - before).max() <= CONVERGED * top_values.max():
            break
    best[top:] = top_values

    # Keeping fewer points can be better: they stay short of the target, or offer less. That cannot happen
    # above the last total at which a larger bank is worth less, so the much smaller table serves there.
    decreases = np.flatnonzero((np.diff(banks[:, 1:], axis=0) < -CONVERGED).any(axis=1))
    rising = int(decreases[-1]) if len(decreases) else 0
    flat, best_keep = best.ravel(), np.maximum.reduce
    for table, rows in ((most_points, range(rising, top)), (all_keeps, range(rising))):
        offsets, expectation = np.minimum(table.rows, top) * COLUMNS + table.left, table.chances.dot
        for row in reversed(rows):
            rolled, here = rolls[row], best[row]
            expectation(best_keep(flat[row * COLUMNS :].take(offsets, mode="clip")), rolled)
            np.maximum(here, rolled, out=here)
    return rolls + farkle


def interpolate(values: Floats, unit: int, points: int, dice: int) -> float:
    """A table's value at any turn total, on a row or between two."""
    row, part = divmod(points, unit)
    if row + 1 >= len(values):
        return float(values[-1, dice])
    return float(values[row, dice] + (values[row + 1, dice] - values[row, dice]) * part / unit)
