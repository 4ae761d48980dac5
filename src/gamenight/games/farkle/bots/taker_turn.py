"""The turn of a player who takes the stakes, planned for many offers at once and for everyone's chance.

With so much at stake only two keeps are weighed: the most points, and the most that are not hot dice.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

import numpy as np

from gamenight.bots.arrays import Floats, Ints
from gamenight.games.farkle.bots.catch_up import catch_up_table
from gamenight.games.farkle.bots.rolls import DICE_COUNTS, keep_sets, score_step
from gamenight.games.farkle.bots.turn import COLUMNS
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.scoring import DICE

MAX_ROWS = 40
RARE_GAIN = 0.1  # the rows end at a gain that a whole turn makes this seldom


@dataclass(frozen=True, eq=False)
class TakerTurn:
    """A row is what the taker has added to the stakes. A cell is a row × COLUMNS + the dice left."""

    options: FarkleOptions
    unit: int  # the points to a row
    rows: int
    chances: Floats  # by [dice, kind of roll that scores]
    most: Ints  # by kind: the cell that the most points lead to
    not_hot: Ints  # the other keep's cell, for the first kinds, which have one

    def best_play(self, banks: Floats) -> Floats:
        """The value of the first roll, by [offer, dice, place], played for place 0.

        `banks` are by [row, offer, dice left, place], and the last row is always banked. All values are
        relative to a farkle's.
        """
        banks = banks.swapaxes(1, 2)
        best = np.empty((2 * len(banks), *banks.shape[1:]))
        best[: self.rows], best[self.rows :] = banks[:-1], banks[-1]
        cells, own = best.reshape(-1, *banks.shape[2:]), banks[..., :1].copy()
        if self.options.must_roll_hot_dice:
            own[:, DICE] = -np.inf
        for row in reversed(range(self.rows)):
            onward = cells[row * COLUMNS :]
            kept, fewer = onward.take(self.most, axis=0), onward.take(self.not_hot, axis=0)
            hot = kept[: len(fewer)]
            np.copyto(hot, fewer, where=fewer[..., :1] > hot[..., :1])
            rolled = self.chances.dot(kept.reshape(len(kept), -1)).reshape(banks.shape[1:])
            np.copyto(best[row], rolled, where=rolled[..., :1] > own[row])
        return np.asarray(rolled.swapaxes(0, 1))


@lru_cache(maxsize=8)
def taker_turn(options: FarkleOptions) -> TakerTurn:
    step, reach = score_step(options), catch_up_table(options).first_deficit_rarer_than(RARE_GAIN)
    unit = step * ceil(reach / step / MAX_ROWS)
    rows = ceil(reach / unit)
    chances: dict[tuple[int, ...], Floats] = defaultdict(lambda: np.zeros(COLUMNS))
    for dice in DICE_COUNTS:
        for keep_set, chance in keep_sets(options, dice).items():
            keeps = sorted(((gain, left) for left, gain in keep_set), reverse=True)
            if keeps and keeps[0][1] == DICE:
                keeps = keeps[:1] + [keep for keep in keeps if keep[1] != DICE][:1]
            else:
                keeps = keeps[:1]
            cells = tuple(min(max(1, round(gain / unit)), rows) * COLUMNS + left for gain, left in keeps)
            chances[cells][dice] += chance
    kinds = sorted(filter(None, chances), key=len, reverse=True)
    return TakerTurn(
        options,
        unit,
        rows,
        chances=np.stack([chances[kind] for kind in kinds], axis=1),
        most=np.array([kind[0] for kind in kinds]),
        not_hot=np.array([cell for kind in kinds for cell in kind[1:]], dtype=int),
    )
