"""What a High Stakes offer does to everyone's chance to win, as it is taken and passed on round the table.

The next few players' turns are planned from the last one back, each for that player's own chance. A turn
is planned for a few sizes of offer, as if each bank before it had been of that size, and other sizes are
interpolated. Scores and chances here are by place, with the taker at 0.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

import numpy as np

from gamenight.bots.arrays import Floats, Ints
from gamenight.games.farkle.bots.last_round import catch_up_table, passing_chances
from gamenight.games.farkle.bots.position import Position
from gamenight.games.farkle.bots.race_model import race_model
from gamenight.games.farkle.bots.turn import COLUMNS, DICE_COUNTS, keep_sets, score_step
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.scoring import DICE

TAKER_ROWS = 40
RARE_GAIN = 0.1  # the rows end at a gain that a whole turn makes this seldom
TAKERS = 4  # in a row; the player after them starts afresh
SIZES = np.linspace(0, 1, 10) ** 1.5  # the offers that are planned, as shares of the largest


@dataclass(frozen=True, eq=False)
class TakerTurn:
    """The turn of a player who takes the stakes, planned for many offers at once and for everyone's chance.

    With so much at stake only two keeps are weighed: the most points, and the most that are not hot dice.
    A row is what the taker has added to the stakes. A cell is a row × COLUMNS + the dice left.
    """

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
    unit = step * ceil(reach / step / TAKER_ROWS)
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


@dataclass(frozen=True, eq=False)
class Offers:
    """The offers that one player may be made."""

    sizes: Ints
    afresh: Floats  # by [size, place]: the chance if the offer is left
    changes: Floats  # by [size, dice, place]: what taking it adds to that

    def effects(self, points: Ints) -> Floats:
        """By [..., dice, place]. An offer that would not help the taker is left, and changes nothing."""
        changes = self.interpolate(self.changes, points)
        return np.asarray(changes * (changes[..., :1] > 0))

    def interpolate(self, by_size: Floats, points: Ints) -> Floats:
        numbers = np.arange(len(self.sizes))
        weights = np.maximum(1 - abs(np.interp(points, self.sizes, numbers)[..., None] - numbers), 0)
        return np.tensordot(weights, by_size, 1)


def next_offers(position: Position, largest: int) -> Offers:
    """Those that the player on turn makes by a bank of up to `largest` that is short of the target."""
    options, players, step = position.options, len(position.scores), score_step(position.options)
    highest = max(1, (options.target - 1) // step * step)

    def made_to(taker: int) -> Offers:
        most = min(largest, max(step, highest - position.scores[(taker - 1) % players]))
        sizes = np.unique(np.ceil(SIZES * most / step).astype(int) * step)
        banks_made = np.bincount(np.arange(taker) % players, minlength=players)
        # Everyone is in. Had an earlier bank reached the target, the last round would be valued instead.
        scores = (position.scores + np.outer(sizes, banks_made)).clip(min(1, options.minimum), highest)
        onward = made_to(taker + 1) if taker < TAKERS else None
        return _plan(options, np.roll(scores, -taker, axis=1), sizes, onward)

    return made_to(1)


def _plan(options: FarkleOptions, scores: Ints, sizes: Ints, onward: Offers | None) -> Offers:
    """`scores` are by [size, place], and `onward` are the offers that this taker makes in turn."""
    race, turn = race_model(options), taker_turn(options)
    points = sizes + turn.unit * np.arange(turn.rows + 1)[:, None]  # by [row, size]
    totals, afresh = scores[:, 0] + points, race.chances(scores)
    own = race.after_turn(scores[:, 1:], np.vstack([scores[:, 0], totals]).T).T[..., None]
    farkle = _with_others(own[0], afresh[:, 1:])

    others = onward.interpolate(onward.afresh, sizes)[:, :-1] if onward else afresh[:, 1:]
    banks = np.repeat(_with_others(own[1:], others)[:, :, None], COLUMNS, axis=2)
    if onward:
        banks += np.roll(onward.effects(points), 1, axis=-1)
    if (closes := totals >= options.target).any():
        all_in = Position(options, tuple(scores[0]))
        passes = passing_chances(all_in, scores[closes.nonzero()[1]], points[closes])
        banks[closes] = _with_others((1 - passes).prod(axis=-1, keepdims=True), passes)

    changes = turn.best_play(banks - farkle[:, None]) + (farkle - afresh)[:, None]
    changes[:, DICE] = 0  # a bank on hot dice offers nothing
    return Offers(sizes, afresh, changes)


def _with_others(own: Floats, others: Floats) -> Floats:
    """Everyone's chance, where what `own` leaves is shared in proportion to `others`."""
    others = others + 1e-300  # avoids 0 ÷ 0
    return np.concatenate([own, (1 - own) * (others / others.sum(axis=-1, keepdims=True))], axis=-1)
