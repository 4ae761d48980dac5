"""The chance that a last turn makes up a deficit, and so who wins once the target is reached.

With one chaser or none, these chances are exact.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gamenight.bots.arrays import Floats, Ints
from gamenight.games.farkle.bots.max_points import max_points_turn
from gamenight.games.farkle.bots.position import Position
from gamenight.games.farkle.bots.turn import COLUMNS, MAX_ROWS, legal_banks, roll_values, score_step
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


def passing_chances(position: Position, scores: Ints, points: Ints) -> Floats:
    """The chance that each other player passes a final bank, by [bank, dice left, place - 1].

    `scores`, by [bank, place], stand in for the position's own.
    """
    options, catch_up, chasers = position.options, catch_up_table(position.options), position.chasers
    if chasers is None:
        chasers = tuple(range(1, len(position.scores))) if options.last_round else ()
    passes = np.zeros((len(points), COLUMNS, len(position.scores) - 1))
    for place in chasers:
        gaps = scores[:, 0] - scores[:, place]
        chances = catch_up.chances(np.maximum(gaps + points, position.least_bank(place) - 1))
        passes[..., place - 1] = chances[:, DICE:]
        if place == 1 and position.bank_makes_offer:
            # The stakes cancel this whole turn: only the gap from before it is left to make up.
            passes[:, :DICE, 0] = np.maximum(chances[:, DICE:], catch_up.chances(gaps)[:, :DICE])
    return passes


def final_bank_chances(position: Position, points: Ints) -> Floats:
    """The chance that a final bank wins, by [its points, dice left]."""
    totals, best = position.scores[0] + points, max(position.scores[1:])
    leads = np.where(totals == best, tie_share(position.options), totals > best)
    passes = passing_chances(position, np.array([position.scores]), points)
    return np.asarray(leads[:, None] * (1 - passes).prod(axis=2))


def chances_if_turn_fails(position: Position) -> Floats:
    """Each place's chance in the last round, if the player on turn does not take the lead."""
    options, scores, chasers = position.options, position.scores, position.chasers or ()
    best = max(scores[1:])
    # Among tied players, the one who played longest ago reached the score first.
    tied = [place for place in range(1, len(scores)) if scores[place] == best]
    leaders = tied if options.ties == "shared" else tied[:1]
    # A new leader is assumed to pass the old by one mean turn.
    margin = max(1, round(max_points_turn(options).mean))
    leads: dict[tuple[int, int], float] = {(place, best): 1 / len(leaders) for place in leaders}
    for place in chasers:
        after: dict[tuple[int, int], float] = defaultdict(float)
        for (leader, total), chance in leads.items():
            passes = catch_up_table(options).chance(
                max(total - scores[place], position.least_bank(place) - 1)
            )
            after[leader, total] += chance * (1 - passes)
            after[place, total + margin] += chance * passes
        leads = after
    return np.bincount([leader for leader, _ in leads], list(leads.values()), len(scores)).astype(float)
