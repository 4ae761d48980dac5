"""The solver's inner loop: `turn.roll_values` for many pairs of scores at once, one to a vector lane."""

from collections import Counter
from collections.abc import Callable
from pickle import UnpicklingError
from typing import NamedTuple, cast

import numpy as np
from numba import njit

from gamenight.bots.farkle.rolls import DICE_COUNTS, Menu, Way, menus, score_step
from gamenight.bots.farkle.turn import COLUMNS, SETTLED, Floats, Ints
from gamenight.games.farkle.options import FarkleOptions


class MenuTree(NamedTuple):
    """Menus share most of their ways, so each is built as a smaller menu and one way more.

    Its best value then takes one comparison. Node 0 is the empty menu.
    """

    first: Ints  # the nodes of a number of dice run from first[dice] to first[dice + 1]
    smaller: Ints
    rows: Ints
    left: Ints
    chances: Floats  # 0 for a node that is only a stepping stone


def menu_tree(options: FarkleOptions) -> MenuTree:
    step, first = score_step(options), [0]
    nodes: list[tuple[int, Way, float]] = [(0, (0, 0), 0)]
    for dice in DICE_COUNTS:
        first.append(len(nodes))
        chances = menus(options, dice)
        uses = Counter(way for menu in chances for way in menu)
        built: dict[Menu, int] = {frozenset(): 0}
        for menu in sorted(chances, key=len):
            part = max((part for part in built if part <= menu), key=len)
            for way in sorted(menu - part, key=lambda way: (-uses[way], way)):
                nodes.append((built[part], way, chances.get(part | {way}, 0)))
                part |= {way}
                built[part] = len(nodes) - 1
    return MenuTree(
        first=np.array([*first, len(nodes)], dtype=np.int64),
        smaller=np.array([smaller for smaller, _, _ in nodes], dtype=np.int64),
        rows=np.array([gain // step for _, (_, gain), _ in nodes], dtype=np.int64),
        left=np.array([left for _, (left, _), _ in nodes], dtype=np.int64),
        chances=np.array([chance for *_, chance in nodes], dtype=np.float64),
    )


def _sweep(
    first: Ints, smaller: Ints, rows: Ints, left: Ints, chances: Floats, banks: Floats, farkle: Floats
) -> Floats:
    """The worth of rolling on, by [turn total, dice, lane]. `farkle` is its worth in each lane."""
    top, lanes = len(banks) - 1, len(farkle)
    rolls = np.empty_like(banks)
    # These three are counted from the worth of a farkle, which then drops out of every sum.
    best = np.empty_like(banks)
    menu_best = np.zeros((len(smaller), lanes))
    mean = np.empty(lanes)
    best[top] = 0
    row = top
    while row >= 0:
        moved = False
        for dice in range(1, COLUMNS):
            mean[:] = 0
            for node in range(first[dice], first[dice + 1]):
                here, without = menu_best[node], menu_best[smaller[node]]
                way, chance = best[min(row + rows[node], top), left[node]], chances[node]
                for lane in range(lanes):
                    value = max(without[lane], way[lane])
                    here[lane] = value
                    mean[lane] += chance * value
            if row == top:
                for lane in range(lanes):
                    moved |= (
                        max(mean[lane], banks[row, dice, lane] - farkle[lane])
                        > best[row, dice, lane] + SETTLED
                    )
            for lane in range(lanes):
                rolls[row, dice, lane] = mean[lane] + farkle[lane]
                best[row, dice, lane] = max(mean[lane], banks[row, dice, lane] - farkle[lane])
        # At the top a roll leads back to the same row, so that row is repeated until it settles.
        if not moved:
            row -= 1
    return rolls


Sweep = Callable[[Ints, Ints, Ints, Ints, Floats, Floats, Floats], Floats]


def _compiled() -> Sweep:
    signature = "f8[:, :, ::1](i8[::1], i8[::1], i8[::1], i8[::1], f8[::1], f8[:, :, ::1], f8[::1])"
    try:
        return cast(Sweep, njit(signature, nogil=True, fastmath=True, cache=True)(_sweep))
    except (RuntimeError, OSError, EOFError, UnpicklingError):
        # numba found nowhere to keep compiled code, or what it kept is damaged.
        return cast(Sweep, njit(signature, nogil=True, fastmath=True)(_sweep))


sweep = _compiled()
