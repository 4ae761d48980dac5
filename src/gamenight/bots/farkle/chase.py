"""The chance that one last turn makes up a deficit."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gamenight.bots.farkle.rolls import score_step
from gamenight.bots.farkle.turn import MOST_ROWS, Floats, Ints, allowed, roll_values
from gamenight.games.farkle.options import FarkleOptions
from gamenight.games.farkle.scoring import DICE

OUT_OF_REACH = 1e-5


@dataclass(frozen=True, eq=False)
class Chase:
    """Tables are by [deficit in units + 1, dice about to be rolled]. Row 0 is any lead."""

    unit: int  # the score step, unless that would take too many rows
    outright: Floats
    with_ties: Floats  # a shared tie counts half

    def chances(self, deficits: Ints) -> Floats:
        """By [deficit, dice]. A deficit off the score step can never end level."""
        rows = np.clip(deficits // self.unit + 1, 0, len(self.outright) - 1)
        return np.where((deficits % self.unit == 0)[:, None], self.with_ties[rows], self.outright[rows])

    def chance(self, deficit: int, dice: int = DICE) -> float:
        table = self.outright if deficit % self.unit else self.with_ties
        return float(table[min(max(deficit // self.unit + 1, 0), len(table) - 1), dice])

    def reach(self, chance: float) -> int:
        """The smallest deficit that a fresh turn makes up less often than this."""
        return self.unit * max(1, int(np.argmax(self.with_ties[1:, DICE] < chance)))


def tie_share(options: FarkleOptions) -> float:
    """What drawing level with the leader is worth."""
    return 0.5 if options.ties == "shared" else 0


def _table(options: FarkleOptions, unit: int, tie: float) -> Floats:
    won = np.concatenate([np.zeros(MOST_ROWS), [tie, 1]])
    banks = allowed(options, np.arange(len(won)), 0, won[:, None])
    return roll_values(options, unit, banks)[::-1]


@lru_cache(maxsize=32)
def chase_for(options: FarkleOptions) -> Chase:
    unit, tie = score_step(options), tie_share(options)
    while (with_ties := _table(options, unit, tie))[-1, DICE] >= OUT_OF_REACH:
        unit *= 2
    return Chase(unit, _table(options, unit, 0) if tie else with_ties, with_ties)


@dataclass(frozen=True)
class Chasing:
    """Values are the chance of ending the turn with more than `deficit`."""

    options: FarkleOptions
    deficit: int

    def banking(self, points: int, dice: int) -> float:
        return tie_share(self.options) if points == self.deficit else float(points > self.deficit)

    def rolling(self, points: int, dice: int) -> float:
        return chase_for(self.options).chance(self.deficit - points, dice)
