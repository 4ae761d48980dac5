"""The chance that one last turn makes up a deficit."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gamenight.bots.arrays import Floats, Ints
from gamenight.games.farkle.bots.rolls import score_step
from gamenight.games.farkle.bots.turn import MAX_ROWS, legal_banks, roll_values
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.scoring import DICE

NEGLIGIBLE_CHANCE = 1e-5


@dataclass(frozen=True, eq=False)
class CatchUpTable:
    """Tables are by [deficit in units + 1, dice about to be rolled]. Row 0 is any lead.

    A row is one score step. Deficits past the last row are looked up in `coarser`, whose rows are twice as
    wide. A coarse table counts every keep as at least a row, so it would overrate a turn at small deficits.
    """

    unit: int
    outright: Floats
    with_ties: Floats  # a shared tie counts half
    coarser: "CatchUpTable | None"  # None where any larger deficit is all but hopeless

    def chances(self, deficits: Ints) -> Floats:
        """By [deficit, dice]. A deficit that is no multiple of the score step can never end in a tie."""
        rows = np.clip(deficits // self.unit + 1, 0, len(self.outright) - 1)
        chances = np.where((deficits % self.unit == 0)[:, None], self.with_ties[rows], self.outright[rows])
        if self.coarser and (far := deficits > MAX_ROWS * self.unit).any():
            chances[far] = self.coarser.chances(deficits[far])
        return chances

    def chance(self, deficit: int, dice: int = DICE) -> float:
        if self.coarser and deficit > MAX_ROWS * self.unit:
            return self.coarser.chance(deficit, dice)
        table = self.outright if deficit % self.unit else self.with_ties
        return float(table[min(max(deficit // self.unit + 1, 0), len(table) - 1), dice])

    def first_deficit_rarer_than(self, chance: float) -> int:
        """The smallest deficit that a fresh turn makes up less often than this."""
        if self.coarser and self.with_ties[-1, DICE] >= chance:
            return self.coarser.first_deficit_rarer_than(chance)
        return self.unit * max(1, int(np.argmax(self.with_ties[1:, DICE] < chance)))


def tie_share(options: FarkleOptions) -> float:
    """The share of a win that a tie with the leader is worth."""
    return 0.5 if options.ties == "shared" else 0


def _table(options: FarkleOptions, unit: int, tie: float) -> Floats:
    won = np.concatenate([np.zeros(MAX_ROWS), [tie, 1]])
    banks = legal_banks(options, np.arange(len(won)), 0, won[:, None])
    return roll_values(options, unit, banks)[::-1]


@lru_cache(maxsize=32)
def catch_up_table(options: FarkleOptions) -> CatchUpTable:
    return _tables_from(options, score_step(options))


def _tables_from(options: FarkleOptions, unit: int) -> CatchUpTable:
    tie = tie_share(options)
    with_ties = _table(options, unit, tie)
    coarser = _tables_from(options, 2 * unit) if with_ties[-1, DICE] >= NEGLIGIBLE_CHANCE else None
    return CatchUpTable(unit, _table(options, unit, 0) if tie else with_ties, with_ties, coarser)


@dataclass(frozen=True)
class CatchUpTurn:
    """Values are the chance of ending the turn with more than `deficit`."""

    options: FarkleOptions
    deficit: int

    def banking(self, points: int, dice: int) -> float:
        return tie_share(self.options) if points == self.deficit else float(points > self.deficit)

    def rolling(self, points: int, dice: int) -> float:
        return catch_up_table(self.options).chance(self.deficit - points, dice)
